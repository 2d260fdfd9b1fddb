#include "data/import_options.h"

#include <algorithm>

namespace coppice {

void ImportInfo::save(ByteWriter& out) const {
  out(format, encoding, separator, sheets, sheet, decimal_comma, missing_markers, has_custom_markers,
      date_order, is_date_order_guessed, is_transposed);
}

ImportInfo ImportInfo::load(ByteReader& in) {
  ImportInfo import_info;
  in(import_info.format, import_info.encoding, import_info.separator, import_info.sheets, import_info.sheet,
     import_info.decimal_comma, import_info.missing_markers, import_info.has_custom_markers,
     import_info.date_order, import_info.is_date_order_guessed, import_info.is_transposed);
  return import_info;
}

std::span<const ImportChoice> get_encoding_choices() {
  static const ImportChoice choices[] = {
      {"utf-8", "UTF-8"},
      {"gb18030", "encoding.gb18030"_t},
      {"big5", "encoding.big5"_t},
      {"shift_jis", "encoding.shift_jis"_t},
      {"euc-kr", "encoding.euc_kr"_t},
      {"windows-1252", "encoding.windows_1252"_t},
      {"windows-1250", "encoding.windows_1250"_t},
      {"windows-1251", "encoding.windows_1251"_t},
      {"utf-16le", "UTF-16 LE"},
      {"utf-16be", "UTF-16 BE"},
  };
  return choices;
}

std::span<const ImportChoice> get_separator_choices() {
  static const ImportChoice choices[] = {
      {",", "separator.comma"_t},           {";", "separator.semicolon"_t}, {"\t", "separator.tab"_t},
      {" ", "separator.spaces"_t},          {"|", "separator.bar"_t},       {"，", "separator.wide_comma"_t},
      {"；", "separator.wide_semicolon"_t},
  };
  return choices;
}

std::span<const ImportChoice> get_date_order_choices() {
  static const ImportChoice choices[] = {{kDateOrderNames[0], "date_order.dmy"_t},
                                         {kDateOrderNames[1], "date_order.mdy"_t},
                                         {kDateOrderNames[2], "date_order.ymd"_t}};
  return choices;
}

std::optional<DateOrder> find_date_order(std::string_view name) {
  const auto index = std::ranges::find(kDateOrderNames, name) - kDateOrderNames.begin();
  return index < std::ssize(kDateOrderNames) ? std::optional(static_cast<DateOrder>(index)) : std::nullopt;
}

LocalizedText get_choice_label(std::span<const ImportChoice> choices, std::string_view value) {
  const auto found = std::ranges::find(choices, value, &ImportChoice::value);
  return found == choices.end() ? LocalizedText(value) : found->label;
}

LocalizedText get_format_label(FileFormat format) {
  if (format == FileFormat::Arff) return "ARFF";
  if (format == FileFormat::Orange) return "Orange";
  if (format == FileFormat::Json) return "JSON";
  return format == FileFormat::Workbook ? "format.workbook"_t : "format.text"_t;
}

}  // namespace coppice
