#pragma once

#include <cstddef>
#include <string_view>

#include "design/formula/formula.h"
#include "design/scope/sentence.h"

/// The kinds of fact that a sentence can state, and the parts of them that tables share.
namespace ascdrift::design {

void claimParameters(const Sentence& sentence);
/// Dtypes, precision, round modes and layouts.
void claimDtypes(const Sentence& sentence);
void claimChips(const Sentence& sentence);
/// Kernel type, units, pipeline and the splitting of work.
void claimHardware(const Sentence& sentence);
/// Tiers and budgets.
void claimMemory(const Sentence& sentence);
/// Constants, formulas and targets.
void claimValues(const Sentence& sentence);
/// Keys, scenarios and thresholds.
void claimBranches(const Sentence& sentence);
/// Counts, and how the code as a whole computes and splits its work.
void claimTraits(const Sentence& sentence);
/// APIs, events, buffers, fields, files and other names.
void claimNames(const Sentence& sentence);

/// Claims what follows `name =`: a formula, a number, or a chain of both. Returns its length.
std::size_t claimDefinition(Reading& reading, const Frame& frame, const Token& name, Tokens value);

graph::CoreKind coreKindOf(std::string_view name);
/// The type that the token at `index` names, with its ratio.
graph::KernelType kernelTypeAt(const Reading& reading, Tokens tokens, std::size_t index);
graph::Direction directionOf(std::string_view name);
graph::Direction directionOfTopic(const Topics& topics);
graph::Presence presenceOf(std::string_view name);
/// A number, a truth value or a word; unknown for anything else.
expr::Term defaultValueOf(Tokens tokens, const Vocabulary& vocabulary);

}  // namespace ascdrift::design
