#include "views/layout/share_dialog.h"

#include "document/project.h"
#include "experiment/used_columns.h"
#include "features/common/share_summary.h"
#include "support/text_lists.h"
#include "views/lessons/control_choices.h"
#include "widgets/dialog.h"

namespace coppice {
namespace {

// Chat apps and some browsers truncate longer URLs.
constexpr std::size_t kMaxSafeUrlLength = 2000;

struct SharedLink {
  AssignmentConfig assignment;
  bool includes_unused_columns = false;
  std::string url;  // empty if the data is too large for any link
  std::shared_ptr<const Raster> qr_code;
  LocalizedText columns_note;
  bool has_unused_columns = false;
  LocalizedText model_name;
  bool is_copied = false;
  bool copy_failed = false;
  StepLayout embedded_layout;
  std::string embedded_url;
};

// What decides the dialog's rows. Pressing a control commits any typed text, so this waits for the release;
// otherwise the control would move from under the pointer.
struct ShareLayout {
  bool has_draft = false;
  bool is_too_long = false;
};

struct SharedScores {
  bool is_requested = false;
  std::optional<std::string> text;
};

ShareLayout get_layout(const SharedLink& link) {
  return {link.assignment != AssignmentConfig(), link.url.empty() || link.url.size() > kMaxSafeUrlLength};
}

ProjectPurpose get_purpose(bool includes_unused_columns) {
  return includes_unused_columns ? ProjectPurpose::SharingAllColumns : ProjectPurpose::Sharing;
}

// Returns an empty string if the data is too large.
std::string make_url(const ViewContext& context, const Document& document, bool includes_unused_columns) {
  constexpr double kMaxCellCount = 150'000;
  Experiment experiment = make_displayed_experiment(document, nullptr);
  if (!includes_unused_columns) remove_unused_columns(experiment);
  double cell_count = 0;
  for (const auto& [name, table] : experiment.tables)
    cell_count += 1.0 * table->row_count * table->columns.size();
  if (cell_count > kMaxCellCount) return "";
  return context.host.make_link(
      write_project(document, context.app.get_valid_schema(), get_purpose(includes_unused_columns)));
}

SharedLink make_shared_link(const ViewContext& context, bool includes_unused_columns) {
  const Document& document = context.document;
  const Schema* schema = context.app.get_valid_schema();
  const Experiment experiment = make_displayed_experiment(document, schema);
  SharedLink link{.assignment = document.draft_assignment,
                  .includes_unused_columns = includes_unused_columns,
                  .url = make_url(context, document, includes_unused_columns),
                  .columns_note = describe_shared_columns(experiment, includes_unused_columns),
                  .has_unused_columns = !find_unused_columns(experiment).empty()};
  if (schema != nullptr)
    link.model_name = describe_shared_model(experiment, *schema, context.is_hidden(Area::Model));
  if (!link.url.empty() && link.url.size() <= kMaxSafeUrlLength)
    link.qr_code = context.host.make_qr_code(link.url);
  return link;
}

void draw_qr_code(Ui& ui, Form& form, const std::shared_ptr<const Raster>& image) {
  const float side_length = image->width * std::max(2.0F, std::floor(190.0F / image->width));
  const Rect rect = Rect::from_center(form.allocate_row(side_length).get_center(), side_length, side_length);
  ui.paint(ImageShape{
      Rect::from_size({std::round(rect.left), std::round(rect.top)}, side_length, side_length), image});
  ui.add_accessibility_node(rect, {"share.code", Role::Figure, "share.code"_t});
}

// Returns the edited assignment.
AssignmentConfig draw_assignment_controls(Form& form, AssignmentConfig assignment) {
  AssignmentConfig edited = assignment;
  edited.title = form.draw_text_field_row({"share.handout_title", "brief.title"_t, assignment.title})
                     .value_or(edited.title);
  edited.instructions =
      form.draw_text_field_row({"share.instructions", "brief.instructions"_t, assignment.instructions})
          .value_or(edited.instructions);
  bool& is_rejected = form.get_ui().get_widget_state<bool>("share.refused");
  if (edited != assignment) is_rejected = edited.is_too_long();
  if (is_rejected)
    form.draw_note("share.refused", "project.long_brief"_t, kCaptionStyle.with_color(kErrorColor));
  if (!edited.is_too_long()) assignment = edited;
  const std::array names{"brief.data"_t, "brief.model"_t, "brief.screens"_t, "brief.working"_t};
  for (std::size_t area_index = 0; area_index < names.size(); ++area_index) {
    // Calculation cards have no controls to lock, so they are either visible or hidden.
    const bool is_lockable = area_index != static_cast<std::size_t>(AssignmentConfig::Area::Calculations);
    std::vector labels{"brief.open"_t, "brief.locked"_t, "brief.hidden"_t};
    if (!is_lockable) labels = {"brief.shown"_t, "brief.hidden"_t};
    Rect row_rect = form.allocate_row(28, 6);
    const std::size_t current_index =
        std::min(static_cast<std::size_t>(assignment.access[area_index]), labels.size() - 1);
    const auto selected_index = draw_segmented_control(
        form.get_ui(), "share." + std::string(AssignmentConfig::kAreaNames[area_index]),
        row_rect.take_right(190, 8), labels, current_index);
    form.get_ui().draw_label(row_rect, names[area_index], kCaptionStyle.with_color(kTextColor));
    if (selected_index)
      assignment.access[area_index] =
          static_cast<AssignmentConfig::Access>(is_lockable ? *selected_index : 2 * *selected_index);
  }
  form.draw_note("share.about_locks", "brief.about_locks"_t, kTickStyle);
  return assignment;
}

void draw_link_contents(ViewContext& context, Form& form, SharedLink& link, bool has_draft) {
  const TextStyle style = kCaptionStyle.with_color(kTextColor);
  form.draw_note("share.about", link.columns_note.empty() ? "share.holds_state"_t : link.columns_note, style);
  if (link.has_unused_columns &&
      form.draw_checkbox_row("share.all_columns", "share.all_columns"_t, {}, link.includes_unused_columns))
    link = make_shared_link(context, !link.includes_unused_columns);
  if (!link.model_name.empty()) {
    const std::optional<std::string>& scores = context.ui.get_widget_state<SharedScores>("share.scores").text;
    form.draw_note("share.model", "share.model"_t(link.model_name), style);
    const TextMaskScope mask(&context.content->model_mask);
    if (context.document.layout.shows_control("scores"))
      form.draw_note("share.scores", scores ? LocalizedText(*scores) : "share.scoring"_t, style.with_bold());
  }
  if (context.document.screen == Screen::Voting && context.view.voting_mode == VotingMode::Manual)
    form.draw_note("share.manual_votes", "share.manual_votes"_t, style);
  if (context.document.custom_lesson) form.draw_note("share.lesson", "share.holds_lesson"_t, style);
  if (has_draft) {
    form.draw_note("share.assignment", "share.holds_draft"_t, style);
    const ButtonProps remove_button{"share.remove_assignment", "share.remove_draft"_t,
                                    ButtonProps::Kind::Flat, Icon::Close};
    if (draw_button(context.ui, form.allocate_row(26).take_left(remove_button.measure_width(context.ui)),
                    remove_button))
      context.emit(SetDraftAssignment{});
  } else if (context.document.active_assignment != AssignmentConfig()) {
    form.draw_note("share.assignment", "share.holds_assignment"_t, style);
  }
}

void draw_file_buttons(ViewContext& context, Form& form, const SharedLink& link, const ShareLayout& layout) {
  const bool has_draft = layout.has_draft;
  const auto kind = layout.is_too_long ? ButtonProps::Kind::Primary : ButtonProps::Kind::Outlined;
  if (has_draft && draw_button(context.ui, form.allocate_row(kControlHeight),
                               {"share.handout", "share.save_handout"_t, kind, Icon::Download})) {
    context.host.save_file(context.make_file_name("share.handout"_t) + ".coppice.json", "application/json",
                           write_project(context.document, context.app.get_valid_schema(),
                                         get_purpose(link.includes_unused_columns)));
  }
  if (draw_button(context.ui, form.allocate_row(kControlHeight, 4),
                  {"share.project", "page.save_project"_t, has_draft ? ButtonProps::Kind::Outlined : kind,
                   Icon::Download}))
    save_project(context);
  if (has_draft || !context.document.tables.empty())
    form.draw_note("share.about_project",
                   has_draft ? "share.project_unlocked"_t : "share.project_holds_all"_t, kTickStyle);
}

void draw_embedding_controls(ViewContext& context, Form& form, SharedLink& link) {
  Ui& ui = context.ui;
  Rect row_rect = form.allocate_row(24, 3);
  StepLayout layout = link.embedded_layout;
  if (!context.document.lesson && context.document.layout == StepLayout() &&
      context.document.screen != Screen::Lessons) {
    const auto& tabs = context.content->all_tabs;
    std::vector labels{"embed.whole_page"_t};
    std::size_t current_index = 0;
    for (const auto& [id, title] : tabs) {
      if (layout.cards && layout.cards->front() == id) current_index = labels.size();
      labels.push_back("embed.one_card"_t(title));
    }
    const SelectProps menu =
        make_select_props("share.embedded", "share.embed"_t, labels, current_index, true);
    if (const auto index = draw_select(
            ui, row_rect.take_right(std::min(menu.measure_width(ui), row_rect.get_width() / 2)), menu))
      layout = *index == 0 ? StepLayout()
                           : StepLayout{{{tabs[*index - 1].first}},
                                        layout.controls.value_or(std::vector<std::string>{"playback"}),
                                        true};
  }
  ui.draw_label(row_rect, "share.embed"_t, kCaptionStyle);
  if (layout.controls)
    layout.controls = draw_control_checkboxes(context, form, "share.control", *layout.controls, true);
  if (std::exchange(link.embedded_layout, layout) != layout && layout.is_embedded) {
    Document document = context.document;
    document.layout = layout;
    document.view.is_simple = false;
    document.view.maximized_card.clear();
    link.embedded_url = make_url(context, document, link.includes_unused_columns);
  }
  const std::string snippet = R"(<iframe src=")" +
                              (layout.is_embedded ? link.embedded_url + R"(" width="560" height="360")"
                                                  : link.url + R"(" width="100%" height="720")") +
                              R"( title="Coppice" allow="clipboard-write; fullscreen"></iframe>)";
  row_rect = form.allocate_row(kControlHeight);
  if (draw_button_at_right(ui, row_rect, {"share.copy_snippet", "share.copy"_t}))
    context.host.copy_to_clipboard(snippet);
  draw_text_field(ui, row_rect, {"share.snippet", "share.embed"_t, snippet});
}

