#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "extract/host/syntax.h"
#include "extract/switched/directives.h"

namespace ascdrift::extract::switched {

enum class RegionKind : std::uint8_t {
  Assertion,
  Log,     ///< The arguments of any other macro that a switch empties.
  Branch,  ///< Code under `#if DEBUG` or `if (verbose)`.
};

/// Code that a release build does not run.
struct Region {
  RegionKind kind = RegionKind::Log;
  const clang::Stmt* code = nullptr;
  const clang::FunctionDecl* function = nullptr;
  std::string facility;
  std::string switchName;
};

/// How release code mentions a variable, a member or a setter.
struct Mentions {
  std::vector<const clang::Expr*> reads;
  bool written = false;  ///< Or handed to something that could write it.
};

/// Parts the functions of one side into what a switch removes and what always runs.
class Regions {
 public:
  Regions(const frontend::Unit& unit, const Directives& directives, bool onDevice);

  const std::vector<Region>& all() const { return regions_; }
  /// Leaves out the regions, and the functions that only they call.
  const Mentions& inRelease(const clang::ValueDecl& declaration);

 private:
  bool findAt(const clang::Stmt& statement, const clang::FunctionDecl& function);
  void indexMentions();
  void addMentions(const clang::Stmt* code);

  const frontend::Unit& unit_;
  const Directives& directives_;
  bool onDevice_;
  std::vector<const clang::FunctionDecl*> functions_;
  /// The uses of the project's own switched macros, by where each begins.
  std::map<std::pair<FileName, std::uint32_t>, std::pair<std::uint32_t, std::string>> macroUses_;
  std::vector<Region> regions_;
  std::set<const clang::Stmt*> switched_;
  bool indexed_ = false;
  std::map<const clang::Decl*, Mentions> mentions_;
};

}  // namespace ascdrift::extract::switched
