#include "ascdrift/author/draft.h"

#include <algorithm>
#include <array>
#include <set>

#include "ascdrift/author/pictures.h"
#include "ascdrift/graph/queries.h"
#include "ascdrift/support/strings.h"
#include "author/branches.h"
#include "author/draft/material.h"

namespace ascdrift::author {
namespace {

constexpr std::size_t kMostBranches = 12;
constexpr int kMostChecks = 4;
/// Of one branch's pseudocode: more if the operator has few branches.
constexpr std::size_t kFewestLines = 80;
constexpr std::size_t kMostLines = 280;
constexpr std::size_t kLinesOfAll = 600;

/// The kernel's name and the template arguments in which an entry differs from the others.
std::vector<std::string> marksOf(const graph::Entry& entry,
                                 const std::vector<const graph::Entry*>& others) {
  const auto argumentsOf = [](const graph::Entry& each) {
    return each.configurations.empty() ? std::map<std::string, graph::Term>()
                                       : each.configurations.front().templateArguments;
  };
  constexpr std::size_t kMostMarks = 3;
  std::vector<std::string> marks;
  if (std::ranges::any_of(others, [&](const auto* other) { return other->name != entry.name; })) {
    marks.push_back(entry.name);
  }
  for (const auto& argument : argumentsOf(entry)) {
    const auto differs = [&](const graph::Entry* other) {
      const auto theirs = argumentsOf(*other);
      return theirs.contains(argument.first) && theirs.at(argument.first) != argument.second;
    };
    if (argument.second.asInteger() && marks.size() < kMostMarks &&
        std::ranges::any_of(others, differs)) {
      marks.push_back(argument.first + " " + expr::toString(argument.second));
    }
  }
  return marks;
}

/// The number of a template key means nothing to a reader; its arguments do.
std::string scopeTitle(const graph::KernelGraph& code, const graph::Entry& entry) {
  graph::Scope scope = exampleScope(code, entry);
  if (!code.keyParameters.empty()) {
    scope.keys.clear();
  }
  return describeScope(scope);
}

std::string titleOf(const graph::KernelGraph& code, const graph::Entry& entry,
                    std::vector<const graph::Entry*> shown) {
  const std::string scope = scopeTitle(code, entry);
  std::erase_if(shown,
                [&](const graph::Entry* other) { return scopeTitle(code, *other) != scope; });
  std::vector<std::string> parts = marksOf(entry, shown);
  if (!scope.empty()) {
    parts.insert(parts.begin(), scope);
  }
  return join(parts, ", ");
}

/// First an entry for each class that does the work, as those differ most; then the others.
std::vector<const graph::Entry*> mostTellingFirst(const graph::KernelGraph& code) {
  std::set<std::string> classes;
  std::vector<const graph::Entry*> first;
  std::vector<const graph::Entry*> others;
  for (const graph::Entry& entry : code.entries) {
    const std::size_t known = classes.size();
    graph::forEachDistinctStep(entry.body, [&](const graph::Step& step, const auto&) {
      if (const auto* helper = std::get_if<graph::Helper>(&step.node)) {
        classes.insert(helper->owner);
      }
    });
    (classes.size() > known ? first : others).push_back(&entry);
  }
  first.insert(first.end(), others.begin(), others.end());
  return first;
}

/// Each different fact once, under the first branch that has it. Counts those past the limit.
template <class Fact>
std::vector<OfBranch<Fact>> byBranch(const graph::KernelGraph& code,
                                     const std::vector<const graph::Entry*>& entries,
                                     const std::function<Fact(const graph::Entry&)>& factOf,
                                     std::size_t& leftOut) {
  std::vector<Fact> seen = {Fact()};
  std::vector<OfBranch<Fact>> branches;
  std::vector<const graph::Entry*> shown;
  for (const graph::Entry* entry : entries) {
    Fact fact = factOf(*entry);
    if (contains(seen, fact)) {
      continue;
    }
    seen.push_back(fact);
    if (branches.size() < kMostBranches) {
      branches.push_back({.scope = exampleScope(code, *entry), .fact = std::move(fact)});
      shown.push_back(entry);
    }
  }
  for (std::size_t i = 0; i < shown.size(); ++i) {
    branches[i].title = titleOf(code, *shown[i], shown);
  }
  leftOut = std::max(leftOut, seen.size() - 1 - branches.size());
  if (branches.size() == 1) {
    branches.front().scope = {};
  }
  return branches;
}

std::vector<std::string> pathsOf(const graph::KernelGraph& code) {
  std::vector<std::string> paths;
  for (const Picture& picture : picturesOf(code)) {
    for (const Picture::Arrow& arrow : picture.arrows) {
      const graph::Tier from = picture.places[arrow.from].tier;
      const graph::Tier to = picture.places[arrow.to].tier;
      for (const std::string& api : arrow.apis) {
        if (from != to && std::max(from, to) <= graph::Tier::L0C) {
          addOnce(paths,
                  fmt::format("{} -> {} -> {}", catalog::nameOf(from), api, catalog::nameOf(to)));
        }
      }
    }
  }
  return paths;
}

/// A folder may be called `src` or `ascendc`.
std::string operatorName(const project::Operator& op, const graph::KernelGraph& code) {
  if (!code.interfaces.empty() && !code.interfaces.front().name.empty()) {
    return code.interfaces.front().name;
  }
  const bool oneKernel =
      !code.entries.empty() && std::ranges::count(code.entries, code.entries.front().name,
                                                  &graph::Entry::name) == std::ssize(code.entries);
  return oneKernel ? code.entries.front().name : op.name;
}

/// Code that can never run is no part of the design.
graph::KernelGraph withoutKeys(graph::KernelGraph code, const std::vector<std::string>& keys) {
  std::erase_if(code.entries, [&](graph::Entry& entry) {
    const auto isIdle = [&](const graph::Configuration& configuration) {
      return configuration.tilingKey && contains(keys, std::to_string(*configuration.tilingKey));
    };
    return std::erase_if(entry.configurations, isIdle) > 0 && entry.configurations.empty();
  });
  return code;
}

Material materialOf(const project::Operator& op, const graph::KernelGraph& whole) {
  const HostFacts host = hostFactsOf(op, whole);
  const graph::KernelGraph code = withoutKeys(whole, host.idleKeys);
  const auto chartOf = [](const graph::Entry& entry) {
    const Picture picture = pictureOf(entry);
    return picture.arrows.empty() ? "" : toMermaid(picture);
  };
  const auto stepsOf = [&](const graph::Entry& entry) {
    return pseudocodeOf(entry,
                        std::clamp(kLinesOfAll / code.entries.size(), kFewestLines, kMostLines));
  };
  const std::vector<const graph::Entry*> entries = mostTellingFirst(code);
  std::size_t leftOut = 0;
  Material material{
      .name = operatorName(op, code),
      .host = host,
      .kernel = kernelFactsOf(op, code),
      .tilings = tilingFactsOf(code),
      .scenarios = scenarioFactsOf(code),
      .buffers = byBranch<BufferPlan>(code, entries, bufferPlanOf, leftOut),
      .charts = byBranch<std::string>(code, entries, chartOf, leftOut),
      .pseudocode = byBranch<std::vector<std::string>>(code, entries, stepsOf, leftOut),
      .paths = pathsOf(code)};
  for (const graph::Gap& gap : code.analysis.gaps) {
    const std::string place =
        gap.range.known() ? fmt::format(" (`{}:{}`)", gap.range.file.str(), gap.range.line) : "";
    addOnce(material.openPoints, Text{"Not read: " + gap.reason.en + place,
                                      "未读取：" + gap.reason.in(Language::Chinese) + place});
  }
  if (!host.idleKeys.empty()) {
    material.openPoints.push_back(bilingual(
        "The kernel also handles keys that the host never sets, which are left out: {}.",
        "kernel 还处理了 host 从不设置的 key，未写入本文：{}。", join(host.idleKeys, ", ")));
  }
  if (!host.untestedKeys.empty()) {
    material.openPoints.push_back(bilingual(
        "The host may also set keys that the kernel does not test for, which are left out: {}.",
        "host 还可能设置 kernel 未判断的 key，未写入本文：{}。", join(host.untestedKeys, ", ")));
  }
  if (leftOut > 0) {
    material.openPoints.push_back(
        bilingual("Branches left out for length: {}. `ascdrift extract` shows them.",
                  "篇幅所限，另有 {} 个分支未写入，可运行 `ascdrift extract` 查看。", leftOut));
  }
  return material;
}

/// With the message of the finding, where the line has one of its own.
std::map<std::uint32_t, Text> refutedLines(const result::OperatorResult& audited) {
  std::map<std::uint32_t, Text> lines;
  for (const result::Finding& finding : audited.findings) {
    if (finding.kind == result::FindingKind::Contradicted ||
        finding.kind == result::FindingKind::Missing || finding.rule == "unreadable") {
      lines.emplace(finding.design.line, finding.message);
    }
  }
  for (const result::CheckedClaim& claim : audited.claims) {
    if (claim.status == result::ClaimStatus::Contradicted ||
        claim.status == result::ClaimStatus::Missing) {
      lines.emplace(claim.design.line, bilingual("{}: {}", "{}：{}", claim.rule, claim.subject));
    }
  }
  return lines;
}

}  // namespace

std::string_view nameOf(graph::CoreKind kind) {
  constexpr std::array kNames = {"", "vector", "cube", "mix"};
  return kNames.at(static_cast<std::size_t>(kind));
}

Draft draftDesign(const project::Operator& op, const graph::KernelGraph& code,
                  const DraftOptions& options, const CheckDraft& check) {
  Material material = materialOf(op, code);
  const auto write = [&] {
    return options.yaml ? writeYaml(material, options.language) : writeMarkdown(material, options);
  };
  std::string text = write();
  // Code can disagree with itself, as when the OpDef has a dtype that the kernel lacks.
  for (int round = 0; round < kMostChecks; ++round) {
    const std::size_t before = material.withdrawn.size();
    const std::vector<std::string_view> lines = splitLines(text);
    for (const auto& [line, why] : refutedLines(check(text))) {
      if (line - 1 < lines.size()) {
        material.withdrawn.emplace(trim(lines[line - 1]), why);
      }
    }
    if (material.withdrawn.size() == before) {
      break;
    }
    text = write();
  }
  return {text, material.withdrawn.size()};
}

}  // namespace ascdrift::author