void draw_share_form(ViewContext& context, Form& form) {
  Ui& ui = context.ui;
  auto& link = ui.get_widget_state<SharedLink>("share.link");
  if (link.assignment != context.document.draft_assignment)
    link = make_shared_link(context, link.includes_unused_columns);
  auto& layout = ui.get_widget_state<ShareLayout>("share.layout");
  if (!ImGui::IsMouseDown(0) && !ImGui::IsMouseReleased(0) && !ui.has_input()) layout = get_layout(link);
  const bool is_too_long = layout.is_too_long;
  if (!link.url.empty()) {
    Rect row_rect = form.allocate_row(kControlHeight);
    const ButtonProps copy_button{"share.copy", link.is_copied ? "share.copied"_t : "share.copy"_t,
                                  is_too_long ? ButtonProps::Kind::Outlined : ButtonProps::Kind::Primary,
                                  link.is_copied ? Icon::Check : Icon::None};
    if (draw_button_at_right(ui, row_rect, copy_button)) {
      context.host.copy_to_clipboard(link.url);
      link.is_copied = true;
    }
    draw_text_field(ui, row_rect, {"share.address", "share.link"_t, link.url});
  }
  if (link.copy_failed)
    form.draw_note("share.cannot_copy", "share.cannot_copy"_t, kCaptionStyle.with_color(kErrorColor));
  if (is_too_long)
    form.draw_note(
        "share.too_long",
        join_sentences({link.url.empty() ? "share.too_large"_t : "share.too_long"_t(link.url.size()),
                        layout.has_draft ? "share.send_handout"_t : "share.send_project"_t}),
        kCaptionStyle.with_color(kErrorColor));
  draw_link_contents(context, form, link, layout.has_draft);
  // The assignment controls replace the QR code, so that the Copy button stays visible.
  if (context.document.active_assignment.access == AssignmentConfig().access &&
      form.draw_disclosure("share.teacher", "share.for_teachers"_t)) {
    const AssignmentConfig edited = draw_assignment_controls(form, context.document.draft_assignment);
    if (edited != context.document.draft_assignment) context.emit(SetDraftAssignment{edited});
  } else if (link.qr_code) {
    draw_qr_code(ui, form, link.qr_code);
  }

  draw_file_buttons(context, form, link, layout);
  if (!link.url.empty()) draw_embedding_controls(context, form, link);
}

}  // namespace

