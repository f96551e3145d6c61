#include "extract/build/cmake_script.h"

#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::extract::build {
namespace {

constexpr int kCommandBudget = 20000;
constexpr int kDeepestBlock = 32;

using Commands = std::span<const CmakeCommand>;

bool opensBlock(const CmakeCommand& command) {
  const std::string& name = command.name;
  return name == "if" || name == "foreach" || name == "while" || name == "function" ||
         name == "macro";
}

/// The index of the command that ends the block, or the arm of an `if`, begun at `start`.
std::size_t endOfArm(Commands commands, std::size_t start) {
  int depth = 0;
  for (std::size_t index = start + 1; index < commands.size(); ++index) {
    const std::string& name = commands[index].name;
    const bool closes = name.starts_with("end");
    if (depth == 0 && (closes || name == "else" || name == "elseif")) {
      return index;
    }
    depth += opensBlock(commands[index]) ? 1 : (closes ? -1 : 0);
  }
  return commands.size();
}

std::string joinedValues(std::span<const CmakeArgument> arguments) {
  std::vector<std::string> texts;
  for (const CmakeArgument& argument : arguments) {
    if (!argument.quoted && (argument.text == "CACHE" || argument.text == "PARENT_SCOPE")) {
      break;
    }
    texts.push_back(argument.text);
  }
  return join(texts, ";");
}

std::string markedPath(std::string_view path) {
  return std::string(kRootMark) + "/" + std::string(path);
}

class CmakeTracer {
 public:
  explicit CmakeTracer(const project::FileSource& files) : files_(files) {
    trace_.values.set("CMAKE_SOURCE_DIR", markedPath("."));
    trace_.values.set("PROJECT_SOURCE_DIR", markedPath("."));
  }

  void runFolder(const std::string& folder) {
    runFile(paths::join(folder, "CMakeLists.txt"), {.folder = folder});
  }

  CmakeTrace finish() { return std::move(trace_); }

 private:
  struct Place {
    std::string folder;
    std::string file;
    bool certain = true;
    int depth = 0;
  };

  void runFile(const std::string& path, Place place) {
    if (path.empty() || !visited_.insert(path).second) {
      return;
    }
    const auto text = files_.text(path);
    if (!text) {
      return;
    }
    place.file = path;
    run(parseCmake(path, *text), place);
  }

  void run(Commands commands, Place place) {
    if (++place.depth > kDeepestBlock) {
      return;
    }
    for (std::size_t index = 0; index < commands.size() && --budget_ > 0; ++index) {
      const CmakeCommand& command = commands[index];
      trace_.values.set("CMAKE_CURRENT_SOURCE_DIR", markedPath(place.folder));
      trace_.values.set("CMAKE_CURRENT_LIST_DIR", markedPath(paths::parent(place.file)));
      if (command.name == "if") {
        index = runBranches(commands, index, place);
      } else if (opensBlock(command)) {
        const std::size_t end = endOfArm(commands, index);
        const Commands body = commands.subspan(index + 1, end - index - 1);
        if (command.name == "foreach") {
          runLoop(command, body, place);
        }
        index = end;
      } else {
        runCommand({command.name, command.range, trace_.values.expand(command.arguments)}, place);
      }
    }
  }

  std::size_t runBranches(Commands commands, std::size_t index, Place place) {
    bool taken = false;
    while (index < commands.size() && !commands[index].name.starts_with("end")) {
      const CmakeCommand& head = commands[index];
      const std::size_t end = endOfArm(commands, index);
      const auto holds = head.name == "else" ? true : trace_.values.test(head.arguments);
      if (!taken && holds != false) {
        place.certain = place.certain && holds.has_value();
        taken = holds.has_value();
        run(commands.subspan(index + 1, end - index - 1), place);
      }
      index = end;
    }
    return index;
  }

