//===- DrawType.cpp - What a type looks like in memory --------------------===//
// A Go type is measured by the checker, which is where lowering gets its
// offsets. The runtime's own structures are measured by C++, from the structs
// in runtime/abi that the runtime is compiled with.
//===----------------------------------------------------------------------===//

#include "driver/Diagram.h"
#include "driver/Remarks.h"
#include "runtime/abi/Layouts.h"
#include "llvm/ADT/StringExtras.h"

namespace glassgo::driver {
namespace {

using namespace check;
using llvm::formatv;

/// A field of one of the runtime's structs.
#define FIELD(Struct, Name, Meaning)                                           \
  Row{offsetof(abi::Struct, Name), sizeof(decltype(abi::Struct::Name)), #Name, \
      Meaning, std::is_pointer_v<decltype(abi::Struct::Name)> ? "p" : ""}

class Illustrator {
public:
  explicit Illustrator(check::Package &Home)
      : Home(Home), Types(Home.Context) {}

  Drawing draw(Type *T) {
    Layout L = Types.layout(T);
    show({spell(T), L.Size, L.Align, rowsOf(T)});
    if (auto *S = under<Struct>(T))
      suggestOrder(S, L.Size);
    if (hasNil(T))
      say("It is nil when " +
          (nilWordOf(T).empty() ? "its one word"
                                : nilWordOf(T).drop_front() + " (word 0)") +
          " is 0.");
    drawPointee(T);
    return std::move(Parts);
  }

private:
  void show(Diagram D) { Parts.emplace_back(std::move(D)); }
  void say(const llvm::Twine &Text) { Parts.emplace_back(Text.str()); }
  std::string spell(Type *T) { return toString(T, &Home); }

  /// As Row::Pointers, as far as a picture goes.
  std::string pointersOf(Type *T) {
    constexpr size_t Enough = 4;
    std::string Words;
    if (auto *A = under<Array>(T)) {
      std::string One = pointersOf(A->Elem);
      One.resize(std::min<size_t>(Types.sizeOf(A->Elem) / Word, Enough), '-');
      for (int64_t I = 0; I != std::min<int64_t>(A->Len, Enough); ++I)
        Words += One;
      return Words;
    }
    for (const Row &R : rowsOf(T))
      if (size_t At = R.Offset / Word; !R.Pointers.empty() && At < Enough) {
        Words.resize(At, '-');
        Words += R.Pointers;
      }
    return Words;
  }

  Row rowFor(int64_t Offset, StringRef Name, Type *T) {
    return {Offset, Types.sizeOf(T), Name.str(), spell(T), pointersOf(T)};
  }

  std::vector<Row> rowsOf(Type *T) {
    if (auto *S = under<Struct>(T)) {
      std::vector<Row> Rows;
      for (auto [Field, Offset] : llvm::zip(S->Fields, Types.layout(T).Offsets))
        Rows.push_back(rowFor(Offset, Field->Name, Field->type()));
      return Rows;
    }
    if (auto *A = under<Array>(T))
      return {rowFor(0, "elements", A)};
    if (auto *S = under<Slice>(T))
      return {FIELD(Slice, array, "*" + spell(S->Elem)),
              FIELD(Slice, len, "int"), FIELD(Slice, cap, "int")};
    if (is(T, Text))
      return {FIELD(String, str, "*byte"), FIELD(String, len, "int")};
    if (auto *I = under<Interface>(T); I && I->methods().empty())
      return {FIELD(Eface, _type, "the descriptor of the value's type"),
              FIELD(Eface, data, "the value if a pointer, else its address")};
    if (under<Interface>(T))
      return {FIELD(Iface, tab, "*itab"),
              FIELD(Iface, data, "the value if a pointer, else its address")};
    std::string Meaning = under<Map>(T)         ? "*hmap"
                          : under<Chan>(T)      ? "*hchan"
                          : under<Signature>(T) ? "*funcval"
                                                : spell(underlying(T));
    return {{0, Types.sizeOf(T), "value", Meaning, hasNil(T) ? "p" : ""}};
  }

  /// Falling alignment leaves no gaps. An empty field goes first, because one
  /// at the end is padded.
  void suggestOrder(Struct *S, int64_t Size) {
    SmallVector<Var *> Fields(S->Fields);
    auto Rank = [&](Var *F) {
      return std::tuple(Types.sizeOf(F->type()) != 0,
                        -int(Types.alignOf(F->type())), F->At);
    };
    llvm::sort(Fields, [&](Var *A, Var *B) { return Rank(A) < Rank(B); });
    int64_t Tight = Types.sizeOf(Types.make<Struct>(Types.save(Fields)));
    if (Tight < Size)
      say(formatv(
          "It would be {0} bytes in this order: {1}.", Tight,
          llvm::join(llvm::map_range(Fields, [](Var *F) { return F->Name; }),
                     ", ")));
  }

