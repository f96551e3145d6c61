#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ascdrift/support/yaml.h"
#include "design/scope/reading.h"

namespace ascdrift::design {

/// The nodes of a YAML design with their places. Each fault refuses the document, and gives an
/// empty value so that the reader can go on.
class YamlText {
 public:
  using Entry = std::pair<YAML::Node, YAML::Node>;

  YamlText(Reading& reading, std::span<const Span> lines);

  const YAML::Node& root() const { return root_; }
  Span spanOf(const YAML::Node& node) const;
  /// From the first item of a list to its last.
  Span spanOfItems(const YAML::Node& node) const;
  /// The lines of a scalar, which may be a `|` block.
  std::vector<Span> linesOf(const YAML::Node& node) const;
  void refuse(const YAML::Node& node, Text cause);

  /// The entries of a map, whose keys must be among `keys` if any are given.
  std::vector<Entry> entries(const YAML::Node& node, const std::vector<std::string>& keys = {});
  /// The items of a list, or the node alone; none if it is absent.
  static std::vector<YAML::Node> items(const YAML::Node& node);
  std::string text(const YAML::Node& node);
  std::string choice(const YAML::Node& node, const std::vector<std::string>& choices);
  /// The value of a word that the vocabulary knows as a dtype, a chip or the like.
  std::string thing(const YAML::Node& node, Cue cue, const Text& what);
  std::vector<Token> tokens(const YAML::Node& node);
  /// Unknown if the node is absent.
  expr::Term formula(const YAML::Node& node);

 private:
  Reading& reading_;
  std::span<const Span> lines_;
  std::uint32_t firstLine_ = 1;
  YAML::Node root_;
};

}  // namespace ascdrift::design
