#include <nlohmann/json.hpp>
#include <unordered_map>

#include "ascdrift/graph/print.h"
#include "ascdrift/graph/queries.h"
#include "graph/print/names.h"

namespace ascdrift::graph {
namespace {

using Json = nlohmann::ordered_json;
using print::spell;

constexpr int kGraphSchema = 1;

template <class Value, class Convert>
Json arrayOf(const std::vector<Value>& values, Convert convert) {
  Json array = Json::array();
  for (const Value& value : values) {
    array.push_back(convert(value));
  }
  return array;
}

Json placeJson(const SourceRange& range) {
  if (!range.known()) {
    return nullptr;
  }
  return {{"file", range.file.str()}, {"line", range.line}};
}

Json termJson(const Term& term) {
  if (term.isUnknown()) {
    return nullptr;
  }
  if (const auto number = term.asInteger()) {
    return *number;
  }
  return expr::toString(term);
}

Json termsJson(const std::map<std::string, Term>& terms) {
  Json object = Json::object();
  for (const auto& [name, term] : terms) {
    object[name] = termJson(term);
  }
  return object;
}

Json parameterJson(const Parameter& parameter) {
  return {{"name", parameter.name},
          {"place", placeJson(parameter.range)},
          {"direction", spell(parameter.direction)},
          {"presence", spell(parameter.presence)},
          {"dtypes", parameter.dtypes},
          {"formats", parameter.formats},
          {"attribute_type", parameter.attributeType},
          {"default", termJson(parameter.defaultValue)}};
}

Json chipJson(const ChipConfig& config) {
  return {{"chip", config.chip},
          {"place", placeJson(config.range)},
          {"overrides", arrayOf(config.overrides, parameterJson)}};
}

Json interfaceJson(const Interface& interface) {
  return {{"source", spell(interface.source)},
          {"name", interface.name},
          {"place", placeJson(interface.range)},
          {"complete", interface.complete},
          {"parameters", arrayOf(interface.parameters, parameterJson)},
          {"chips", arrayOf(interface.chips, chipJson)}};
}

Json definitionJson(const Definition& definition) {
  return {{"name", definition.name},
          {"place", placeJson(definition.range)},
          {"kind", spell(definition.kind)},
          {"side", spell(definition.side)},
          {"value", termJson(definition.value)},
          {"condition", termJson(definition.condition)}};
}

Json tilingJson(const Tiling& tiling) {
  return {{"name", tiling.name},
          {"place", placeJson(tiling.range)},
          {"chips", tiling.chips},
          {"complete", tiling.complete},
          {"results", arrayOf(tiling.results, definitionJson)}};
}

Json structJson(const TilingStruct& tilingStruct) {
  const auto fieldJson = [](const TilingField& field) {
    return Json{{"name", field.name}, {"place", placeJson(field.range)}, {"type", field.type}};
  };
  return {{"name", tilingStruct.name},
          {"place", placeJson(tilingStruct.range)},
          {"side", spell(tilingStruct.side)},
          {"fields", arrayOf(tilingStruct.fields, fieldJson)}};
}

Json configurationJson(const Configuration& configuration) {
  return {{"chips", configuration.chips},
          {"dtypes", configuration.dtypes},
          {"tiling_key", configuration.tilingKey ? Json(*configuration.tilingKey) : Json()},
          {"template_arguments", termsJson(configuration.templateArguments)},
          {"definitions", configuration.definitions}};
}

Json bufferJson(const Buffer& buffer) {
  return {{"name", buffer.name},
          {"place", placeJson(buffer.range)},
          {"kind", spell(buffer.kind)},
          {"position", buffer.position},
          {"tier", catalog::nameOf(buffer.tier)},
          {"depth", termJson(buffer.depth)},
          {"count", termJson(buffer.count)},
          {"bytes", termJson(buffer.bytes)},
          {"condition", termJson(buffer.condition)}};
}

Json tensorJson(const Tensor& tensor) {
  return {{"name", tensor.name},
          {"place", placeJson(tensor.range)},
          {"buffers", tensor.buffers},
          {"tier", catalog::nameOf(tensor.tier)},
          {"dtype", tensor.dtype}};
}

Json operandJson(const Operand& operand) {
  Json object = {{"role", spell(operand.role)}, {"value", termJson(operand.value)}};
  if (!operand.tensors.empty()) {
    object["tensors"] = operand.tensors;
  }
  if (!operand.dtype.empty()) {
    object["dtype"] = operand.dtype;
  }
  if (!operand.members.empty()) {
    object["members"] = termsJson(operand.members);
  }
  return object;
}

/// Writes each helper's body once, however many calls share it.
class BodyWriter {
 public:
  Json blockJson(const Block& block) {
    return arrayOf(block, [this](const Step& step) {
      Json object =
          std::visit([this](const auto& node) { return this->nodeJson(node); }, step.node);
      object["place"] = placeJson(step.range);
      return object;
    });
  }