  void runLoop(const CmakeCommand& head, Commands body, const Place& place) {
    const auto words = trace_.values.expand(head.arguments);
    if (words.size() < 2 || words[1].text == "RANGE") {
      return;
    }
    const bool namesLists = words.size() > 2 && words[1].text == "IN" && words[2].text == "LISTS";
    const std::size_t first = words[1].text == "IN" ? 3 : 1;
    for (std::size_t index = first; index < words.size() && budget_ > 0; ++index) {
      CmakeArgument word = words[index];
      if (namesLists) {
        word.text = "${" + word.text + "}";
      }
      for (const CmakeArgument& item : trace_.values.expand({word})) {
        trace_.values.set(words[0].text, item.text, item.range);
        run(body, place);
      }
    }
  }

  void runCommand(CmakeCommand command, const Place& place) {
    if (command.arguments.empty()) {
      return;
    }
    const std::string first = resolveCmakePath(command.arguments[0].text, place.folder);
    if (command.name == "project") {
      trace_.values.startProject();
      trace_.values.set("PROJECT_NAME", command.arguments[0].text);
      trace_.values.set("CMAKE_SOURCE_DIR", markedPath(place.folder));
      trace_.values.set("PROJECT_SOURCE_DIR", markedPath(place.folder));
    } else if (command.name == "include" && first.ends_with(".cmake")) {
      runFile(first, place);
    } else {
      assign(command, place);
      trace_.calls.push_back({std::move(command), place.folder, place.certain});
    }
  }

  void assign(const CmakeCommand& command, const Place& place) {
    const std::span<const CmakeArgument> words = command.arguments;
    CmakeValues& values = trace_.values;
    const std::string& name = words[0].text;
    if (command.name == "set") {
      const auto has = [&](std::string_view text) {
        return std::ranges::any_of(words, [&](const auto& word) { return word.text == text; });
      };
      const CmakeValues::Variable* old = values.find(name);
      if (old != nullptr && has("CACHE") && !has("FORCE") && !has("INTERNAL")) {
        return;
      }
      const std::string text = joinedValues(words.subspan(1));
      const bool disputed = !place.certain && old != nullptr && old->text != text;
      values.set(name, disputed ? std::string{kUnsetMark} : text, words.back().range);
    } else if (command.name == "option" && values.find(name) == nullptr) {
      values.set(name, words.size() > 2 ? words[2].text : "OFF", command.range);
    } else if (command.name == "list" && name == "APPEND" && words.size() > 2 && place.certain) {
      const CmakeValues::Variable* old = values.find(words[1].text);
      values.set(words[1].text,
                 (old != nullptr ? old->text + ";" : "") + joinedValues(words.subspan(2)));
    } else if (command.name == "get_filename_component" && words.size() > 2) {
      const bool parent = words[2].text == "DIRECTORY" || words[2].text == "PATH";
      const std::string path = resolveCmakePath(words[1].text, place.folder);
      if (!path.empty() && (parent || words[2].text == "ABSOLUTE")) {
        values.set(name, markedPath(parent ? paths::parent(path) : path));
      }
    }
  }

  const project::FileSource& files_;
  CmakeTrace trace_;
  std::set<std::string> visited_;
  int budget_ = kCommandBudget;
};

}  // namespace

CmakeTrace traceCmake(const std::vector<std::string>& folders, const project::FileSource& files) {
  CmakeTracer tracer(files);
  for (const std::string& folder : folders) {
    tracer.runFolder(folder);
  }
  return tracer.finish();
}

std::string resolveCmakePath(std::string_view argument, std::string_view folder) {
  const bool marked = argument.starts_with(kRootMark);
  if (hasUnsetPart(argument) || argument.empty() || (!marked && argument[0] == '/')) {
    return "";
  }
  std::string path = marked ? paths::normalize("." + std::string(argument.substr(kRootMark.size())))
                            : paths::join(folder, argument);
  return path.starts_with("..") ? "" : path;
}

}  // namespace ascdrift::extract::build
