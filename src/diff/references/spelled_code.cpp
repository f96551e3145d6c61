#include "diff/references/spelled_code.h"

#include <algorithm>

#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::diff::references {
namespace {

constexpr std::size_t kMostSpelledBytes = std::size_t{16} << 20;
constexpr std::size_t kDeepestClass = 8;

/// The index of the name that a class, an enumeration or a namespace is opened with; 0 for none.
std::size_t openedName(const SpelledStatement& statement) {
  const Spelling& words = statement.words;
  const auto isKeyword = [](std::string_view word) {
    return word == "class" || word == "struct" || word == "enum" || word == "union" ||
           word == "namespace";
  };
  std::size_t at = afterTemplateHead(words);
  if (!statement.opens || at == words.size() || !isKeyword(words[at])) {
    return 0;
  }
  while (at + 1 < words.size() && (isIdentifier(words[at + 1]) || words[at + 1] == "::")) {
    ++at;
  }
  return isKeyword(words[at]) ? 0 : at;
}

template <class Map>
const Map::mapped_type& listUnder(const Map& lists, std::string_view name) {
  static const typename Map::mapped_type kNone;
  const auto found = lists.find(name);
  return found == lists.end() ? kNone : found->second;
}

}  // namespace

SpelledCode::SpelledCode(const Context& context) {
  std::vector<std::string> files = context.code().files;
  std::ranges::stable_partition(files, [&](const std::string& file) {
    return paths::isWithin(file, context.inputs().op.path);
  });
  std::size_t bytes = 0;
  for (auto file = files.begin(); file != files.end() && bytes < kMostSpelledBytes; ++file) {
    bytes += texts_.emplace_back(context.inputs().files.text(*file).value_or("")).size();
    addFile(*file, texts_.back());
  }
}

void SpelledCode::addFile(const std::string& file, std::string_view text) {
  SourceRange place = atLine(file, 1);
  std::vector<Scope> scopes(1);
  for (const SpelledStatement& statement : statementsIn(text)) {
    place.line = place.endLine = statement.line;
    if (statement.closes) {
      scopes.resize(std::max<std::size_t>(scopes.size() - 1, 1));
    } else if (Scope inner = add(statement, place, scopes.back()); statement.opens) {
      scopes.push_back(std::move(inner));
    }
  }
}

SpelledCode::Scope SpelledCode::add(const SpelledStatement& statement, const SourceRange& place,
                                    const Scope& around) {
  const Spelling& words = statement.words;
  if (auto [name, value] = assignmentIn(words); !name.empty()) {
    assignments_[name].push_back({std::move(value), place, around.function});
  }
  const bool inFunction = !around.function.empty();
  for (auto owner = around.classes.begin(); owner != around.classes.end() && !inFunction; ++owner) {
    SpelledClass& holder = classes_[*owner];
    for (const std::string_view word : words) {
      if (isIdentifier(word)) {
        holder.names.emplace(word, place);
      }
    }
    holder.open = holder.open || (!words.empty() && toUpper(words[0]) == words[0] &&
                                  (words.size() == 1 || words[1] == "("));
  }
  if (inFunction) {
    used_.insert(words.begin(), words.end());
  }
  if (!statement.opens && inFunction) {
    return {};
  }
  Scope inner = around;
  if (const std::size_t at = openedName(statement); at != 0) {
    const bool isNamespace = words[0] == "namespace";
    SpelledClass& opened = classes_[words[at]];
    opened.place = opened.place.known() ? opened.place : place;
    if (at + 1 == words.size() || words[at + 1] != "<") {
      opened.templateHeads.emplace_back(
          words.begin(), words.begin() + static_cast<std::ptrdiff_t>(afterTemplateHead(words)));
    }
    // A library and its user often have an enumeration of one name each.
    opened.open = opened.open || isNamespace || inFunction || words[0] == "enum" ||
                  contains(words, std::string_view(":"));
    if (!isNamespace && inner.classes.size() < kDeepestClass) {
      inner.classes.push_back(words[at]);
    }
  } else if (Signature signature = signatureOf(words); !signature.name.empty()) {
    if (signature.owner.empty() && !around.classes.empty()) {
      signature.owner = around.classes.back();
    }
    signature.place = place;
    inner.function = signature.name;
    functions_[signature.name].push_back(std::move(signature));
  } else if (!inFunction && contains(words, std::string_view("("))) {
    // A constructor or an operator.
    inner.function = "operator";
  }
  return inner;
}

const std::vector<Signature>& SpelledCode::functionsNamed(std::string_view name) const {
  return listUnder(functions_, name);
}

const SpelledClass* SpelledCode::classNamed(std::string_view name) const {
  const auto found = classes_.find(name);
  return found == classes_.end() ? nullptr : &found->second;
}

const std::vector<Assignment>& SpelledCode::assignmentsTo(std::string_view name) const {
  return listUnder(assignments_, name);
}

std::pair<std::string_view, Spelling> assignmentIn(const Spelling& words) {
  const auto equals = std::ranges::find(words, "=");
  if (equals == words.end() || equals == words.begin() || !isIdentifier(*(equals - 1)) ||
      std::find(words.begin(), equals, "(") != equals || words[0] == "template") {
    return {};
  }
  std::string_view name = *(equals - 1);
  name.remove_suffix(name.size() > 1 && name.ends_with('_') ? 1 : 0);
  return {name, {equals + 1, words.end()}};
}

}  // namespace ascdrift::diff::references