void open_share_dialog(ViewContext& context) {
  SharedLink& link = context.ui.get_widget_state<SharedLink>("share.link") = make_shared_link(context, false);
  context.ui.get_widget_state<ShareLayout>("share.layout") = get_layout(link);
  link.is_copied = !link.url.empty();
  if (link.is_copied) context.host.copy_to_clipboard(link.url);
  context.ui.get_widget_state<SharedScores>("share.scores") = {.is_requested = context.has_valid_data()};
  if (context.has_valid_data()) context.host.start_scoring(context.ui.get_text_layout().language);
  Ui::open_popup("share");
}

std::string make_document_url(const ViewContext& context, const Document& document) {
  return make_url(context, document, true);
}

void report_copy_failure(Ui& ui) {
  auto& link = ui.get_widget_state<SharedLink>("share.link");
  link.is_copied = false;
  link.copy_failed = true;
}

void show_shared_scores(Ui& ui, const std::string& text) {
  ui.get_widget_state<SharedScores>("share.scores").text = text;
}

void save_project(ViewContext& context) {
  context.host.save_project(context.make_file_name("") + ".coppice.json");
}

void save_report(ViewContext& context) {
  Document document = context.document;
  document.draft_assignment = {};
  context.host.save_report(context.make_file_name("export.report"_t) + ".html",
                           context.ui.get_text_layout().language, make_url(context, document, false));
  context.emit(ShowMessage{"message.writing_report"_t});
}

void draw_share_dialog(ViewContext& context) {
  bool is_open = false;
  draw_dialog(context.ui, "share", "page.share"_t, [&](Form& form) {
    is_open = true;
    draw_share_form(context, form);
  });
  if (!is_open &&
      std::exchange(context.ui.get_widget_state<SharedScores>("share.scores").is_requested, false))
    context.host.cancel_scoring();
}

}  // namespace coppice
