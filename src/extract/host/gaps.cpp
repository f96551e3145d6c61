#include "extract/host/gaps.h"

#include <clang/AST/ASTContext.h>
#include <clang/Basic/SourceManager.h>

#include <utility>

namespace ascdrift::extract::host {
namespace {

bool spans(const clang::SourceManager& sources, clang::SourceRange range,
           clang::SourceLocation location) {
  if (range.isInvalid()) {
    return false;
  }
  const clang::CharSourceRange written = sources.getExpansionRange(range);
  return written.getBegin() <= location && location <= written.getEnd();
}

}  // namespace

SourceRange firstLostStatement(const Program& program, const clang::FunctionDecl& function) {
  const clang::SourceManager& sources = function.getASTContext().getSourceManager();
  const clang::Stmt* body = function.getBody();
  for (const frontend::ParseError& error : program.unit().errors()) {
    const clang::SourceLocation place = sources.getExpansionLoc(error.location);
    if (body == nullptr || !spans(sources, body->getSourceRange(), place)) {
      continue;
    }
    const clang::Stmt* innermost = nullptr;
    walk(body, [&](const clang::Stmt& statement) {
      if (!spans(sources, statement.getSourceRange(), place)) {
        return false;
      }
      innermost = &statement;
      // A lambda is looked at when it is run.
      return !llvm::isa<clang::LambdaExpr>(statement);
    });
    // An error that lies between the statements of a block left none behind.
    if (llvm::isa<clang::CompoundStmt>(innermost) && !innermost->getBeginLoc().isMacroID()) {
      return program.unit().range(place);
    }
  }
  return {};
}

graph::Gap unreadOpDef(const graph::Interface& interface) {
  return {.area = graph::GapArea::Interface,
          .kind = "unread-opdef",
          .reason = bilingual("Part of the OpDef `{}` could not be worked out.",
                              "算子原型 `{}` 有部分内容无法求值。", interface.name),
          .range = interface.range};
}

graph::Gap missingTiling(const graph::Interface& interface) {
  return {
      .area = graph::GapArea::Tiling,
      .kind = "no-tiling",
      .reason = bilingual("No tiling function is registered for `{}` in the files that were read.",
                          "已读取的文件中没有为 `{}` 注册 Tiling 函数。", interface.name),
      .range = interface.range};
}

graph::Gap unfinishedTiling(const std::string& function, const SourceRange& range) {
  return {.area = graph::GapArea::Tiling,
          .kind = "unfinished-tiling",
          .reason = bilingual("`{}` could not be followed to where it sets the number of cores.",
                              "无法跟踪 `{}` 直到它设置核数之处。", function),
          .range = range,
          .function = function};
}

graph::Gap missedLaunch(const SourceRange& range) {
  return {.area = graph::GapArea::Tiling,
          .kind = "no-launch",
          .reason = {"This file launches a kernel, but no host code could be followed to a launch.",
                     "该文件会启动核函数，但无法从任何 Host 代码跟踪到启动处。"},
          .range = range};
}

graph::Gap unreadHostCode(const std::string& function, const SourceRange& range) {
  return {.area = graph::GapArea::Tiling,
          .kind = "unread-host-code",
          .reason = bilingual("Part of the host function `{}` could not be followed.",
                              "Host 函数 `{}` 有部分代码无法跟踪。", function),
          .range = range,
          .function = function};
}

graph::Gap undefinedCallee(const std::string& callee, const SourceRange& range) {
  return {.area = graph::GapArea::Tiling,
          .kind = "undefined-callee",
          .reason = bilingual("The tiling calls `{}`, whose definition was not found.",
                              "Tiling 调用了 `{}`，但未找到其定义。", callee),
          .remedy = {"If the repository defines it, choose a `--root` that holds the definition.",
                     "若仓库中有其定义，请将 `--root` 设为包含该定义的目录。"},
          .range = range,
          .function = callee};
}

}  // namespace ascdrift::extract::host