  Json takeBodies() { return std::move(bodies_); }

 private:
  static Json nodeJson(const Operation& operation) {
    return {{"step", "operation"},
            {"api", operation.api},
            {"unit", catalog::nameOf(operation.unit)},
            {"certainty", spell(operation.certainty)},
            {"template_arguments", arrayOf(operation.templateArguments, termJson)},
            {"operands", arrayOf(operation.operands, operandJson)},
            {"queues", operation.queues},
            {"results", operation.results},
            {"round_mode", operation.roundMode}};
  }
  static Json nodeJson(const Exit& exit) { return {{"step", spell(exit.kind)}}; }
  static Json nodeJson(const Unread& unread) { return {{"step", "unread"}, {"what", unread.what}}; }

  Json nodeJson(const Branch& branch) {
    return {{"step", "branch"},
            {"condition", termJson(branch.condition)},
            {"then", blockJson(branch.then)},
            {"else", blockJson(branch.otherwise)}};
  }

  Json nodeJson(const Loop& loop) {
    return {{"step", "loop"}, {"trips", termJson(loop.trips)}, {"steps", blockJson(loop.body)}};
  }

  Json nodeJson(const Helper& helper) {
    if (!indices_.contains(helper.body.get())) {
      Json body = blockJson(*helper.body);
      indices_[helper.body.get()] = bodies_.size();
      bodies_.push_back(std::move(body));
    }
    return {{"step", "call"}, {"name", helper.name}, {"body", indices_[helper.body.get()]}};
  }

  Json bodies_ = Json::array();
  std::unordered_map<const Block*, std::size_t> indices_;
};

Json entryJson(const Entry& entry) {
  BodyWriter writer;
  return {{"name", entry.name},
          {"place", placeJson(entry.range)},
          {"declared_type", spell(entry.declaredType.kind)},
          {"complete", entry.complete},
          {"configurations", arrayOf(entry.configurations, configurationJson)},
          {"buffers", arrayOf(entry.buffers, bufferJson)},
          {"tensors", arrayOf(entry.tensors, tensorJson)},
          {"steps", writer.blockJson(entry.body)},
          {"bodies", writer.takeBodies()}};
}

Json gapJson(const Gap& gap) {
  return {{"kind", gap.kind},
          {"area", spell(gap.area)},
          {"reason", gap.reason.en},
          {"place", placeJson(gap.range)}};
}

}  // namespace

std::string toJson(const KernelGraph& graph) {
  const Json analysis = {{"status", spell(graph.analysis.status)},
                         {"gaps", arrayOf(graph.analysis.gaps, gapJson)}};
  const Json document = {{"schema", kGraphSchema},
                         {"kernel_hash", kernelHash(graph)},
                         {"analysis", analysis},
                         {"files", graph.files},
                         {"interfaces", arrayOf(graph.interfaces, interfaceJson)},
                         {"tiling_structs", arrayOf(graph.tilingStructs, structJson)},
                         {"tilings", arrayOf(graph.tilings, tilingJson)},
                         {"definitions", arrayOf(graph.definitions, definitionJson)},
                         {"entries", arrayOf(graph.entries, entryJson)},
                         {"unreached", arrayOf(graph.unreached, entryJson)}};
  return document.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace ascdrift::graph
