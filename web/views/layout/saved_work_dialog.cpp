#include "views/layout/saved_work_dialog.h"

#include "views/layout/share_dialog.h"
#include "widgets/dialog.h"

namespace coppice {
namespace {

constexpr std::size_t kEntriesPerPage = 7;

struct SavedWorkState {
  std::string query;
  std::size_t page_index = 0;
  std::string entry_to_delete;  // the ID of the entry whose deletion awaits confirmation
  bool is_confirming_delete_all = false;
};

LocalizedText format_save_failure(const std::string& failure) {
  if (failure == "full") return "unsaved.full"_t;
  if (failure == "denied") return "unsaved.denied"_t;
  if (failure == "blocked") return "unsaved.blocked"_t;
  if (failure == "outdated") return "unsaved.outdated"_t;
  if (failure == "deleted") return "unsaved.deleted"_t;
  return failure == "disabled" ? "unsaved.disabled"_t : "unsaved.failed"_t;
}

void draw_autosave_row(ViewContext& context, Form& form, SavedWorkState& state, std::size_t index) {
  Ui& ui = context.ui;
  const Host::AutosaveEntry entry = context.host.get_autosave(state.query, index);
  const std::string id = "recent." + std::to_string(index);
  Rect row_rect = form.allocate_row(kControlHeight, 6);
  const bool is_confirming = state.entry_to_delete == entry.id;
  if (draw_button_at_right(ui, row_rect,
                           is_confirming ? ButtonProps{id + ".delete", "recent.keep"_t}
                                         : ButtonProps{id + ".delete", "recent.delete_entry"_t(entry.title),
                                                       ButtonProps::Kind::Flat, Icon::Close, true}))
    state.entry_to_delete = is_confirming ? "" : entry.id;
  if (is_confirming &&
      draw_button_at_right(ui, row_rect, {id + ".confirm", "recent.delete"_t, ButtonProps::Kind::Primary}))
    context.host.delete_autosave(std::exchange(state.entry_to_delete, {}));
  const LocalizedText label = LocalizedText::join({entry.title, entry.saved_at}, " · ");
  if (draw_button(ui, row_rect, {id, entry.is_pending ? "recent.pending"_t(label) : label})) {
    context.host.open_autosave(entry.id);
    Ui::close_popup();
  }
}

void draw_autosave_list(ViewContext& context, Form& form, SavedWorkState& state) {
  Ui& ui = context.ui;
  if (context.host.count_autosaves("") > kEntriesPerPage || !state.query.empty()) {
    if (const auto query = form.draw_text_field_row({"recent.search", "recent.search"_t, state.query}))
      state = {.query = *query};
  }
  const std::size_t entry_count = context.host.count_autosaves(state.query);
  const std::size_t last_page_index = (std::max<std::size_t>(entry_count, 1) - 1) / kEntriesPerPage;
  state.page_index = std::min(state.page_index, last_page_index);
  const std::size_t first_index = state.page_index * kEntriesPerPage;
  const std::size_t end_index = std::min(first_index + kEntriesPerPage, entry_count);
  for (std::size_t index = first_index; index < end_index; ++index)
    draw_autosave_row(context, form, state, index);
  if (entry_count == 0 && !state.query.empty()) form.draw_note("recent.no_match", "recent.no_match"_t);
  if (last_page_index == 0) return;

  Rect row_rect = form.allocate_row(kControlHeight);
  if (draw_button_at_left(ui, row_rect,
                          {"recent.newer", "recent.newer"_t, ButtonProps::Kind::Outlined, Icon::Left, true,
                           first_index == 0}))
    --state.page_index;
  if (draw_button_at_right(ui, row_rect,
                           {"recent.older", "recent.older"_t, ButtonProps::Kind::Outlined, Icon::Right, true,
                            end_index == entry_count}))
    ++state.page_index;
  const LocalizedText range = "recent.range"_t(first_index + 1, end_index, entry_count);
  ui.draw_label(row_rect, range, kCaptionStyle, Align::Center);
  ui.add_accessibility_node(row_rect, {.id = "recent.range", .role = Role::Text, .label = range});
}

void draw_delete_all(ViewContext& context, Form& form, SavedWorkState& state) {
  const bool is_confirming = state.is_confirming_delete_all;
  Rect row_rect = form.allocate_row(kControlHeight);
  state.is_confirming_delete_all ^= draw_button_at_left(
      context.ui, row_rect, {"recent.delete_all", is_confirming ? "recent.keep"_t : "recent.delete_all"_t});
  if (!is_confirming) return;
  if (draw_button_at_right(
          context.ui, row_rect,
          {"recent.delete_all.confirm", "recent.delete_all"_t, ButtonProps::Kind::Primary})) {
    context.host.delete_all_autosaves();
    state = {};
  }
  form.draw_note("recent.delete_all.warning", "recent.delete_all.warning"_t,
                 kCaptionStyle.with_color(kErrorColor));
}

void draw_saved_work(ViewContext& context, Form& form) {
  auto& state = context.ui.get_widget_state<SavedWorkState>("recent");
  const bool is_disabled = context.host.get_save_failure() == "disabled";
  const bool has_entries = context.host.count_autosaves("") > 0;
  form.draw_note("recent.about", is_disabled   ? "recent.disabled"_t
                                 : has_entries ? "recent.about"_t
                                               : "recent.none"_t);
  draw_autosave_list(context, form, state);
  if (has_entries) draw_delete_all(context, form, state);
  if (form.draw_checkbox_row("recent.store_nothing", "recent.store_nothing"_t, "recent.store_nothing.help"_t,
                             is_disabled))
    context.host.set_autosave_enabled(is_disabled);
  if (is_disabled || !has_entries || !context.host.can_request_persistence()) return;
  form.draw_note("recent.eviction", "recent.eviction"_t);
  Rect row_rect = form.allocate_row(kControlHeight);
  if (draw_button_at_left(context.ui, row_rect, {"recent.persist", "recent.persist"_t}))
    context.host.request_persistence();
}

}  // namespace

void open_saved_work_dialog(ViewContext& context) {
  context.ui.get_widget_state<SavedWorkState>("recent") = {};
  context.host.refresh_autosaves();
  Ui::open_popup("recent");
}

void draw_unsaved_mark(ViewContext& context, Rect& available_rect) {
  constexpr float kPadding = 5;
  const std::string failure = context.host.get_save_failure();
  if (failure.empty()) return;
  Ui& ui = context.ui;
  const TextStyle style{13, kErrorColor};
  const LocalizedText text = "unsaved.mark"_t(format_save_failure(failure));
  const ButtonProps save_button{"unsaved.save", "page.save_project"_t, ButtonProps::Kind::Outlined,
                                Icon::Download, ui.is_narrow()};
  const ButtonProps free_button{"unsaved.free", "unsaved.free_space"_t};
  const bool is_full = failure == "full";
  const float text_width = available_rect.get_width() - 40 - save_button.measure_width(ui) -
                           (is_full ? free_button.measure_width(ui) + 8 : 0);
  const float text_height = ui.measure_text_height(text, style, text_width);

  Rect strip_rect = available_rect.take_top(std::max<float>(text_height, kControlHeight) + 2 * kPadding + 1);
  ui.paint(RectShape{strip_rect, kSurfaceColor});
  ui.paint(RectShape{strip_rect.take_bottom(1), kErrorColor});
  Rect row_rect = strip_rect.inset(12, 0).with_height(kControlHeight);
  ui.draw_paragraph("unsaved", Rect(row_rect).take_left(text_width).with_height(text_height), text, style,
                    Role::Status);
  if (draw_button_at_right(ui, row_rect, save_button)) save_project(context);
  if (is_full && draw_button_at_right(ui, row_rect, free_button)) open_saved_work_dialog(context);
}

void draw_saved_work_dialog(ViewContext& context) {
  draw_dialog(context.ui, "recent", "page.recent"_t, [&](Form& form) { draw_saved_work(context, form); });
}

}  // namespace coppice
