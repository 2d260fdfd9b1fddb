// The strings that denote a missing value: the defaults, or a custom list that replaces them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "import/cell_parsing.h"

namespace coppice {

class MissingMarkers {
 public:
  explicit MissingMarkers(std::optional<std::vector<std::string>> custom_markers);

  [[nodiscard]] const std::optional<std::vector<std::string>>& get_custom_markers() const {
    return custom_markers_;
  }
  // Whether `cell` is missing in a column of any type.
  [[nodiscard]] bool is_always_missing(std::string_view cell) const {
    return custom_markers_ ? cell.empty() || is_custom_marker(cell) : is_missing_marker(cell);
  }
  // Whether `cell` is missing in a numeric column but may be a category in a categorical one.
  [[nodiscard]] bool is_possibly_missing(std::string_view cell) const {
    return !custom_markers_ && is_na_token(cell);
  }
  [[nodiscard]] bool is_missing_number(std::string_view cell) const {
    return is_always_missing(cell) || is_possibly_missing(cell);
  }

 private:
  [[nodiscard]] bool is_custom_marker(std::string_view cell) const;

  std::optional<std::vector<std::string>> custom_markers_;
  std::vector<double> numeric_markers_;  // compared by value, so that -999 also matches -999.0
};

}  // namespace coppice
