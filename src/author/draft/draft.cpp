#include "ascdrift/author/draft.h"

#include <algorithm>
#include <array>

#include "ascdrift/author/pictures.h"
#include "ascdrift/support/strings.h"
#include "author/branches.h"
#include "author/draft/material.h"

namespace ascdrift::author {
namespace {

constexpr std::size_t kMostBranches = 8;
constexpr int kMostChecks = 4;

/// Each different fact once, under the first branch that has it. Counts those past the limit.
template <class Fact>
std::vector<OfBranch<Fact>> byBranch(const graph::KernelGraph& code,
                                     const std::function<Fact(const graph::Entry&)>& factOf,
                                     std::size_t& leftOut) {
  std::vector<Fact> seen = {Fact()};
  std::vector<OfBranch<Fact>> branches;
  for (const graph::Entry& entry : code.entries) {
    Fact fact = factOf(entry);
    if (contains(seen, fact)) {
      continue;
    }
    seen.push_back(fact);
    if (branches.size() < kMostBranches) {
      branches.push_back({exampleScope(code, entry), std::move(fact)});
    }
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

Material materialOf(const project::Operator& op, const graph::KernelGraph& code) {
  const auto chartOf = [](const graph::Entry& entry) {
    const Picture picture = pictureOf(entry);
    return picture.arrows.empty() ? "" : toMermaid(picture);
  };
  std::size_t leftOut = 0;
  Material material{.name = op.name,
                    .host = hostFactsOf(op, code),
                    .kernel = kernelFactsOf(code),
                    .keyParameters = code.keyParameters,
                    .buffers = byBranch<BufferPlan>(code, bufferPlanOf, leftOut),
                    .charts = byBranch<std::string>(code, chartOf, leftOut),
                    .pseudocode = byBranch<std::vector<std::string>>(code, pseudocodeOf, leftOut),
                    .paths = pathsOf(code)};
  for (const graph::Gap& gap : code.analysis.gaps) {
    const std::string place =
        gap.range.known() ? fmt::format(" (`{}:{}`)", gap.range.file.str(), gap.range.line) : "";
    addOnce(material.unread, Text{gap.reason.en + place, gap.reason.in(Language::Chinese) + place});
  }
  if (leftOut > 0) {
    material.unread.push_back(
        bilingual("Branches left out for length: {}. `ascdrift extract` shows them.",
                  "篇幅所限，另有 {} 个分支未写入，可运行 `ascdrift extract` 查看。", leftOut));
  }
  return material;
}

std::vector<std::uint32_t> refutedLines(const result::OperatorResult& audited) {
  std::vector<std::uint32_t> lines;
  for (const result::CheckedClaim& claim : audited.claims) {
    if (claim.status == result::ClaimStatus::Contradicted ||
        claim.status == result::ClaimStatus::Missing) {
      lines.push_back(claim.design.line);
    }
  }
  for (const result::Finding& finding : audited.findings) {
    if (finding.kind == result::FindingKind::Contradicted ||
        finding.kind == result::FindingKind::Missing || finding.rule == "unreadable") {
      lines.push_back(finding.design.line);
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
    for (const std::uint32_t line : refutedLines(check(text))) {
      if (line - 1 < lines.size()) {
        material.withdrawn.emplace(trim(lines[line - 1]));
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
