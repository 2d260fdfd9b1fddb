// Parses arbitrary bytes as a training table and a holdout table, and checks the invariants of Table. The
// first byte selects the options. A form feed ends the training file, and a file that contains @ is parsed
// as ARFF.
#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "data/table_serialization.h"
#include "fuzz/fuzz_targets.h"
#include "import/arff.h"
#include "import/read_table.h"
#include "support/numbers.h"

namespace coppice {
namespace {

// A stub for shell/import: semicolons separate cells, and a leading quote marks a quoted cell.
RawTable parse_raw_table(std::string_view text, std::string_view separator) {
  RawTable::Storage storage{.metadata = {.import_info = {.separator = std::string(separator)}}};
  std::uint32_t width = 0;
  while (!text.empty()) {
    std::string_view cell = text.substr(0, text.find_first_of(std::string_view(";\n\0", 3)));
    const bool ends_row = cell.size() + 1 >= text.size() || text[cell.size()] == '\n';
    text.remove_prefix(std::min(cell.size() + 1, text.size()));
    storage.quoted.push_back(cell.starts_with('"') ? 1 : 0);
    storage.text.append(cell.substr(storage.quoted.back())).push_back('\0');
    ++width;
    if (!ends_row) continue;
    storage.row_widths.push_back(std::exchange(width, 0));
    storage.line_numbers.push_back(storage.row_widths.size());
  }
  return RawTable(std::move(storage));
}

void check_column(const Column& column, std::size_t row_count) {
  require(!column.name.empty() && column.values.size() == row_count);
  require(std::ranges::adjacent_find(column.categories, std::not_fn(is_category_less)) ==
          column.categories.end());
  for (const double value : column.values) {
    if (is_missing(value)) continue;
    require(column.is_categorical() ? value >= 0 && value < column.categories.size() : std::isfinite(value));
  }
  const Result<Column> numeric = to_numeric(to_categorical(column));
  require(numeric || column.is_categorical());
  for (std::size_t row = 0; !column.is_categorical() && row < row_count; ++row)
    require(numeric->format_cell(row) == column.format_cell(row));
}

void check_table_result(const Result<Table>& table) {
  const std::string serialized = serialize_table(table);
  require(serialize_table(deserialize_table(serialized)) == serialized);
  if (!table) {
    require(!table.error().to_english().empty());
    return;
  }
  require(table->row_count > 0 && !table->columns.empty());
  std::set<std::string> names;
  for (const Column& column : table->columns) {
    require(names.insert(column.name).second);
    check_column(column, table->row_count);
  }
}

void read_files(unsigned option_bits, std::string_view files) {
  ImportOptions options;
  if ((option_bits & 1) != 0) options.has_header = (option_bits & 2) != 0;
  if ((option_bits & 4) != 0) options.missing_markers = {"-", "-999"};
  if ((option_bits & 8) != 0) options.decimal_comma = (option_bits & 16) != 0;
  constexpr std::string_view kSeparators[] = {";", ",", "|", " "};
  const auto parse_file = [&](std::string_view text) {
    return text.contains('@') ? parse_arff(text) : parse_raw_table(text, kSeparators[(option_bits >> 5) % 4]);
  };

  const std::string_view train_file = files.substr(0, files.find('\f'));
  const Result<Table> table = parse_file(train_file).and_then([&](const RawTable& raw_table) {
    return read_table(raw_table, options);
  });
  check_table_result(table);
  if (!table || train_file.size() == files.size()) return;
  check_table_result(parse_file(files.substr(train_file.size() + 1)).and_then([&](const RawTable& raw_table) {
    return read_holdout_table(raw_table, *table, (option_bits & 128) != 0 ? options : ImportOptions());
  }));
}

}  // namespace

void fuzz_table(std::string_view bytes) {
  if (!bytes.empty()) read_files(static_cast<unsigned char>(bytes[0]), bytes.substr(1));
}

}  // namespace coppice
