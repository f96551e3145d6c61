#include "diff/interface/pairing.h"

#include <algorithm>
#include <set>

#include "ascdrift/graph/queries.h"
#include "ascdrift/support/strings.h"
#include "diff/interface/declared.h"
#include "diff/names.h"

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

/// Like spellings pair first, so that `x` does not take the place of `x_out`.
Names pairByName(DocumentedParameters& document, const Names& all) {
  Names unpaired = all;
  for (const NameMatch least : {NameMatch::Spelling, NameMatch::Loose}) {
    for (const graph::Claim* claim : document.claims) {
      Counterpart& counterpart = document.counterparts[claim->subject];
      for (const Names* names : {static_cast<const Names*>(&unpaired), &all}) {
        const auto index =
            counterpart.name.empty() ? findName(claim->subject, *names) : std::nullopt;
        if (!index || matchNames(claim->subject, (*names)[*index]) < least) {
          continue;
        }
        counterpart.name = (*names)[*index];
        std::erase(unpaired, counterpart.name);
      }
    }
  }
  return unpaired;
}

/// What is left over on both sides pairs in order if it is as many, else by likeness.
void pairLeftovers(DocumentedParameters& document, const std::vector<graph::Parameter>& parameters,
                   Names unpaired) {
  const auto pair = [&](const std::string& documented, const std::string& name) {
    document.counterparts[documented] = {.name = name, .renamed = true};
    std::erase(unpaired, name);
  };
  for (const Direction direction : {Direction::Input, Direction::Output, Direction::Attribute}) {
    Names documented;
    for (const graph::Claim* claim : document.claims) {
      if (document.counterparts[claim->subject].name.empty() &&
          describedParameter(*claim).direction == direction) {
        documented.push_back(claim->subject);
      }
    }
    Names declared;
    for (const graph::Parameter& parameter : parameters) {
      if (parameter.direction == direction && contains(unpaired, parameter.name)) {
        declared.push_back(parameter.name);
      }
    }
    for (std::size_t index = 0; documented.size() == declared.size() && index < declared.size();
         ++index) {
      pair(documented[index], declared[index]);
    }
  }
  for (const graph::Claim* claim : document.claims) {
    if (!document.counterparts[claim->subject].name.empty()) {
      continue;
    }
    if (const std::string likely = likelyNewName(claim->subject, unpaired); !likely.empty()) {
      pair(claim->subject, likely);
    }
  }
}

}  // namespace

const graph::Parameter& describedParameter(const graph::Claim& claim) {
  static const graph::Parameter nothingSaid;
  const auto* parameter = std::get_if<graph::Parameter>(&claim.detail);
  return parameter == nullptr ? nothingSaid : *parameter;
}

Pairing::Pairing(const Context& context) : declared_(opDefOf(context)) {
  if (declared_ == nullptr) {
    declared_ = declaredBy(context, graph::InterfaceSource::Proto);
  }
  parameters_ = declared_ != nullptr ? declared_->parameters : kernelArguments(context.code());
  for (const graph::Claim& claim : context.spec().claims) {
    if (claim.rule != "registration" || claim.negated || isPlumbing(claim.subject)) {
      continue;
    }
    DocumentedParameters& document = documents_[claim.range.file];
    if (document.counterparts.try_emplace(claim.subject).second) {
      document.claims.push_back(&claim);
    }
  }
  for (auto& [file, document] : documents_) {
    pairLeftovers(document, parameters_, pairByName(document, namesOf(parameters_)));
    const auto foreign = std::count_if(
        document.counterparts.begin(), document.counterparts.end(),
        [](const auto& item) { return item.second.renamed || item.second.name.empty(); });
    document.describesApi = context.code().hasApiLayer &&
                            2 * static_cast<std::size_t>(foreign) >= document.claims.size();
  }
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

bool Pairing::speaksOfApi(const graph::Claim& claim) const {
  const auto document = documents_.find(claim.range.file);
  return claim.apiLayer || (document != documents_.end() && document->second.describesApi);
}

}  // namespace ascdrift::diff::interface
