#include "diff/work/mentions.h"

#include <algorithm>
#include <map>
#include <set>

#include "ascdrift/graph/queries.h"
#include "ascdrift/support/strings.h"
#include "diff/work/vocabulary.h"

namespace ascdrift::diff::work {
namespace {

using MentionsByName = std::map<std::string, std::vector<Mention>>;

std::vector<std::string> namesInOperation(const graph::Operation& operation) {
  std::vector<std::string> names = {operation.api, operation.roundMode};
  if (operation.dialect == catalog::Dialect::MatmulApi) {
    names.emplace_back("Matmul");
  }
  for (const graph::Term& argument : operation.templateArguments) {
    if (argument.isWord()) {
      names.push_back(argument.name());
    }
  }
  for (const graph::Operand& operand : operation.operands) {
    names.push_back(operand.type.substr(0, operand.type.find('<')));
    if (operand.value.isWord()) {
      names.push_back(operand.value.name());
    }
  }
  return names;
}

MentionsByName indexMentions(const graph::Entry& entry) {
  MentionsByName index;
  graph::forEachDistinctStep(
      entry.body, [&](const graph::Step& step, const graph::Surroundings& around) {
        Mention mention{.place = step.range,
                        .function = around.function(entry.name),
                        .callers = {entry.name},
                        .inLoop = !around.loops.empty()};
        for (const graph::Step* call : around.calls) {
          mention.callers.push_back(std::get<graph::Helper>(call->node).name);
        }
        std::vector<std::string> names;
        if (const auto* helper = std::get_if<graph::Helper>(&step.node)) {
          names = {helper->name, helper->owner};
          mention.isHelper = true;
        } else if (const auto* operation = std::get_if<graph::Operation>(&step.node)) {
          names = namesInOperation(*operation);
          mention.byLibrary = operation->certainty == graph::Certainty::Implied &&
                              operation->dialect == catalog::Dialect::MatmulApi;
        }
        for (const std::string& name : names) {
          if (!name.empty()) {
            index[toLower(name)].push_back(mention);
          }
        }
      });
  return index;
}

struct MentionIndex {
  explicit MentionIndex(const Context& context) {
    for (const auto* entries : {&context.code().entries, &context.code().unreached}) {
      for (const graph::Entry& entry : *entries) {
        byEntry[&entry] = indexMentions(entry);
      }
    }
  }

  std::map<const graph::Entry*, MentionsByName> byEntry;
};

std::vector<std::string> lowerSpellings(std::string_view name) {
  for (std::vector<std::string> aliases : vocabulary().apiAliases) {
    if (!contains(aliases, name)) {
      continue;
    }
    for (std::string& alias : aliases) {
      alias = toLower(alias);
    }
    return aliases;
  }
  return {toLower(name)};
}

}  // namespace

std::vector<Mention> mentionsOf(Context& context, const Entries& entries, std::string_view name) {
  std::vector<Mention> found;
  std::set<std::pair<SourceRange, bool>> seen;
  const auto add = [&](const Mention& mention) {
    if (seen.emplace(mention.place, mention.inLoop).second) {
      found.push_back(mention);
    }
  };
  const std::vector<std::string> spellings = lowerSpellings(name);
  for (const graph::Entry* entry : entries) {
    const MentionsByName& index = context.shared<MentionIndex>().byEntry.at(entry);
    for (const std::string& spelling : spellings) {
      if (const auto some = index.find(spelling); some != index.end()) {
        std::for_each(some->second.begin(), some->second.end(), add);
      }
    }
  }
  // The macro is folded into the configurations, and leaves no step.
  for (const graph::KeyTest& test : context.code().keyTests) {
    if (name == "TILING_KEY_IS" && context.code().identifiers.contains(name)) {
      add({.place = test.range, .function = test.entry});
    }
  }
  return found;
}

std::string bareName(std::string_view api) {
  api = api.substr(0, api.find_first_of("<("));
  return std::string(api.substr(api.find_last_of(":.") + 1));
}

bool isKernelApi(std::string_view name) {
  const std::vector<const catalog::Api*> apis = catalog::apisNamed(name);
  return std::any_of(apis.begin(), apis.end(), [](const catalog::Api* api) {
    return api->effect != catalog::Effect::Query && api->effect != catalog::Effect::View &&
           api->effect != catalog::Effect::Unknown;
  });
}

}  // namespace ascdrift::diff::work
