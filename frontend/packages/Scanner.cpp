//===- Scanner.cpp - Learn a package's files, name and imports ------------===//
// A scan lists the candidates, reads each to see whether its constraint holds,
// and parses those that pass as far as their imports. A record stands in for
// all but the listing. It is three lines of words: the package's name, each
// candidate's hash (`-` if it was not selected), and the imports.
//===----------------------------------------------------------------------===//

#include "frontend/packages/Scanner.h"
#include "frontend/packages/Paths.h"
#include "frontend/syntax/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace glassgo::packages {

using namespace syntax;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

Scanner::Scanner(const LoaderOptions &Options, SourceMap &Sources,
                 Diagnostics &Diags)
    : Options(Options), Sources(Sources), Diags(Diags), Tags(Options.Tags) {
  if (auto Rules = Sources.read(Options.OverlayFolder + "/overlay.txt"))
    Overlay = parseOverlayRules(*Rules, Diags);
}

bool Scanner::overlayHas(StringRef ImportPath) const {
  return fs::is_directory(Options.OverlayFolder + "/" + ImportPath);
}

static constexpr Diag<std::string, std::string> Unreadable{"open {0}: {1}"};

SourceFile *Scanner::read(StringRef Path) {
  static constexpr Diag<std::string, uint64_t> TooLarge{
      "{0}: too much source: the limits are {1} MB in a file and 2 GB in all"};
  llvm::ErrorOr<SourceFile &> File = Sources.read(Path);
  if (File)
    return &*File;
  if (File.getError() == std::errc::file_too_large)
    Diags.error({}, TooLarge, displayPath(Path), MaxTextMegabytes);
  else
    Diags.error({}, Unreadable, displayPath(Path), File.getError().message());
  return nullptr;
}

void Scanner::list(Package &P, StringRef Folder, const OverlayRules &Rules,
                   Candidates &Found) {
  size_t First = Found.size();
  std::error_code Error;
  for (fs::directory_iterator Entry(Folder, Error), End; !Error && Entry != End;
       Entry.increment(Error)) {
    StringRef Name = path::filename(Entry->path());
    bool IsForced = Rules.Forced.contains(Name);
    if (Rules.Dropped.contains(Name) || !(IsForced || Tags.allowsName(Name)))
      continue;
    P.HasAssembly |= Name.ends_with(".s");
    if (Name.ends_with(".go") && Entry->type() != fs::file_type::directory_file)
      Found.push_back({Entry->path(), IsForced, Folder != P.Folder});
  }
  // A library package may be only upstream, or only in the overlay.
  if (Error && !(P.IsLibrary && Error == std::errc::no_such_file_or_directory))
    Diags.error({}, Unreadable, displayPath(Folder), Error.message());
  llvm::sort(llvm::drop_begin(Found, First),
             [](auto &A, auto &B) { return A.Path < B.Path; });
}

void Scanner::select(Package &P, Candidate &C, SourceFile &File) {
  C.Selected = &File;
  P.Sources.push_back(&File);
  P.OverlayCount += C.IsOverlay;
}

/// Where File has more than comments and #include lines.
static Pos firstInstruction(const SourceFile &File) {
  for (StringRef Text = File.text().ltrim(); !Text.empty(); Text = Text.ltrim())
    if (Text.starts_with("//") || Text.starts_with("#"))
      Text = Text.split('\n').second;
    else if (Text.consume_front("/*"))
      Text = Text.split("*/").second;
    else
      return File.posOf(Text.data());
  return {};
}

/// An empty assembly file is allowed, as the way to permit bodyless functions.
void Scanner::refuseAssembly(const Package &P) {
  static constexpr Diag<StringRef> Unsupported{
      "assembly is not supported, and package {0} has no pure Go version for "
      "the tag purego"};
  for (const std::string &Name : namesIn(P.Folder)) {
    if (!Name.ends_with(".s") || !Tags.allowsName(Name))
      continue;
    SourceFile *File = read(joinPath(P.Folder, Name));
    if (File && Tags.allowsContents(*File, Diags))
      if (Pos At = firstInstruction(*File); At.isValid())
        return Diags.error(At, Unsupported, P.Path);
  }
}

