#include "import/missing_markers.h"

#include <algorithm>

#include "support/numbers.h"

namespace coppice {

MissingMarkers::MissingMarkers(std::optional<std::vector<std::string>> custom_markers)
    : custom_markers_(std::move(custom_markers)) {
  if (!custom_markers_) return;
  std::erase(*custom_markers_, "");
  for (const std::string& marker : *custom_markers_) {
    if (const auto number = parse_number(marker)) numeric_markers_.push_back(*number);
  }
}

bool MissingMarkers::is_custom_marker(std::string_view cell) const {
  if (custom_markers_ && std::ranges::contains(*custom_markers_, cell)) return true;
  return !numeric_markers_.empty() &&
         std::ranges::contains(numeric_markers_, parse_number(cell).value_or(kMissing));
}

}  // namespace coppice
