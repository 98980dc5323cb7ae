//===- Walk.cpp - The children of each kind of node -----------------------===//
// One switch lists every node's children in source order. Walking, and finding
// where a node starts, are built on it and know nothing more of shape.
//===----------------------------------------------------------------------===//

#include "frontend/syntax/Nodes.h"

namespace glassgo::syntax {

namespace {
/// Visits members of a node: children that may be null, and lists of them.
struct MemberVisitor {
  const Node *Parent;
  llvm::function_ref<void(const Node *)> Visit;

  void one(const Node *Child) const {
    if (Child)
      Visit(Child);
  }
  template <typename T> void one(ArrayRef<T *> Children) const {
    for (const Node *Child : Children)
      Visit(Child);
  }
  template <typename T, typename... Members>
  void operator()(Members T::*...Member) const {
    (one(cast<T>(Parent)->*Member), ...);
  }
};
} // namespace

void forEachChild(const Node *N, llvm::function_ref<void(const Node *)> Visit) {
  MemberVisitor Members{N, Visit};
  switch (N->kind()) {
  case Kind::Bad:
  case Kind::Name:
  case Kind::BasicLit:
  case Kind::Empty:
    return;
  case Kind::CompositeLit:
    return Members(&CompositeLit::Type, &CompositeLit::Elements);
  case Kind::KeyValue:
    return Members(&KeyValueExpr::Key, &KeyValueExpr::Value);
  case Kind::FuncLit:
    return Members(&FuncLit::Type, &FuncLit::Body);
  case Kind::Paren:
    return Members(&ParenExpr::Inner);
  case Kind::Selector:
    return Members(&SelectorExpr::Base, &SelectorExpr::Member);
  case Kind::Index:
    return Members(&IndexExpr::Base, &IndexExpr::Indices);
  case Kind::Slice:
    return Members(&SliceExpr::Base, &SliceExpr::Low, &SliceExpr::High,
                   &SliceExpr::Max);
  case Kind::Assert:
    return Members(&AssertExpr::Base, &AssertExpr::Type);
  case Kind::TypeSwitchGuard:
    return Members(&TypeSwitchGuard::Binding, &TypeSwitchGuard::Base);
  case Kind::Unary:
    return Members(&UnaryExpr::Operand);
  case Kind::Binary:
    return Members(&BinaryExpr::Left, &BinaryExpr::Right);
  case Kind::Call:
    return Members(&CallExpr::Callee, &CallExpr::Args);
  case Kind::ArrayType:
    return Members(&ArrayType::Length, &ArrayType::Element);
  case Kind::SliceType:
    return Members(&SliceType::Element);
  case Kind::DotsType:
    return Members(&DotsType::Element);
  case Kind::StructType:
    return Members(&StructType::Fields);
  case Kind::InterfaceType:
    return Members(&InterfaceType::Elements);
  case Kind::FuncType:
    return Members(&FuncType::Params, &FuncType::Results);
  case Kind::MapType:
    return Members(&MapType::Key, &MapType::Value);
  case Kind::ChanType:
    return Members(&ChanType::Element);
  case Kind::Labeled:
    return Members(&LabeledStmt::Label, &LabeledStmt::Body);
  case Kind::Block:
    return Members(&BlockStmt::Body);
  case Kind::ExprStmt:
    return Members(&ExprStmt::Value);
  case Kind::Send:
    return Members(&SendStmt::Channel, &SendStmt::Value);
  case Kind::DeclStmt:
    return Members(&DeclStmt::Decls);
  case Kind::Assign:
    return Members(&AssignStmt::Left, &AssignStmt::Right);
  case Kind::IncDec:
    return Members(&IncDecStmt::Operand);
  case Kind::Branch:
    return Members(&BranchStmt::Label);
  case Kind::Go:
    return Members(&GoStmt::Call);
  case Kind::Defer:
    return Members(&DeferStmt::Call);
  case Kind::Return:
    return Members(&ReturnStmt::Results);
  case Kind::If:
    return Members(&IfStmt::Init, &IfStmt::Cond, &IfStmt::Then, &IfStmt::Else);
  case Kind::For:
    return Members(&ForStmt::Init, &ForStmt::Cond, &ForStmt::Post,
                   &ForStmt::Body);
  case Kind::Range:
    return Members(&RangeStmt::Vars, &RangeStmt::Range, &RangeStmt::Body);
  case Kind::Switch:
    return Members(&SwitchStmt::Init, &SwitchStmt::Tag, &SwitchStmt::Clauses);
  case Kind::Select:
    return Members(&SelectStmt::Clauses);
  case Kind::ImportDecl:
    return Members(&ImportDecl::Alias, &ImportDecl::Literal);
  case Kind::ConstDecl:
    return Members(&ConstDecl::Names, &ConstDecl::Type, &ConstDecl::Values);
  case Kind::TypeDecl:
    return Members(&TypeDecl::Ident, &TypeDecl::TypeParams, &TypeDecl::Type);
  case Kind::VarDecl:
    return Members(&VarDecl::Names, &VarDecl::Type, &VarDecl::Values);
  case Kind::FuncDecl:
    Members(&FuncDecl::Receiver, &FuncDecl::Ident, &FuncDecl::TypeParams,
            &FuncDecl::Type);
    return Members.one(cast<FuncDecl>(N)->body());
  case Kind::Field:
    return Members(&Field::Ident, &Field::Type, &Field::Tag);
  case Kind::CaseClause:
    return Members(&CaseClause::Values, &CaseClause::Body);
  case Kind::CommClause:
    return Members(&CommClause::Comm, &CommClause::Body);
  }
}

void walk(const Node *N, llvm::function_ref<bool(const Node *)> Visit) {
  if (Visit(N))
    forEachChild(N, [&](const Node *Child) { walk(Child, Visit); });
}

Pos startPos(const Node *N) {
  // Only a first child can start before its parent's position. As in gc, a
  // slice expression starts at its bracket.
  for (;;) {
    const Node *First = nullptr;
    if (!isa<Decl, SliceExpr>(N))
      forEachChild(N,
                   [&](const Node *Child) { First = First ? First : Child; });
    if (!First || First->pos() > N->pos())
      return N->pos();
    N = First;
  }
}

} // namespace glassgo::syntax
