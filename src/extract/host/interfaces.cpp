#include "extract/host/interfaces.h"

#include <algorithm>
#include <array>
#include <utility>

#include "ascdrift/catalog/dtypes.h"
#include "ascdrift/support/strings.h"
#include "extract/host/gaps.h"
#include "extract/host/library.h"
#include "extract/host/lists.h"

namespace ascdrift::extract::host {
namespace {

constexpr eval::Budget kInterfaceBudget{.steps = 200'000};
constexpr std::size_t kMostColumns = 4096;

/// A parameter while its chain of calls is read.
struct DraftParameter {
  graph::Parameter parameter;
  std::string follows;  ///< The input that it copies, or a prototype's named type.
  bool followsDtypes = true;
  bool followsFormats = true;
  bool combinesDtypes = false;  ///< `DataTypeList`: each goes with every other column.
  bool combinesFormats = false;
};

/// The OpDef itself, or one `OpAICoreConfig`.
struct DraftConfig {
  std::vector<DraftParameter> parameters;
  std::map<std::string, std::string> settings;
};

graph::Presence presenceOf(const Term& option) {
  if (option == expr::word("REQUIRED")) {
    return graph::Presence::Required;
  }
  if (option == expr::word("OPTIONAL")) {
    return graph::Presence::Optional;
  }
  return option == expr::word("DYNAMIC") ? graph::Presence::Dynamic : graph::Presence::Unknown;
}

/// False if an item could not be read; it is then empty, to keep the columns in step.
bool readWords(const Term& list, std::string_view prefix, std::vector<std::string>& words) {
  const auto items = itemsOf(list);
  words.clear();
  for (const Term& item : items.value_or(std::vector<Term>())) {
    const std::string text = item.isWord() ? item.name() : "";
    words.push_back(text.starts_with(prefix) ? toUpper(text.substr(prefix.size())) : text);
  }
  return items && !contains(words, "");
}

void readDtypes(const Term& list, graph::Parameter& parameter) {
  parameter.dtypesRead = readWords(list, "DT_", parameter.dtypes);
  for (std::string& name : parameter.dtypes) {
    const catalog::Dtype* dtype = catalog::findDtype(name);
    name = dtype != nullptr ? dtype->name : toLower(name);
  }
}

/// Multiplies the columns by each list that combines with all others.
void combineColumns(std::vector<DraftParameter>& drafts) {
  std::vector<std::vector<std::string>*> columns;
  std::vector<std::vector<std::string>*> combining;
  std::size_t width = 1;
  for (DraftParameter& draft : drafts) {
    (draft.combinesDtypes ? combining : columns).push_back(&draft.parameter.dtypes);
    (draft.combinesFormats ? combining : columns).push_back(&draft.parameter.formats);
  }
  for (const auto* column : columns) {
    width = std::max(width, column->size());
  }
  for (std::vector<std::string>* list : combining) {
    if (list->empty() || width * list->size() > kMostColumns) {
      continue;
    }
    for (std::vector<std::string>* column : columns) {
      const std::vector<std::string> once = *column;
      for (std::size_t copy = 1; copy < list->size(); ++copy) {
        column->insert(column->end(), once.begin(), once.end());
      }
    }
    std::vector<std::string> spread;
    for (const std::string& item : *list) {
      spread.insert(spread.end(), width, item);
    }
    width = spread.size();
    *list = std::move(spread);
    columns.push_back(list);
  }
}

std::vector<graph::Parameter> finishParameters(std::vector<DraftParameter> drafts) {
  combineColumns(drafts);
  std::vector<graph::Parameter> parameters;
  for (DraftParameter& draft : drafts) {
    graph::Parameter& parameter = draft.parameter;
    const auto model = std::ranges::find_if(
        drafts, [&](const DraftParameter& other) { return other.parameter.name == draft.follows; });
    if (model != drafts.end() && draft.followsDtypes) {
      parameter.dtypes = model->parameter.dtypes;
      parameter.dtypesRead = model->parameter.dtypesRead;
    }
    if (model != drafts.end() && draft.followsFormats) {
      parameter.formats = model->parameter.formats;
    }
    if (parameter.direction != graph::Direction::Attribute && parameter.dtypes.empty()) {
      parameter.dtypesRead = false;
    }
    parameters.push_back(parameter);
  }
  return parameters;
}

/// Follows the calls of one OpDef's constructor, or of one prototype. A config is the number of
/// its draft, and a parameter the list of that number and its own.
class InterfaceReader final : public Library {
 public:
  InterfaceReader(const Program& program, graph::Interface interface)
      : Library(program, kInterfaceBudget), interface_(std::move(interface)) {}

  graph::Interface finish() {
    interface_.parameters = finishParameters(configs_[0].parameters);
    // An operator may declare its tensors on its configs alone.
    const auto isAttribute = [](const graph::Parameter& parameter) {
      return parameter.direction == graph::Direction::Attribute;
    };
    if (std::ranges::all_of(interface_.parameters, isAttribute) && !interface_.chips.empty()) {
      const std::vector<graph::Parameter>& tensors = interface_.chips.front().overrides;
      interface_.parameters.insert(interface_.parameters.begin(), tensors.begin(), tensors.end());
    }
    interface_.complete = interface_.complete && !interpreter().exhausted();
    return interface_;
  }

  Value construct(Object& target, const std::vector<Value>& arguments,
                  const clang::Expr* site) override {
    if (eval::nameOf(target.type) != "OpAICoreConfig") {
      return Library::construct(target, arguments, site);
    }
    const DraftConfig* copied = arguments.empty() ? nullptr : configOf(arguments[0].term);
    configs_.push_back(copied != nullptr ? *copied : DraftConfig());
    return eval::scalar(expr::integer(std::ssize(configs_) - 1), target.type);
  }

  std::optional<Value> call(const Call& call) override {
    if (!callsLibrary(call)) {
      return Library::call(call);
    }
    const Value receiver = call.receiver.value_or(Value());
    if (call.name == "Input" || call.name == "Output" || call.name == "Attr") {
      const bool onConfig = receiver.kind == eval::ValueKind::Scalar && receiver.term.asInteger();
      return declare(call, onConfig ? *receiver.term.asInteger() : 0);
    }
    if (call.name.starts_with("Proto")) {
      return readPrototype(call);
    }
    if (call.name == "AddConfig") {
      return addChip(call);
    }
    const bool onDraft = receiver.type == nullptr || eval::nameOf(receiver.type).starts_with("Op");
    if (DraftParameter* draft = onDraft ? parameterAt(receiver.term) : nullptr) {
      describe(call, *draft);
      return receiver;
    }
    if (DraftConfig* config = onDraft ? configOf(receiver.term) : nullptr) {
      if (argumentOf(call, 0).isWord() && argumentOf(call, 1).isWord()) {
        config->settings[argumentOf(call, 0).name()] = argumentOf(call, 1).name();
      }
      return receiver;
    }
    return Library::call(call);
  }

  void unread(const clang::Stmt* /*site*/, const std::string& /*what*/) override {
    interface_.complete = false;
  }

  std::int64_t unrollLimit(const clang::Stmt& /*loop*/) override { return kLongestList; }

  /// What follows a `throw` that seems to run is lost.
  void jumped(eval::Jump jump, const clang::Stmt* /*site*/) override {
    const bool stops = jump == eval::Jump::Trap && interpreter().pathCondition().isTrue();
    interface_.complete = interface_.complete && !stops;
  }

 private:
  SourceRange nameRange(const Call& call) const {
    const auto syntax = call.site != nullptr ? asCall(*call.site) : std::nullopt;
    return syntax ? program().unit().range({syntax->nameLocation, call.site->getEndLoc()})
                  : program().range(call.site);
  }

  DraftConfig* configOf(const Term& term) {
    const std::int64_t index = term.asInteger().value_or(-1);
    return index >= 0 && index < std::ssize(configs_) ? &configs_[index] : nullptr;
  }

  DraftParameter* parameterAt(const Term& term) {
    const auto pair = itemsOf(term);
    DraftConfig* config = pair && pair->size() == 2 ? configOf(pair->front()) : nullptr;
    const std::int64_t index = config != nullptr ? pair->back().asInteger().value_or(-1) : -1;
    return index >= 0 && index < std::ssize(config->parameters) ? &config->parameters[index]
                                                                : nullptr;
  }

  /// A call that may or may not run, or that names something unknown, leaves the list in doubt.
  bool isCertain(const Call& call) {
    const bool certain = argumentOf(call, 0).isWord() && interpreter().pathCondition().isTrue();
    interface_.complete = interface_.complete && certain;
    return argumentOf(call, 0).isWord();
  }

  Value declare(const Call& call, std::int64_t configIndex) {
    DraftConfig* config = configOf(expr::integer(configIndex));
    if (!isCertain(call) || config == nullptr) {
      return {};
    }
    const auto direction = call.name.ends_with("Input")    ? graph::Direction::Input
                           : call.name.ends_with("Output") ? graph::Direction::Output
                                                           : graph::Direction::Attribute;
    const std::string name = argumentOf(call, 0).name();
    auto& drafts = config->parameters;
    auto found = std::ranges::find_if(drafts, [&](const DraftParameter& draft) {
      return draft.parameter.name == name && draft.parameter.direction == direction;
    });
    if (found == drafts.end()) {
      found = drafts.insert(found, {.parameter = {.name = name,
                                                  .range = nameRange(call),
                                                  .direction = direction,
                                                  .presence = graph::Presence::Required}});
    }
    return eval::scalar(
        listOf({expr::integer(configIndex), expr::integer(found - drafts.begin())}));
  }

  void describe(const Call& call, DraftParameter& draft) {
    constexpr std::array<std::string_view, 8> kAttributeTypes{
        "Bool", "Int", "Float", "String", "ListBool", "ListInt", "ListFloat", "ListListInt"};
    graph::Parameter& parameter = draft.parameter;
    const Term first = call.arguments.empty() ? Term() : flatten(call.arguments[0]);
    if (call.name == "ParamType" || call.name == "AttrType") {
      parameter.presence = presenceOf(first);
    } else if (call.name == "DataType" || call.name == "DataTypeList") {
      readDtypes(first, parameter);
      parameter.dtypesRange = nameRange(call);
      draft.combinesDtypes = call.name == "DataTypeList";
    } else if (call.name == "Format" || call.name == "FormatList") {
      if (!readWords(first, "FORMAT_", parameter.formats)) {
        parameter.formats.clear();
      }
      parameter.formatsRange = nameRange(call);
      draft.combinesFormats = call.name == "FormatList";
    } else if (call.name == "Follow" && first.isWord()) {
      const Term part = call.arguments.size() > 1 ? argumentOf(call, 1) : expr::word("ALL");
      draft.follows = first.name();
      draft.followsDtypes = part == expr::word("ALL") || part == expr::word("DTYPE");
      draft.followsFormats = part == expr::word("ALL") || part == expr::word("FORMAT");
      if (draft.followsDtypes) {
        parameter.dtypesRange = nameRange(call);
      }
    } else if (contains(kAttributeTypes, std::string_view(call.name))) {
      parameter.attributeType = call.name;
      parameter.defaultValue = first;
    }
  }

  Value addChip(const Call& call) {
    if (!isCertain(call)) {
      return {};
    }
    graph::ChipConfig chip{.chip = argumentOf(call, 0).name(), .range = nameRange(call)};
    if (DraftConfig* config = configOf(argumentOf(call, 1))) {
      chip.overrides = finishParameters(config->parameters);
      chip.kernelFile = config->settings["opFile.value"];
      chip.entryName = config->settings["opInterface.value"];
    } else if (call.arguments.size() > 1) {
      interface_.complete = false;
    }
    interface_.chips.push_back(std::move(chip));
    return {};
  }

  Value readPrototype(const Call& call) {
    if (call.name == "ProtoTypes") {
      for (DraftParameter& draft : configs_[0].parameters) {
        if (expr::word(draft.follows) != argumentOf(call, 0)) {
          continue;
        }
        readDtypes(flatten(call.arguments.back()), draft.parameter);
        draft.parameter.dtypesRange = nameRange(call);
        draft.follows.clear();
      }
    }
    DraftParameter* draft =
        call.arguments.size() == 3 ? parameterAt(declare(call, 0).term) : nullptr;
    if (draft == nullptr) {
      return {};
    }
    const Term type = flatten(call.arguments[2]);
    draft->parameter.presence = presenceOf(argumentOf(call, 1));
    if (call.name == "ProtoAttr") {
      draft->parameter.attributeType = type.name();
    } else if (type.isWord()) {
      draft->follows = type.name();
    } else {
      readDtypes(type, draft->parameter);
      draft->parameter.dtypesRange = draft->parameter.range;
    }
    return {};
  }

  graph::Interface interface_;
  std::vector<DraftConfig> configs_{1};
};

void addOpDef(const Program& program, const clang::CXXRecordDecl& record,
              graph::KernelGraph& graph) {
  InterfaceReader reader(program, {.name = nameOf(record), .range = program.range(record)});
  eval::Interpreter& interpreter = reader.interpreter();
  interpreter.create(interpreter.recordType(record), "definition",
                     {eval::scalar(expr::word(nameOf(record)))});
  graph::Interface interface = reader.finish();
  for (const clang::FunctionDecl* function : program.functions()) {
    if (function->getDeclContext() == &record && firstLostStatement(program, *function).known()) {
      interface.complete = false;
    }
  }
  interface.complete = interface.complete && !interface.parameters.empty();
  const bool dtypesRead = std::ranges::all_of(interface.parameters, &graph::Parameter::dtypesRead);
  if (!interface.complete || !dtypesRead) {
    graph.analysis.gaps.push_back(unreadOpDef(interface));
  }
  graph.interfaces.push_back(std::move(interface));
}

}  // namespace

void readInterfaces(const Program& program, graph::KernelGraph& graph) {
  for (const clang::CXXRecordDecl* record : program.records()) {
    const auto extendsIt = [&](const clang::CXXRecordDecl* other) {
      return derivesFrom(*other, nameOf(*record));
    };
    if (derivesFrom(*record, "OpDef") && program.isOwn(program.range(*record)) &&
        std::ranges::none_of(program.records(), extendsIt)) {
      addOpDef(program, *record, graph);
    }
  }
  for (const Registration& prototype : program.registrations("ascdrift_proto")) {
    if (!program.isOwn(prototype.range)) {
      continue;
    }
    InterfaceReader reader(program, {.source = graph::InterfaceSource::Proto,
                                     .name = prototype.operatorName,
                                     .range = prototype.range});
    reader.interpreter().evaluate(*llvm::cast<clang::Expr>(prototype.whole));
    graph::Interface interface = reader.finish();
    if (!interface.parameters.empty()) {
      graph.interfaces.push_back(std::move(interface));
    }
  }
}

}  // namespace ascdrift::extract::host