  void drawPointee(Type *T) {
    if (auto *S = under<Slice>(T))
      say(formatv("\narray points at cap elements of size {0}. The "
                  "first len are the slice's.",
                  Types.sizeOf(S->Elem)));
    else if (is(T, Text))
      say("\nstr points at len bytes, which never change and have no "
          "terminator.");
    else if (auto *M = under<Map>(T))
      drawMap(M);
    else if (auto *C = under<Chan>(T))
      drawChannel(C);
    else if (auto *I = under<Interface>(T); I && !I->methods().empty())
      drawITab(I);
    else if (under<Signature>(T))
      show({"funcval",
            Word,
            Word,
            {{0, Word, "fn", "the code; a closure's captured variables follow",
              "p"}}});
  }

  void drawMap(Map *M) {
    show({"hmap",
          sizeof(abi::Hmap),
          alignof(abi::Hmap),
          {FIELD(Hmap, count, "len(m)"),
           FIELD(Hmap, flags, "whether it is being written or ranged over"),
           FIELD(Hmap, B, "there are 2^B buckets"),
           FIELD(Hmap, noverflow, "about how many overflow buckets"),
           FIELD(Hmap, hash0, "the seed of the hash"),
           FIELD(Hmap, buckets, "*[2^B]bucket"),
           FIELD(Hmap, oldbuckets, "the previous buckets, while it grows"),
           FIELD(Hmap, nevacuate, "how many of those have been moved"),
           FIELD(Hmap, extra, "")}});

    Diagram Bucket = {"bucket", 0, Word};
    auto AddSlots = [&](StringRef Name, Type *Slot) {
      if (Types.sizeOf(Slot) > abi::MaxInlineSlotBytes)
        Slot = Types.make<Pointer>(Slot);
      Bucket.Rows.push_back(
          rowFor(Bucket.Size, Name, Types.make<Array>(Slot, abi::BucketSlots)));
      Bucket.Size += Bucket.Rows.back().Size;
    };
    AddSlots("tophash", basic(BasicKind::Uint8));
    AddSlots("keys", M->Key);
    AddSlots("elems", M->Elem);
    Bucket.Rows.push_back({Bucket.Size, Word, "overflow", "*bucket", "p"});
    Bucket.Size += Word;
    show(Bucket);
    say("This is the map of Go 1.23 and before. gc 1.26 has a Swiss table "
        "instead.");
  }

  void drawChannel(Chan *C) {
    show({"hchan",
          sizeof(abi::Hchan),
          alignof(abi::Hchan),
          {FIELD(Hchan, qcount, "len(c)"), FIELD(Hchan, dataqsiz, "cap(c)"),
           FIELD(Hchan, buf, "*[dataqsiz]" + spell(C->Elem) + ", a ring"),
           FIELD(Hchan, elemsize, llvm::itostr(Types.sizeOf(C->Elem))),
           FIELD(Hchan, closed, ""),
           FIELD(Hchan, timer, "the timer that feeds it, if any"),
           FIELD(Hchan, elemtype, "the descriptor of " + spell(C->Elem)),
           FIELD(Hchan, sendx, "where in buf the next send goes"),
           FIELD(Hchan, recvx, "where in buf the next receive reads"),
           withPointers(FIELD(Hchan, recvq, "goroutines waiting to receive")),
           withPointers(FIELD(Hchan, sendq, "goroutines waiting to send")),
           FIELD(Hchan, lock, "")}});
  }

  static Row withPointers(Row R) {
    R.Pointers.assign(R.Size / Word, 'p');
    return R;
  }

  void drawITab(Interface *I) {
    Diagram Tab = {"itab",
                   offsetof(abi::ITab, Fun),
                   Word,
                   {FIELD(ITab, Inter, "the descriptor of the interface"),
                    FIELD(ITab, Type, "the descriptor of the value's type"),
                    FIELD(ITab, Hash, "of that type, for type switches")}};
    for (auto [Index, Method] : llvm::enumerate(I->methods())) {
      Tab.Rows.push_back({Tab.Size, Word, formatv("Fun[{0}]", Index),
                          "the code of " + Method->Name.str(), "p"});
      Tab.Size += Word;
    }
    show(Tab);
  }

  check::Package &Home;
  TypeContext &Types;
  Drawing Parts;
};

} // namespace

Drawing drawType(Type *T, check::Package &Home) {
  return Illustrator(Home).draw(T);
}

} // namespace glassgo::driver
