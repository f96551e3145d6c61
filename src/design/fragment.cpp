#include "ascdrift/design/fragment.h"

#include <vector>

#include "design/code/fence.h"
#include "design/prose/prose.h"
#include "design/tables/table.h"

namespace ascdrift::design {

graph::SpecGraph readFragment(Fragment kind, std::string_view bytes) {
  const Source source("fragment", {.utf8 = validUtf8(bytes)});
  const project::Limits limits;
  Reading reading(source, Vocabulary::builtIn(), limits);
  Block block{.kind = BlockKind::Fence, .span = {0, source.text().size()}, .lines = source.lines()};
  if (kind == Fragment::Prose) {
    readProse(reading, {},
              reading.vocabulary().classify(lex(source, block.lines, Syntax::Markdown).tokens));
  } else if (kind == Fragment::HtmlTable) {
    readTable(reading, {}, htmlGrid(source, block.span));
  } else {
    block.language = kind == Fragment::Latex ? "latex" : kind == Fragment::Mermaid ? "mermaid" : "";
    readFence(reading, {}, block);
  }
  return {.claims = {reading.claims.begin(), reading.claims.end()},
          .setAside = reading.passagesSetAside,
          .faults = reading.faults,
          .unreadable = reading.errors};
}

}  // namespace ascdrift::design
