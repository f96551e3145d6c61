#include "diff/interface/pairing.h"

#include <algorithm>
#include <set>

#include "ascdrift/graph/queries.h"
#include "ascdrift/support/strings.h"
#include "diff/interface/api_layer.h"
#include "diff/interface/declared.h"
#include "diff/names.h"
#include "diff/values/words.h"

namespace ascdrift::diff::interface {
namespace {

using graph::Direction;
using Names = std::vector<std::string>;

/// An argument is an output if the kernel writes it, and an input if it only reads it.
std::vector<graph::Parameter> kernelArguments(const graph::KernelGraph& code) {
  std::vector<graph::Parameter> arguments;
  std::map<std::string, Direction> directions;
  for (const graph::Entry& entry : code.entries) {
    for (const graph::Parameter& argument : entry.arguments) {
      if (directions.emplace(argument.name, Direction::Unknown).second) {
        arguments.push_back(argument);
      }
    }
    graph::forEachDistinctOperation(
        entry.body,
        [&](const graph::Step&, const graph::Operation& operation, const graph::Surroundings&) {
          for (const graph::Operand& operand : operation.operands) {
            const bool writes = operand.role == catalog::ArgumentRole::Write ||
                                operand.role == catalog::ArgumentRole::ReadWrite;
            if (!writes && operand.role != catalog::ArgumentRole::Read) {
              continue;
            }
            for (const graph::BufferId id : graph::buffersOf(entry, operand)) {
              Direction& direction = directions[entry.buffers[id].parameter];
              if (direction != Direction::Output) {
                direction = writes ? Direction::Output : Direction::Input;
              }
            }
          }
        });
  }
  std::erase_if(arguments,
                [](const graph::Parameter& argument) { return isPlumbing(argument.name); });
  for (graph::Parameter& argument : arguments) {
    argument.direction = directions[argument.name];
  }
  return arguments;
}

Names namesOf(const std::vector<graph::Parameter>& parameters) {
  Names names;
  for (const graph::Parameter& parameter : parameters) {
    if (!contains(names, parameter.name)) {
      names.push_back(parameter.name);
    }
  }
  return names;
}

Names namesWith(const std::vector<graph::Parameter>& parameters, Direction direction) {
  Names names;
  for (const graph::Parameter& parameter : parameters) {
    if (parameter.direction == direction) {
      names.push_back(parameter.name);
    }
  }
  return names;
}

/// Pairs the names of one document, the surest ways first.
class NamePairer {
 public:
  NamePairer(DocumentedParameters& document, const std::vector<graph::Parameter>& parameters)
      : document_(document), parameters_(parameters), all_(namesOf(parameters)), unpaired_(all_) {}

  void run() {
    for (const NameMatch least : {NameMatch::Spelling, NameMatch::Loose}) {
      for (const graph::Claim* claim : document_.claims) {
        pairByName(*claim, unpaired_, least);
        pairByName(*claim, all_, least);
      }
    }
    for (const Direction direction : {Direction::Input, Direction::Output, Direction::Attribute}) {
      pairByPlace(direction);
    }
    for (const graph::Claim* claim : document_.claims) {
      if (!isPaired(*claim)) {
        pair(*claim, likelyNewName(claim->subject, fitting(*claim, unpaired_)), true);
      }
    }
  }

 private:
  bool isPaired(const graph::Claim& claim) const {
    return !document_.counterparts.at(claim.subject).name.empty();
  }

  void pair(const graph::Claim& claim, const std::string& name, bool renamed) {
    document_.counterparts[claim.subject] = {.name = name, .renamed = renamed && !name.empty()};
    std::erase(unpaired_, name);
  }

  /// The document has a row for each parameter of that direction, and not all under their names.
  bool renamesWholeList(Direction direction) const {
    const Names declared = namesWith(parameters_, direction);
    std::vector<const graph::Claim*> rows = document_.claims;
    std::erase_if(rows, [&](const graph::Claim* row) {
      return describedParameter(*row).direction != direction;
    });
    return rows.size() == declared.size() && std::ranges::any_of(rows, [&](const auto* row) {
             return !findName(row->subject, all_);
           });
  }

  /// An input `gradOutput` is not the output `gradient`, however alike they are, nor the reverse.
  /// Neither is an input `y` the output `y`, where that has a row under another name.
  Names fitting(const graph::Claim& claim, Names names) const {
    const Direction own = describedParameter(claim).direction;
    if (!isTensor(describedParameter(claim))) {
      return names;
    }
    const Names alike = namesWith(parameters_, own);
    const Direction other = own == Direction::Input ? Direction::Output : Direction::Input;
    const Names opposite = namesWith(parameters_, other);
    std::erase_if(names, [&](const std::string& name) {
      return contains(opposite, name) && !contains(alike, name) &&
             (sameName(name, claim.subject)
                  ? renamesWholeList(other)
                  : own == Direction::Input || contains(wordsOf(claim.subject), "input"));
    });
    return names;
  }

  void pairByName(const graph::Claim& claim, const Names& candidates, NameMatch least) {
    if (isPaired(claim)) {
      return;
    }
    const Names names = fitting(claim, candidates);
    const auto index = findName(claim.subject, names);
    if (index && matchNames(claim.subject, names[*index]) >= least) {
      pair(claim, names[*index], false);
    }
  }

