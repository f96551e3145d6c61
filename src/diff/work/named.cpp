#include "diff/work/named.h"

#include <algorithm>
#include <map>

#include "ascdrift/support/strings.h"
#include "diff/names.h"
#include "diff/values/words.h"

namespace ascdrift::diff::work {
namespace {

/// The entries of one kernel repeat the same few names.
class NameMatcher {
 public:
  NameMatcher(std::string_view name, NameMatch least) : name_(name), least_(least) {}

  bool operator()(const std::string& candidate) {
    const auto [known, isNew] = answers_.try_emplace(candidate);
    if (isNew) {
      known->second = matchNames(name_, candidate) >= least_;
    }
    return known->second;
  }

 private:
  std::string_view name_;
  NameMatch least_;
  std::map<std::string, bool> answers_;
};

NamedMemory matchMemory(const graph::Entry& entry, NameMatcher& matches) {
  NamedMemory memory{.entry = &entry};
  for (graph::BufferId id = 0; id < entry.buffers.size(); ++id) {
    if (matches(entry.buffers[id].name) || matches(entry.buffers[id].parameter)) {
      memory.buffers.push_back(id);
    }
  }
  const std::vector<graph::BufferId> named = memory.buffers;
  for (graph::TensorId id = 0; id < entry.tensors.size(); ++id) {
    const std::vector<graph::BufferId>& buffers = entry.tensors[id].buffers;
    if (matches(entry.tensors[id].name)) {
      memory.tensors.push_back(id);
      memory.buffers.insert(memory.buffers.end(), buffers.begin(), buffers.end());
    } else if (std::find_first_of(buffers.begin(), buffers.end(), named.begin(), named.end()) !=
               buffers.end()) {
      memory.tensors.push_back(id);
    }
  }
  sortUnique(memory.buffers);
  return memory;
}

}  // namespace

bool isIdentifier(std::string_view text) {
  return !text.empty() && std::all_of(text.begin(), text.end(), isIdentifierChar);
}

std::string stemOf(const std::string& name) {
  std::vector<std::string> words = wordsOf(name);
  std::erase_if(words,
                [](const std::string& word) { return values::hasListedWord(word, "buffer"); });
  for (std::string& word : words) {
    word = word == "input" ? "in" : word == "output" ? "out" : word == "temp" ? "tmp" : word;
  }
  std::sort(words.begin(), words.end());
  // `inQueueInput0` says its direction twice.
  for (const std::string side : {"in", "out"}) {
    const auto isNumbered = [&](const std::string& word) { return word.starts_with(side + "put"); };
    if (std::ranges::any_of(words, isNumbered)) {
      std::erase(words, side);
    }
  }
  return join(words, " ");
}

std::vector<NamedMemory> memoryNamed(const Entries& entries, std::string_view name) {
  std::vector<NamedMemory> found;
  if (!isIdentifier(name)) {
    return found;
  }
  for (const NameMatch least : {NameMatch::Spelling, NameMatch::Loose}) {
    NameMatcher matches(name, least);
    for (const graph::Entry* entry : entries) {
      NamedMemory memory = matchMemory(*entry, matches);
      if (!memory.buffers.empty() || !memory.tensors.empty()) {
        found.push_back(std::move(memory));
      }
    }
    if (!found.empty()) {
      break;
    }
  }
  return found;
}

bool holds(const NamedMemory& memory, const graph::Operand& operand) {
  return std::any_of(operand.tensors.begin(), operand.tensors.end(), [&](graph::TensorId id) {
    return std::binary_search(memory.tensors.begin(), memory.tensors.end(), id);
  });
}

}  // namespace ascdrift::diff::work
