#include "figures/markup.h"

namespace coppice {

std::string escape_markup(std::string_view text) {
  std::string escaped;
  for (const char character : text) {
    if (std::string_view("&<>\"'").contains(character)) {
      escaped += "&#" + std::to_string(character) + ";";
    } else {
      // XML cannot represent most control characters.
      escaped += static_cast<unsigned char>(character) < ' ' ? ' ' : character;
    }
  }
  return escaped;
}

std::string format_text_html(const LocalizedText& text, Language language) {
  std::string html;
  for (const TextRun& run : text.translate_to_runs(language))
    html += run.emphasis ? "<b>" + escape_markup(run.text) + "</b>" : escape_markup(run.text);
  return html;
}

std::string format_table_html(const TableModel& table, Language language, std::size_t max_rows) {
  const auto format_open_tag = [&](const char* tag, std::size_t column) {
    return std::string("<") + tag + (table.columns[column].align == Align::Right ? " class=n>" : ">");
  };
  std::string html = "<table><thead><tr>";
  for (std::size_t column = 0; column < table.columns.size(); ++column)
    html += format_open_tag("th", column) + format_text_html(table.columns[column].title, language);
  html += "<tbody>";
  for (std::size_t row = 0; row < std::min(table.row_count, max_rows); ++row) {
    html += "\n<tr>";
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
      const TableCell cell = table.get_cell(row, column);
      html += format_open_tag("td", column) + (cell.is_bold
                                                   ? "<b>" + format_text_html(cell.text, language) + "</b>"
                                                   : format_text_html(cell.text, language));
    }
  }
  html += "</table>\n";
  return table.row_count > max_rows
             ? html + "<p class=aside>" +
                   format_text_html("export.more_rows"_t(table.row_count - max_rows), language) + "</p>\n"
             : html;
}

float ApproximateTextLayout::get_advance(char32_t character, const TextStyle& style) const {
  constexpr char32_t kFirstFullWidth = 0x2190;
  const bool is_narrow = std::u32string_view(U" .,:;'!|()ijlftr").contains(character);
  const bool is_wide =
      (character >= U'A' && character <= U'Z') || character == U'm' || character == U'w' || character == U'%';
  return style.size * (character >= kFirstFullWidth ? 1
                                                    : (is_narrow ? 0.33F
                                                       : is_wide ? 0.76F
                                                                 : 0.57F) *
                                                          (style.bold ? 1.06F : 1));
}

}  // namespace coppice
