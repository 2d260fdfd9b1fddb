// The preview of a newly opened table, which asks for its target.
#include "support/text_lists.h"
#include "views/data/data_cards.h"
#include "widgets/dialog.h"

namespace coppice {
namespace {

constexpr std::size_t kMaxListedNames = 8;
constexpr std::size_t kPreviewedRowCount = 4;

void draw_column_groups(ViewContext& context, Form& form) {
  const Schema& schema = context.get_schema();
  const TextStyle style = kCaptionStyle.with_color(kTextColor);
  form.draw_note(
      "preview.task",
      schema.is_regression()
          ? "preview.regression"_t
          : "preview.classification"_t(
                schema.classes.size(),
                format_truncated_list({schema.classes.begin(), schema.classes.end()}, kMaxListedNames)),
      style);
  std::array<std::vector<LocalizedText>, 3> groups;
  for (const Column& column : context.get_table()->columns) {
    const auto feature = std::ranges::find(schema.features, column.name, &Feature::name);
    if (column.name != schema.target)
      groups[feature == schema.features.end() ? 2 : feature->categorical ? 1 : 0].emplace_back(column.name);
  }
  const std::array labels{"preview.numeric"_t, "preview.categorical"_t, "preview.left_out"_t};
  for (std::size_t index = 0; index < groups.size(); ++index) {
    if (!groups[index].empty())
      form.draw_note("preview.columns." + std::to_string(index),
                     labels[index](format_truncated_list(groups[index], kMaxListedNames)), style);
  }
}

void draw_preview_form(ViewContext& context, Form& form) {
  Ui& ui = context.ui;
  const Table& table = *context.get_table();
  Rect row_rect = form.allocate_row(kControlHeight);
  // This button comes first, so that it gets the keyboard focus.
  if (draw_button_at_right(ui, row_rect,
                           {"preview.accept", "preview.accept"_t, ButtonProps::Kind::Primary}) ||
      ui.consume_key("Enter"))
    Ui::close_popup();
  const std::string target = context.get_target_name();
  const auto make_options = [&] {
    std::vector<MenuOption> options;
    options.reserve(table.columns.size());
    for (const Column& column : table.columns) options.push_back({column.name});
    return options;
  };
  if (const auto index = draw_select(
          ui, row_rect, {"preview.target", "data.target"_t, target, make_options, table.find_column(target)}))
    context.emit(SetTarget{table.columns[*index].name});

  const LoadedData& data = context.app.get_loaded_data();
  data.is_valid() ? draw_column_groups(context, form)
                  : form.draw_note("preview.error", data.error, kCaptionStyle.with_color(kErrorColor));
  form.draw_note("preview.size",
                 "preview.size"_t(context.document.data.file, table.row_count, table.columns.size()),
                 kTickStyle);
  TableModel first_rows = make_data_table_model(table, false);
  first_rows.row_count = std::min(first_rows.row_count, kPreviewedRowCount);
  draw_table_view(ui, "preview.table", form.allocate_row(compute_table_height(first_rows) + 14), first_rows);
  std::size_t notice_index = 0;
  for (const LocalizedText& notice : data.is_valid() ? data.prepared->notices : table.notices)
    form.draw_note("preview.notice." + std::to_string(notice_index++), notice, kTickStyle);
}

}  // namespace

void draw_table_preview(ViewContext& context) {
  const std::string& name = context.app.get_workspace().previewed_table;
  bool& was_opened = context.ui.get_widget_state<bool>("preview");
  if (name.empty()) was_opened = false;
  if (name.empty()) return;
  if (!std::exchange(was_opened, true)) Ui::open_popup("preview");
  draw_dialog(context.ui, "preview", "preview.question"_t, [&](Form& form) {
    name == context.document.data.file ? draw_preview_form(context, form) : Ui::close_popup();
  });
  if (!Ui::is_popup_open("preview")) context.emit(AcceptPreview{});
}

}  // namespace coppice
