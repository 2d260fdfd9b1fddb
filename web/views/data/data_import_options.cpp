// The detected import options of a file. They can be overridden while the host still has the source file.
#include "support/strings.h"
#include "views/data/data_cards.h"
#include "widgets/scroll.h"

namespace coppice {
namespace {

void draw_import_controls(ViewContext& context, Form& form, const FailedImport& file,
                          std::optional<bool> has_header) {
  const ImportInfo& import_info = file.import_info;
  const auto reimport = [&](const char* option, const auto& value) {
    context.host.reimport_file(import_info.source, file.role, option, value);
  };
  const auto draw_choice = [&](const char* option, const LocalizedText& label,
                               std::span<const ImportChoice> choices, const std::string& value) {
    const auto make_options = [choices] {
      std::vector<MenuOption> all_options;
      all_options.reserve(choices.size());
      for (const ImportChoice& item : choices) all_options.push_back({item.label});
      return all_options;
    };
    const std::size_t current_index =
        std::ranges::find(choices, value, &ImportChoice::value) - choices.begin();
    if (const auto selected_index =
            form.draw_select_row({std::string("reading.") + option, label, get_choice_label(choices, value),
                                  make_options, current_index}))
      reimport(option, std::string(choices[*selected_index].value));
  };
  std::vector<ImportChoice> sheet_choices;
  sheet_choices.reserve(import_info.sheets.size());
  for (const std::string& sheet_name : import_info.sheets) sheet_choices.push_back({sheet_name, sheet_name});
  if (!sheet_choices.empty()) draw_choice("sheet", "reading.sheet"_t, sheet_choices, import_info.sheet);
  if (file.needs_other_sheet) return;
  if (!import_info.encoding.empty())
    draw_choice("encoding", "reading.encoding"_t, get_encoding_choices(), import_info.encoding);
  if (import_info.format == FileFormat::Delimited)
    draw_choice("separator", "reading.separator"_t, get_separator_choices(), import_info.separator);
  if (import_info.date_order)
    draw_choice("dateOrder", "reading.date_order"_t, get_date_order_choices(),
                std::string(kDateOrderNames[static_cast<std::size_t>(*import_info.date_order)]));
  if (import_info.format != FileFormat::Delimited && import_info.format != FileFormat::Workbook) return;
  if (has_header && form.draw_checkbox_row("reading.header", "reading.header"_t, {}, *has_header))
    reimport("header", !*has_header);
  if (import_info.format == FileFormat::Delimited &&
      form.draw_checkbox_row("reading.decimal", "reading.decimal_comma"_t, {}, import_info.decimal_comma))
    reimport("decimalComma", !import_info.decimal_comma);
  const auto missing_markers = form.draw_text_field_row(
      {"reading.missing", "reading.missing"_t,
       LocalizedText::join({import_info.missing_markers.begin(), import_info.missing_markers.end()}, ", "),
       "reading.only_empty"_t},
      "reading.missing.help"_t);
  if (missing_markers)
    reimport("missing", emscripten::val::array(split_string(*missing_markers, {",", "，"})));
  if (form.draw_checkbox_row("reading.transpose", "reading.transpose"_t, {}, import_info.is_transposed))
    reimport("transpose", !import_info.is_transposed);
}

}  // namespace

void draw_import_options(Card& card) {
  ViewContext& context = card.context;
  const std::string tab_id = context.view.get_tab("tables");
  TableRole role = tab_id == "test"         ? TableRole::Test
                   : tab_id == "validation" ? TableRole::Validation
                                            : TableRole::Main;
  if (get_file_name(context.document.data, role).empty()) role = TableRole::Main;
  const std::string name = get_file_name(context.document.data, role);
  const bool import_failed = context.app.get_workspace().failed_import.has_value();
  if (!import_failed && (name.empty() || context.document.tables.at(name)->import_info.source.file == 0))
    return card.draw_placeholder(name.empty() ? "reading.no_file"_t : "reading.file_not_kept"_t(name));
  const std::shared_ptr<const Table> table = import_failed ? nullptr : context.document.tables.at(name);
  const FailedImport file = context.app.get_workspace().failed_import
                                ? *context.app.get_workspace().failed_import
                                : FailedImport{name, role, table->import_info};
  draw_scroll_area(card.ui, card.id, card.body, [&](const Rect& rect) {
    Form form(card.ui, rect);
    const bool is_error = import_failed && !file.needs_other_sheet;
    form.draw_note("reading.file",
                   is_error        ? "reading.failed"_t(file.name)
                   : import_failed ? "reading.choose_sheet"_t(file.name)
                                   : "text.pair"_t(file.name, get_format_label(file.import_info.format)),
                   kCaptionStyle.with_color(is_error ? kErrorColor : kTextColor));
    draw_import_controls(context, form, file,
                         import_failed ? std::nullopt : std::optional(table->has_header));
    return form.get_height();
  });
}

}  // namespace coppice
