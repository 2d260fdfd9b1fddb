#include "import/table_metadata.h"

#include <algorithm>

#include "support/numbers.h"

namespace coppice {

Table make_table_metadata(const RawTable& raw_table, const RawTableLayout& layout,
                          const MissingMarkers& markers) {
  Table table{.row_count = layout.row_indices.size(),
              .has_header = layout.has_header,
              .notices = raw_table.get_metadata().notices,
              .import_info = raw_table.get_metadata().import_info};
  table.notices.insert(table.notices.end(), layout.notices.begin(), layout.notices.end());
  if (const auto& custom_markers = markers.get_custom_markers()) {
    table.import_info.missing_markers = *custom_markers;
    table.import_info.has_custom_markers = true;
  }
  return table;
}

void record_missing_markers(const RawColumn& raw_column, const Column& column, ImportInfo& import_info) {
  if (import_info.has_custom_markers) return;
  for (std::size_t row = 0; row < raw_column.size(); ++row) {
    if (!is_missing(column.values[row])) continue;
    const std::string_view cell = raw_column.get_cell(row);
    if (!cell.empty() && !std::ranges::contains(import_info.missing_markers, cell))
      import_info.missing_markers.emplace_back(cell);
  }
}

}  // namespace coppice
