// Detects which rows of a RawTable hold data, and names the columns.
#pragma once

#include <string>
#include <vector>

#include "data/table_limits.h"
#include "import/header.h"
#include "import/raw_table.h"
#include "support/result.h"

namespace coppice {

struct LayoutField {
  std::size_t position = 0;
  std::string heading;    // as in the file, so it may be empty or repeated
  std::string name;       // unique and never empty
  bool is_empty = false;  // no row has a value
  std::optional<ColumnType> declared_type;
  bool has_literal_cells = false;

  // Whether the field is categorical even if every cell parses as a number.
  [[nodiscard]] bool is_always_categorical() const {
    return declared_type == ColumnType::Categorical || has_literal_cells;
  }

  // An unnamed, empty field, from a trailing separator or a spacer column.
  [[nodiscard]] bool is_padding() const { return heading.empty() && is_empty; }
};

struct RawTableLayout {
  std::vector<std::size_t> row_indices;  // the data rows, as indices into the RawTable
  std::vector<LayoutField> fields;
  bool has_header = false;
  std::vector<LocalizedText> notices;
};

Result<RawTableLayout> detect_layout(const RawTable& raw_table, const HeaderHint& hint);

// V1, V2 and so on, as in R. Column names are saved in experiments, so they are not localized.
std::string make_positional_name(std::size_t position);

}  // namespace coppice