  /// Two lists of one length pair where both have a name left over in the same place; a name that
  /// is the only one left on each side pairs wherever it stands.
  void pairByPlace(Direction direction) {
    std::vector<const graph::Claim*> documented = document_.claims;
    std::erase_if(documented, [&](const graph::Claim* claim) {
      return describedParameter(*claim).direction != direction ||
             (!isPaired(*claim) && isPlaceholder(*claim));
    });
    Names declared = namesWith(parameters_, direction);
    bool inOneOrder = documented.size() == declared.size();
    for (std::size_t index = 0; inOneOrder && index < declared.size(); ++index) {
      inOneOrder = isPaired(*documented[index]) != contains(unpaired_, declared[index]);
    }
    std::erase_if(documented, [&](const graph::Claim* claim) { return isPaired(*claim); });
    std::erase_if(declared, [&](const std::string& name) { return !contains(unpaired_, name); });
    // Sentences may give just some of the parameters.
    const bool isLeftOver = documented.size() == 1 && declared.size() == 1 &&
                            documented.front()->form != graph::Form::Prose;
    if (!inOneOrder && !isLeftOver) {
      return;
    }
    for (std::size_t index = 0; index < declared.size(); ++index) {
      pair(*documented[index], declared[index], true);
    }
  }

  DocumentedParameters& document_;
  const std::vector<graph::Parameter>& parameters_;
  Names all_;
  Names unpaired_;
};

/// `expertIdx` for `expert_idx`, `self` for `x`; but any document may call an output `out`.
bool isNameOfApi(const std::string& name, const Counterpart& counterpart, const ApiLayer& api) {
  return name != counterpart.name && !hasSubstring(name, "_") && api.mayTake(name) &&
         (name == "self" || !values::isListedName(name, "parameter-role"));
}

/// A design whose names are not the API layer's either gives the OpDef as it was once planned.
bool isDesignWithOwnNames(const Context& context, const FileName& file,
                          const DocumentedParameters& document, const ApiLayer& api) {
  const auto isRenamed = [&](const auto& item) {
    const auto& [name, counterpart] = item;
    return !counterpart.name.empty() && !(counterpart.renamed && api.mayTake(name));
  };
  return context.isDesign(file) && std::ranges::all_of(document.counterparts, isRenamed);
}

}  // namespace

bool isPlaceholder(const graph::Claim& claim) {
  return values::quotesListedWord(claim.quote, "quote.placeholder");
}

const graph::Parameter& describedParameter(const graph::Claim& claim) {
  static const graph::Parameter nothingSaid;
  const auto* parameter = std::get_if<graph::Parameter>(&claim.detail);
  return parameter == nullptr ? nothingSaid : *parameter;
}

Pairing::Pairing(Context& context) : declared_(opDefOf(context)) {
  if (declared_ == nullptr) {
    declared_ = declaredBy(context, graph::InterfaceSource::Proto);
  }
  parameters_ = declared_ != nullptr ? declared_->parameters : kernelArguments(context.code());
  // An excerpt shows some parameters, and is no list of them.
  for (const graph::Claim& claim : context.spec().claims) {
    if (claim.rule != "registration" || claim.negated || isPlumbing(claim.subject) ||
        claim.form == graph::Form::Code) {
      continue;
    }
    DocumentedParameters& document = documents_[claim.range.file];
    if (document.counterparts.try_emplace(claim.subject).second) {
      document.claims.push_back(&claim);
    }
  }
  for (auto& [file, document] : documents_) {
    NamePairer(document, parameters_).run();
    const auto& api = context.shared<ApiLayer>();
    for (const auto& [name, counterpart] : document.counterparts) {
      if (isNameOfApi(name, counterpart, api)) {
        document.namesOfApi.push_back(name);
      }
    }
    document.foreignNames = std::count_if(
        document.counterparts.begin(), document.counterparts.end(),
        [](const auto& item) { return item.second.renamed || item.second.name.empty(); });
    document.describesApi = api.exists() && 2 * document.foreignNames >= document.claims.size() &&
                            !isDesignWithOwnNames(context, file, document, api);
  }
}

const graph::Parameter& Pairing::declarationOf(const std::string& name, Direction direction) const {
  const auto exact = std::ranges::find_if(parameters_, [&](const graph::Parameter& parameter) {
    return parameter.name == name && parameter.direction == direction;
  });
  return exact != parameters_.end()
             ? *exact
             : *std::ranges::find(parameters_, name, &graph::Parameter::name);
}

Counterpart Pairing::counterpartOf(const graph::Claim& claim, const std::string& name) const {
  if (const auto document = documents_.find(claim.range.file); document != documents_.end()) {
    const auto found = document->second.counterparts.find(name);
    if (found != document->second.counterparts.end()) {
      return found->second;
    }
  }
  const Names names = namesOf(parameters_);
  const auto index = findName(name, names);
  return {.name = index ? names[*index] : ""};
}

bool Pairing::isSpeltAsApi(const graph::Claim& claim) const {
  const auto document = documents_.find(claim.range.file);
  return document != documents_.end() && document->second.isSpeltAsApi();
}

bool Pairing::speaksOfApi(const graph::Claim& claim) const {
  const auto document = documents_.find(claim.range.file);
  return claim.apiLayer || (document != documents_.end() && document->second.describesApi);
}

}  // namespace ascdrift::diff::interface
