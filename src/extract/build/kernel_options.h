#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "extract/build/build_facts.h"

namespace ascdrift::extract::build {

/// Notes the value that a macro or an option has in a default build.
void addDefault(BuildFacts& facts, const std::string& name, std::string_view value,
                const SourceRange& range);
/// Notes `NAME` or `NAME=value` for these chips, or for all if there are none.
void addDefinition(BuildFacts& facts, std::string_view text, const SourceRange& range,
                   const std::vector<std::string>& chips = {});
/// Notes what a compiler option says of macros, the chip and automatic syncs.
void addCompilerOption(BuildFacts& facts, std::string_view option, const SourceRange& range,
                       const std::vector<std::string>& chips = {});
/// The catalogue's name for a SoC or an architecture (`dav-2201`), else the text itself.
std::string chipNamed(std::string_view text);

/// Notes the operator's row of the repository's `ascendc_config.json`.
void readAscendcConfig(const project::Operator& op, const project::FileSource& files,
                       BuildFacts& facts);

}  // namespace ascdrift::extract::build
