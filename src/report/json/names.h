#pragma once

#include <array>

namespace ascdrift::report {

inline constexpr int kReportSchema = 1;

// Indexed by the enumerators.
inline constexpr std::array kStatusNames = {"complete", "partial", "failed"};
inline constexpr std::array kAreaNames = {"kernel", "tiling", "interface", "everything"};
inline constexpr std::array kStateNames = {"", "new", "open"};
inline constexpr std::array kSideNames = {"unknown", "document", "code", "both"};

}  // namespace ascdrift::report
