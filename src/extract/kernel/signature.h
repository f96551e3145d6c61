#pragma once

#include <clang/AST/Decl.h>

#include <string>
#include <vector>

#include "extract/kernel/trace.h"

/// What an entry's declaration says: its kind of core, its arguments and its template arguments.
namespace ascdrift::extract::kernel {

/// "KERNEL_TYPE_MIX_AIC_1_2", or the same with any other prefix.
graph::KernelType kernelTypeNamed(const std::string& spelling, const SourceRange& range);
graph::KernelType declaredTypeOf(const clang::FunctionDecl& entry,
                                 const graph::Configuration& configuration, SourceView& source);

/// A row of ASCENDC_TPL_SEL, by the position of each argument in its declaration.
std::vector<Value> templateArgumentsOf(const clang::FunctionDecl& entry,
                                       const graph::Configuration& configuration,
                                       const graph::KernelGraph& graph,
                                       eval::Interpreter& interpreter);

/// Gives each pointer a buffer in global memory, and makes scalars and structs tiling fields.
std::vector<Value> bindArguments(Trace& trace, const clang::FunctionDecl& entry,
                                 const std::vector<Value>& templateArguments);

}  // namespace ascdrift::extract::kernel
