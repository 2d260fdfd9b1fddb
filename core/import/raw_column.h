#pragma once

#include "import/layout.h"
#include "import/missing_markers.h"

namespace coppice {

// A non-owning view of one field's cells. `row` indexes the layout's data rows, not the RawTable.
class RawColumn {
 public:
  RawColumn(const RawTable& raw_table, const RawTableLayout& layout, const LayoutField& field,
            const MissingMarkers& markers)
      : raw_table_(&raw_table), row_indices_(layout.row_indices), field_(&field), markers_(&markers) {}

  [[nodiscard]] const LayoutField& get_field() const { return *field_; }
  [[nodiscard]] const MissingMarkers& get_markers() const { return *markers_; }
  [[nodiscard]] std::size_t size() const { return row_indices_.size(); }
  [[nodiscard]] std::string_view get_cell(std::size_t row) const {
    return raw_table_->get_cell(row_indices_[row], field_->position);
  }
  [[nodiscard]] bool is_quoted(std::size_t row) const {
    return raw_table_->is_quoted(row_indices_[row], field_->position);
  }
  [[nodiscard]] bool is_literal(std::size_t row) const {
    return raw_table_->is_literal(row_indices_[row], field_->position);
  }
  [[nodiscard]] std::size_t get_line_number(std::size_t row) const {
    return raw_table_->get_line_number(row_indices_[row]);
  }

  // Returns the first row that satisfies `predicate`.
  template <class Predicate>
  [[nodiscard]] std::optional<std::size_t> find_row(const Predicate& predicate) const {
    for (std::size_t row = 0; row < size(); ++row) {
      if (predicate(row)) return row;
    }
    return std::nullopt;
  }

 private:
  const RawTable* raw_table_;
  RowIndices row_indices_;
  const LayoutField* field_;
  const MissingMarkers* markers_;
};

}  // namespace coppice
