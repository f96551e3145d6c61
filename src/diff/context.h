#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <typeindex>
#include <vector>

#include "ascdrift/diff/diff.h"

namespace ascdrift::diff {

/// What a rule has found. The context adds words, severity, root cause and fingerprint.
struct Drift {
  std::string rule;     ///< Defaults to the running rule.
  std::string message;  ///< A key of `messages` in that rule's YAML.
  result::FindingKind kind = result::FindingKind::Contradicted;
  /// Marked as contradicted or missing; it gives the default subject and design place.
  const graph::Claim* claim = nullptr;
  std::string subject;
  /// For the fingerprint: a queue, field, parameter or function, never a local or a line.
  /// Defaults to the subject. Drifts with one fingerprint are one finding.
  std::string anchor;
  std::string expected;
  std::string actual;  ///< Part of the fingerprint.
  SourceRange design;
  SourceRange code;
  std::vector<SourceRange> related;
  /// For the message, beside {subject}, {expected} and {actual}.
  std::map<std::string, std::string> arguments;
  /// Arguments that are words, and so differ between the languages.
  std::map<std::string, Text> phrases;
  /// What a name that is gone seems to be called now: see `likelyNewName`.
  std::string likelyName;
  /// Drifts with one cause join: under one rule as members, across rules through `caused_by`.
  std::string cause;
  /// The subjects of other rules' findings that follow from this one.
  std::vector<std::string> explains;
  /// The claim's `valueRange` may be rewritten, and so on: only where no person is needed.
  std::vector<result::DocumentEdit> edits;
};

/// What a rule reads, and where it puts its answers. A claim that no rule answers is unverifiable;
/// of several answers the worst stands. A tentative claim is dropped unless it is confirmed.
class Context {
 public:
  explicit Context(const Inputs& inputs);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  const Inputs& inputs() const;
  const graph::KernelGraph& code() const { return inputs().code; }
  const graph::SpecGraph& spec() const { return inputs().spec; }

  /// The claims of a rule, within `--only`.
  std::vector<const graph::Claim*> claims(std::string_view rule) const;
  /// The entries that a scope speaks of, within `--only`.
  std::vector<const graph::Entry*> entries(const graph::Scope& scope = {}) const;
  /// Whether `entries` can tell what the scope means: it has no condition in words, and its keys
  /// and variants are the code's. Where it cannot, a difference may be no drift.
  bool understands(const graph::Scope& scope) const;
  /// A gap that could hide `name` in that area, or null: only then may it be called absent.
  const graph::Gap* gapHiding(graph::GapArea area, std::string_view name = {}) const;

  /// Facts that several rules need: `Facts(context)` is built once, at the first call.
  template <class Facts>
  const Facts& shared() {
    std::shared_ptr<const void>& slot = shared_[typeid(Facts)];
    if (!slot) {
      slot = std::make_shared<const Facts>(*this);
    }
    return *static_cast<const Facts*>(slot.get());
  }

  void confirm(const graph::Claim& claim, const SourceRange& code);
  void cannotVerify(const graph::Claim& claim, Text reason);
  void cannotVerify(const graph::Claim& claim, const graph::Gap& gap);
  /// The code shows that these words were no claim about it.
  void dismiss(const graph::Claim& claim);
  /// A claim that another implies, such as one step of pseudocode, or one that the code shows to
  /// belong under another rule. It lives as long as the context, and is answered like any other.
  const graph::Claim& derive(graph::Claim claim);
  void report(Drift drift);
  /// For the picture of the designed and the coded data flow.
  void addFlowHop(result::FlowHop hop);

  /// Whether the document is a design, as against a README or an API page.
  bool isDesign(const FileName& file) const;

  /// What the rules have answered so far; the claims come in no order.
  const std::vector<Drift>& drifts() const;
  std::vector<const graph::Claim*> confirmedClaims() const;

  void beginRule(std::string_view rule);
  /// A fault of the audit itself, which makes the analysis partial.
  void addGap(graph::Gap gap);
  result::OperatorResult finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
  std::map<std::type_index, std::shared_ptr<const void>> shared_;
};

}  // namespace ascdrift::diff
