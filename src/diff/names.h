#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Documents say `expandedXOut` or `tileLen` where code says `expanded_x` or `tileLen_`.
namespace ascdrift::diff {

/// Later is closer.
enum class NameMatch : std::uint8_t {
  None,
  Loose,     ///< But for abbreviations, and affixes such as `Gm`, `Out` and `Optional`.
  Spelling,  ///< But for case and underscores.
  Exact,
};

/// In lower case: "tileLen_" gives "tile" and "len"; "L1Size2" gives "l1" and "size2".
std::vector<std::string> wordsOf(std::string_view name);
/// Equal for names that differ only in case and underscores.
std::string nameKey(std::string_view name);

NameMatch matchNames(std::string_view left, std::string_view right);
/// `Spelling` or closer.
bool sameName(std::string_view left, std::string_view right);

/// The index of the closest candidate; none if two different ones match only loosely.
std::optional<std::size_t> findName(std::string_view name,
                                    const std::vector<std::string>& candidates);

/// The candidate that a name which is gone has most likely become, or "". Pass only names that the
/// document does not use.
std::string likelyNewName(std::string_view name, const std::vector<std::string>& candidates);

}  // namespace ascdrift::diff
