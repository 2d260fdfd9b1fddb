// Writes a table as CSV. Text that a spreadsheet would evaluate, or that the importer would alter, is
// escaped: quoted, with a leading apostrophe. shell/import/exported-csv.ts reverses that.
#include "figures/markup.h"
#include "import/quantities.h"
#include "support/utf8.h"

namespace coppice {
namespace {

enum class FieldKind : std::uint8_t { Heading, Text, TextOrNumber };

bool requires_quotes(std::string_view text) {
  return text.find_first_of(",\"\r\n") != std::string_view::npos;
}

// Includes the full-width forms, which spreadsheets evaluate in East Asian locales.
bool has_formula_prefix(std::string_view text) {
  return std::u32string_view(U"=+-@＝＋－＠").contains(consume_character(text).code_point);
}

// Whether the importer's trimming or whitespace normalization would change `text`.
bool has_unstable_whitespace(std::string_view text) {
  for (bool is_first = true; !text.empty(); is_first = false) {
    const char32_t character = consume_character(text).code_point;
    if (std::u32string_view(U"\r\u00a0\u2009\u200b\u202f\ufeff").contains(character)) return true;
    const bool is_space = character <= U' ' || (character >= 0x2000 && character <= 0x200a) ||
                          std::u32string_view(U"\u1680\u2028\u2029\u205f\u3000").contains(character);
    if (is_space && (is_first || text.empty())) return true;
  }
  return false;
}

bool needs_escape(const std::string& text, FieldKind kind) {
  if (text.empty()) return false;
  if (const std::optional<double> number = parse_number(text))
    return kind != FieldKind::TextOrNumber || format_round_trip(*number) != text;
  // A heading with another separator could make the importer detect that separator.
  if (kind == FieldKind::Heading && (text.find_first_of("\t;|") != std::string::npos || text.contains("；")))
    return true;
  if (kind != FieldKind::TextOrNumber && (is_formatted_value(text) || is_infinity(text))) return true;
  return has_formula_prefix(text) || !is_text(text) || has_unstable_whitespace(text) ||
         (text.starts_with('\'') && (requires_quotes(text) || text.contains(';')));
}

const char* get_terminator(const TableModel& table, std::size_t column) {
  return column + 1 < table.columns.size() ? "," : "\r\n";
}

}  // namespace

std::string CsvWriter::format_text(const std::string& text, bool is_escaped) {
  has_escape_ |= is_escaped;
  has_signature_ |= is_escaped && !requires_quotes(text);
  if (!is_escaped && !requires_quotes(text) && !text.contains(';')) return text;
  std::string quoted = is_escaped ? "\"'" : "\"";
  for (const char character : text) quoted.append(character == '"' ? 2 : 1, character);
  return quoted + '"';
}

std::string CsvWriter::format_cell(const TableModel& table, std::size_t row, std::size_t column,
                                   Language language) {
  const double number = table.get_number ? table.get_number(row, column) : kMissing;
  if (std::isfinite(number)) return format_round_trip(number);
  const TableCell cell = table.get_cell(row, column);
  if (std::isfinite(cell.number)) return format_round_trip(cell.number);
  const std::string text = cell.text.translate(language);
  if (cell.has_no_value) return text == "?" ? text : "";
  return format_text(
      text,
      needs_escape(text, table.columns[column].is_categorical ? FieldKind::Text : FieldKind::TextOrNumber));
}

bool CsvWriter::write_rows(const TableModel& table, Language language, const Deadline& deadline) {
  constexpr std::size_t kRowsPerCheck = 64;
  constexpr double kMaxReservedBytes = 1e8;
  while (row_count_ < table.row_count) {
    for (std::size_t column = 0; column < table.columns.size(); ++column)
      body_.append(format_cell(table, row_count_, column, language)).append(get_terminator(table, column));
    // Copying a long text to grow it would take several frames.
    if (++row_count_ == kRowsPerCheck)
      body_.reserve(std::min(1.2 * body_.size() * table.row_count / kRowsPerCheck, kMaxReservedBytes));
    if (row_count_ % kRowsPerCheck == 0 && deadline.is_expired()) break;
  }
  return row_count_ == table.row_count;
}

std::string CsvWriter::finish(const TableModel& table, Language language) {
  for (const TableColumn& column : table.columns) {
    if (const std::string title = column.title.translate(language); needs_escape(title, FieldKind::Heading))
      format_text(title, true);
  }
  std::string header = "\uFEFF";
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    const std::string title = table.columns[column].title.translate(language);
    // The importer unescapes only a file that has the signature, so a heading supplies it if no cell does.
    const bool adds_signature = has_escape_ && !has_signature_ && !requires_quotes(title);
    header.append(format_text(title, adds_signature || needs_escape(title, FieldKind::Heading)))
        .append(get_terminator(table, column));
  }
  return std::move(body_.insert(0, header));
}

std::string format_table_csv(const TableModel& table, Language language) {
  CsvWriter writer;
  writer.write_rows(table, language, Deadline::make_unlimited());
  return writer.finish(table, language);
}

}  // namespace coppice
