#pragma once

#include <array>
#include <utility>
#include "support/localized_text.h"

namespace coppice {

enum class Screen : std::uint8_t { Data, Tree, Bagging, Boosting, Voting, Evaluate, Compare, Lessons };
inline constexpr std::array<std::string_view, 8> kScreenNames{"data",   "tree",     "bagging", "boosting",
                                                              "voting", "evaluate", "compare", "lessons"};

inline std::string_view get_screen_name(Screen screen) {
  return kScreenNames[static_cast<std::size_t>(screen)];
}
LocalizedText get_screen_title(Screen screen);

// Returns whether `rows[i].screen` is screen i, for every screen.
constexpr bool has_row_per_screen(const auto& rows) {
  std::size_t index = 0;
  for (const auto& row : rows) {
    if (std::to_underlying(row.screen) != index++) return false;
  }
  return index == kScreenNames.size();
}

}  // namespace coppice
