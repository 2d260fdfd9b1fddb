#include "document/screen.h"

namespace coppice {

LocalizedText get_screen_title(Screen screen) {
  return std::array<LocalizedText,
                    kScreenNames.size()>{"screen.data"_t,    "screen.tree"_t,   "Bagging",
                                         "Boosting",         "screen.voting"_t, "screen.evaluate"_t,
                                         "screen.compare"_t, "screen.lessons"_t}[static_cast<std::size_t>(
      screen)];
}

}  // namespace coppice