/// Without cgo, go drops the files that import "C", and what they declared is
/// then undefined. We drop them only where some file is written to stand in for
/// them. Otherwise the import is the clearer error.
void Scanner::dropCgoFiles(Package &P) {
  BuildTags WithCgo = Tags.with("cgo");
  Diagnostics Unheard(Sources);
  auto ImportsC = [&](SourceFile *Source) {
    return llvm::any_of(headOf(*Source).Imports,
                        [](const ImportDecl *D) { return D->Path == "C"; });
  };
  if (llvm::any_of(P.Sources, [&](SourceFile *Source) {
        return !WithCgo.allowsContents(*Source, Unheard) && !ImportsC(Source);
      }))
    llvm::erase_if(P.Sources, ImportsC);
}

/// The full parse reports errors; here they would be reported twice.
File &Scanner::headOf(SourceFile &Source) {
  Diagnostics Unheard(Sources);
  return *parse(Source, Heads, Unheard, ParseMode::Imports);
}

bool Scanner::readImports(Package &P) {
  static constexpr Diag<StringRef, StringRef, StringRef, StringRef, std::string>
      TwoPackages{"found packages {0} ({1}) and {2} ({3}) in {4}"};

  for (SourceFile *Source : P.Sources) {
    File *Head = &headOf(*Source);
    if (Head->HasSyntaxErrors) {
      parse(*Source, Heads, Diags);
      return false;
    }

    StringRef Declared = Head->PackageName->Text;
    if (P.Name.empty())
      P.Name = Declared;
    if (P.Name != Declared) {
      Diags.error(Head->PackageName->pos(), TwoPackages, P.Name,
                  path::filename(P.Sources.front()->path()), Declared,
                  path::filename(Source->path()), displayPath(P.Folder));
      return false;
    }
    for (const ImportDecl *D : Head->Imports) {
      // A malformed path is kept, to be reported, each time that it is written.
      bool IsRepeat =
          llvm::any_of(P.Imports, [&](auto &I) { return I.Path == D->Path; });
      if (D->Path != "unsafe" &&
          (!IsRepeat || !importPathFlaw(D->Path).empty()))
        P.Imports.push_back({D->Path, D->Literal->pos()});
    }
  }
  return true;
}

bool Scanner::readImports(Package &P, Package *External) {
  if (!External)
    return readImports(P);
  StringRef Tested; // Unless a file that is no test says so, it has no suffix.
  auto NameOf = [&](SourceFile *Source) {
    Name *Declared = headOf(*Source).PackageName;
    return Declared ? Declared->Text : "";
  };
  for (SourceFile *Source : P.Sources)
    if (Tested.empty() && !isTestFile(Source->path()))
      Tested = NameOf(Source);
  llvm::erase_if(P.Sources, [&](SourceFile *Source) {
    StringRef Declared = isTestFile(Source->path()) ? NameOf(Source) : "";
    if (!Declared.ends_with("_test") || Declared == Tested)
      return false;
    External->Sources.push_back(Source);
    bool IsOverlay = path::parent_path(Source->path()) != P.Folder;
    P.OverlayCount -= IsOverlay;
    External->OverlayCount += IsOverlay;
    return true;
  });
  External->HasAssembly = P.HasAssembly;
  return readImports(P) && readImports(*External);
}

bool Scanner::hasGoFiles(StringRef Folder) {
  return llvm::any_of(namesIn(Folder), [&](StringRef Name) {
    if (!Name.ends_with(".go") || !Tags.allowsName(Name))
      return false;
    llvm::ErrorOr<SourceFile &> File = Sources.read(joinPath(Folder, Name));
    Diagnostics Unheard(Sources);
    return File && (Tags.allowsContents(*File, Unheard) || Unheard.hasErrors());
  });
}

std::string Scanner::keyOf(Candidates &Files) const {
  std::string Key = llvm::join(Options.Tags, ",");
  llvm::raw_string_ostream OS(Key);
  for (Candidate &C : Files) {
    fs::file_status Status;
    fs::status(C.Path, Status);
    C.Size = Status.getSize();
    OS << '\n'
       << C.Path << ' ' << C.IsForced << ' ' << C.Size << ' '
       << Status.getLastModificationTime().time_since_epoch().count();
  }
  return Key;
}

