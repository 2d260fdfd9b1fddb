// A file's cells as untyped text, before header and type detection. Every file format is parsed into this.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "data/table.h"

namespace coppice {

// The role that a file gives a column. shell/import/grid.ts has the same values.
enum class DeclaredRole : std::uint8_t { Feature, Target, Ignored };

class RawTable {
 public:
  // The detected format, encoding and separator, and the notices about that detection.
  struct Metadata {
    ImportInfo import_info;
    std::vector<LocalizedText> notices;
  };

  struct Storage {
    std::string text;                         // all cells in row-major order, trimmed and NUL-terminated
    std::vector<std::uint8_t> quoted;         // per cell
    std::vector<std::uint32_t> row_widths;    // per row
    std::vector<std::uint32_t> line_numbers;  // per row: the 1-based file line on which it starts
    // Per column, if the format declares its columns; row 0 then holds the names. An unset type is inferred.
    std::vector<std::optional<ColumnType>> declared_types;
    std::vector<DeclaredRole> declared_roles;                   // empty, or indexed like `declared_types`
    std::vector<std::vector<std::string>> declared_categories;  // indexed like `declared_types`
    Metadata metadata;
  };

  // The `quoted` flag of a cell that a Coppice export escaped. It is text, even if it resembles a number or a
  // missing marker.
  static constexpr std::uint8_t kLiteralCell = 2;

  explicit RawTable(Storage storage);

  [[nodiscard]] std::size_t get_row_count() const { return storage_.row_widths.size(); }
  [[nodiscard]] std::size_t get_row_width(std::size_t row) const { return storage_.row_widths[row]; }
  [[nodiscard]] std::size_t get_line_number(std::size_t row) const { return storage_.line_numbers[row]; }
  [[nodiscard]] std::string_view get_separator() const { return storage_.metadata.import_info.separator; }
  [[nodiscard]] const Metadata& get_metadata() const { return storage_.metadata; }
  [[nodiscard]] const std::vector<std::optional<ColumnType>>& get_declared_types() const {
    return storage_.declared_types;
  }
  [[nodiscard]] DeclaredRole get_declared_role(std::size_t column) const {
    return column < storage_.declared_roles.size() ? storage_.declared_roles[column] : DeclaredRole::Feature;
  }

  [[nodiscard]] std::vector<std::string> get_declared_categories(std::size_t column) const {
    return column < storage_.declared_categories.size() ? storage_.declared_categories[column]
                                                        : std::vector<std::string>();
  }

  // Returns an empty string if `column` is past the end of the row.
  [[nodiscard]] std::string_view get_cell(std::size_t row, std::size_t column) const {
    if (column >= get_row_width(row)) return {};
    const std::size_t cell_index = row_offsets_[row] + column;
    return {storage_.text.data() + cell_offsets_[cell_index],
            cell_offsets_[cell_index + 1] - cell_offsets_[cell_index] - 1};
  }
  [[nodiscard]] bool is_quoted(std::size_t row, std::size_t column) const {
    return column < get_row_width(row) && storage_.quoted[row_offsets_[row] + column] != 0;
  }

  [[nodiscard]] bool is_literal(std::size_t row, std::size_t column) const {
    return column < get_row_width(row) && storage_.quoted[row_offsets_[row] + column] == kLiteralCell;
  }
  [[nodiscard]] bool has_literal_cells() const;

  [[nodiscard]] std::size_t count_non_empty_cells(std::size_t row) const;
  // The row width excluding trailing empty cells.
  [[nodiscard]] std::size_t get_trimmed_width(std::size_t row) const;
  [[nodiscard]] bool are_rows_equal(std::size_t a, std::size_t b) const;

 private:
  Storage storage_;
  std::vector<std::uint32_t> cell_offsets_;
  std::vector<std::uint32_t> row_offsets_;
};

// Parses the bundled CSV files: comma-separated, LF line endings, no quoting or padding.
RawTable parse_simple_csv(std::string_view csv);

}  // namespace coppice
