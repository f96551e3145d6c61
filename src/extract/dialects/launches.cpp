// `VF_CALL<function>(...)` and its like, which run a SIMT or a register function.

#include <utility>

#include "extract/dialects/dialects.h"

namespace ascdrift::extract::dialects {

std::optional<Value> launchCall(Trace& trace, const Call& call) {
  const bool launches = call.name == "VF_CALL" || call.name == "asc_vf_call" ||
                        call.name == "asc_call_vf" || call.name == "async_invoke";
  if (!launches) {
    return std::nullopt;
  }
  if (call.templateArguments.empty() ||
      call.templateArguments.front().kind != eval::ValueKind::Function) {
    trace.addUnread(call.site, "unknown-function",
                    bilingual("The function that {} runs was not found.",
                              "未找到 {} 所运行的函数。", call.name.str()));
    return Value();
  }
  const Value& function = call.templateArguments.front();
  const clang::FunctionDecl* declaration = eval::Interpreter::functionOf(function);
  // Only threads have dimensions, and they come before the function's own arguments.
  const bool isThreaded = !call.arguments.empty() &&
                          (call.qualifier == "Simt" || kernel::annotationOf(*declaration, "simt") ||
                           eval::nameOf(call.arguments.front().type).equals_insensitive("dim3"));
  graph::Operation operation = trace.operationOf(call);
  operation.effect = catalog::Effect::Launch;
  operation.dialect = isThreaded ? catalog::Dialect::Simt : catalog::Dialect::Register;
  trace.emit(call, std::move(operation));
  trace.threadDepth += isThreaded ? 1 : 0;
  trace.interpreter().runValue(
      function, {call.arguments.begin() + (isThreaded ? 1 : 0), call.arguments.end()}, call.site);
  trace.threadDepth -= isThreaded ? 1 : 0;
  return Value();
}

}  // namespace ascdrift::extract::dialects
