#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Which RoundModes a Cast may use. Dtypes and chips are the catalogue's names.
namespace ascdrift::catalog {

/// "CAST_RINT"
bool isRoundMode(std::string_view name);

/// None if the catalogue does not know that pair on that chip.
std::vector<std::string> legalRoundModes(std::string_view from, std::string_view to,
                                         std::string_view chip);

/// Whether every value of `from` is a value of `to`.
bool isExactCast(std::string_view from, std::string_view to);

/// Whether the two modes give the same results: CAST_NONE rounds as CAST_RINT where it is legal.
bool roundAlike(std::string_view left, std::string_view right, std::string_view from,
                std::string_view to);

}  // namespace ascdrift::catalog