std::string Scanner::record(const Package &P, const Candidates &Files) {
  std::string Record = P.Name + '\n';
  for (const Candidate &C : Files) {
    // One that needs cgo may have been dropped since it was selected.
    bool IsKept = llvm::is_contained(P.Sources, C.Selected);
    Record += (IsKept ? std::to_string(C.Selected->hash()) : "-") + ' ';
  }
  Record += '\n';
  for (const Import &I : P.Imports)
    Record += I.Path.str() + ' ';
  return Record;
}

void Scanner::replay(StringRef Record, Package &P, Candidates &Files) {
  auto [Name, Rest] = Record.copy(Heads).split('\n');
  auto [Hashes, Imports] = Rest.split('\n');
  P.Name = Name;
  for (Candidate &C : Files) {
    if (uint64_t Hash; !Hashes.consumeInteger(10, Hash))
      select(P, C, Sources.addUnread(C.Path, C.Size, Hash));
    Hashes = Hashes.split(' ').second;
  }
  for (StringRef Path : llvm::split(Imports, ' '))
    if (!Path.empty())
      P.Imports.push_back({Path});
}

bool Scanner::scanFolder(Package &P, Pos ImportedAt, Package *External) {
  static constexpr Diag<std::string> NoFiles{
      "no Go files for this build in {0}"};

  size_t ErrorsBefore = Diags.errorCount();
  auto IsClean = [&] { return Diags.errorCount() == ErrorsBefore; };
  Candidates Files;
  OverlayRules Rules = P.IsLibrary ? Overlay.lookup(P.Path) : OverlayRules();
  if (!Rules.IsReplaced)
    list(P, P.Folder, Rules, Files);
  if (P.IsLibrary)
    list(P, Options.OverlayFolder + "/" + P.Path, {}, Files);
  if (!External)
    llvm::erase_if(Files,
                   [](const Candidate &C) { return isTestFile(C.Path); });

  ScanCache *Cache = P.IsLibrary && !External ? Options.Scans : nullptr;
  std::string Key = Cache ? keyOf(Files) : "";
  if (std::optional<std::string> Record =
          Cache ? Cache->find(Key) : std::nullopt) {
    replay(*Record, P, Files);
    return IsClean();
  }

  for (Candidate &C : Files)
    if (SourceFile *File = read(C.Path))
      if (C.IsForced || Tags.allowsContents(*File, Diags))
        select(P, C, *File);
  dropCgoFiles(P);
  if (!P.IsLibrary && P.HasAssembly)
    refuseAssembly(P);
  if (IsClean() && P.Sources.empty())
    Diags.error(ImportedAt, NoFiles, displayPath(P.Folder));
  if (!IsClean() || !readImports(P, External))
    return false;
  if (Cache)
    Cache->store(Key, record(P, Files));
  return true;
}

/// As with the go command, a file that is named is used whatever its tags, and
/// has the latest version of the language whatever its go.mod says.
bool Scanner::scanFiles(Package &P, ArrayRef<std::string> Paths,
                        Package *External) {
  static constexpr Diag<StringRef> NotGo{"named files must be .go files: {0}"};
  static constexpr Diag<std::string, std::string> TwoFolders{
      "named files must all be in one directory; have {0} and {1}"};

  P.GoVersion = LatestGoVersion;
  for (StringRef Given : Paths) {
    std::string Path = absolutePath(Given);
    if (!Given.ends_with(".go"))
      Diags.error({}, NotGo, Given);
    else if (path::parent_path(Path) != P.Folder)
      Diags.error({}, TwoFolders, displayPath(P.Folder),
                  displayPath(path::parent_path(Path)));
    else if (SourceFile *File = read(Path))
      P.Sources.push_back(File);
  }
  if (External)
    External->GoVersion = LatestGoVersion;
  return P.Sources.size() == Paths.size() && readImports(P, External);
}

} // namespace glassgo::packages
