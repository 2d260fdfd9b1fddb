#include "report/report.h"

#include "app/app.h"
#include "document/actions/document_actions.h"
#include "document/actions/view_actions.h"
#include "document/displayed_experiment.h"
#include "features/common/share_summary.h"
#include "features/tree/tree_screen.h"
#include "report/html_builder.h"

namespace coppice {
namespace {

// The report shows every model at its last step, with no node or row selected. Hidden areas stay hidden.
Document make_report_document(Document document) {
  // The report switches screens itself, and is_screen_reported() applies this restriction.
  document.active_assignment.access[std::to_underlying(Area::Screens)] = AssignmentConfig::Access::Open;
  document.teacher = {};
  document.view = {.voting_mode = document.view.voting_mode,
                   .compare_mode = document.view.compare_mode,
                   .options = document.view.options,
                   .axes = document.view.axes,
                   .comparison_method = document.view.comparison_method};
  document.view.playheads.fill({});
  return document;
}

bool is_screen_reported(const Document& document, Screen screen) {
  if (screen == document.screen) return true;
  return !document.active_assignment.is_hidden(Area::Screens) &&
         (screen == Screen::Data || document.visited_screens.contains(screen));
}

// Returns how `screen` on the page differs from its finished `content`; empty if it does not.
LocalizedText explain_page_difference(const Document& document, Screen screen, const ScreenContent& content) {
  const ViewState& view = document.view;
  if (screen == Screen::Tree && view.tree_mode != TreeMode::Playback)
    return "export.other_mode"_t(get_tree_mode_labels()[std::to_underlying(view.tree_mode)]);
  if (screen == document.screen && view.open_member)
    return "export.open_member"_t(view.open_member->index + 1);
  if (!content.steps) return {};
  const std::size_t step_count = content.steps->step_count;
  const std::size_t step = view.playheads[std::to_underlying(screen)].get_clamped_step(step_count);
  return step < step_count ? "export.earlier_step"_t(content.steps->counter_format(step, step_count))
                           : LocalizedText();
}

// The calculations come last, because they can fill many pages.
void write_cards(HtmlBuilder& builder, const ScreenContent& content, Screen screen) {
  for (const bool is_calculation : {false, true}) {
    if (is_calculation && builder.hides_calculations) return;
    for (const CardRow& row : content.card_grid) {
      for (const CardSpec& card : row.cards) {
        for (const Tab& tab : card.tabs) {
          const TextMaskScope mask(&content.get_mask(screen, tab));
          if (card.is_calculation == is_calculation && tab.write) tab.write(builder);
        }
      }
    }
  }
}

// `document` is the page's, with its playheads and modes.
Status write_screen(HtmlBuilder& builder, HeadlessApp& app, const Document& document,
                    const ScreenDescriptor& descriptor) {
  const Action switch_screen = SwitchScreen{descriptor.screen};
  const std::vector<Action> modes = descriptor.list_report_modes != nullptr
                                        ? descriptor.list_report_modes(document)
                                        : std::vector{switch_screen};
  app.dispatch(switch_screen);
  for (const Action& mode : modes) {
    app.dispatch(mode);
    app.run_until_idle();
    if (const std::optional<Message> message = app.get_message(); message && message->is_error)
      return make_failure(message->text);
    const ScreenContent content = app.make_content();
    if (&mode == modes.data()) {
      const TextMaskScope mask(descriptor.screen == Screen::Data ? &content.row_mask : &content.model_mask);
      if (content.write_summary &&
          (descriptor.screen == Screen::Data || document.layout.shows_control("scores")))
        content.write_summary(builder);
      builder.add_paragraph(explain_page_difference(document, descriptor.screen, content));
    }
    // The sidebar of every screen shows what the data summary states, so only the cards are hidden.
    if (is_screen_reported(document, descriptor.screen)) write_cards(builder, content, descriptor.screen);
  }
  return {};
}

}  // namespace

Result<std::string> write_report(const Document& document, const std::string& link, Language language) {
  const auto app = std::make_unique<HeadlessApp>();
  app->dispatch(ReplaceDocument{make_report_document(document)});
  if (!app->get_loaded_data().is_valid()) return make_failure(app->get_loaded_data().error);

  HtmlBuilder builder(language);
  const AssignmentConfig& assignment = document.active_assignment;
  builder.hides_calculations = assignment.is_hidden(Area::Calculations);
  const LocalizedText title = !assignment.title.empty() ? assignment.title
                              : assignment.is_hidden(Area::Data)
                                  ? "export.untitled_report"_t
                                  : "export.report_title"_t(format_table_title(document.data));
  builder.add_heading(1, title);
  builder.add_paragraph(assignment.instructions);
  if (builder.hides_calculations) builder.add_paragraph("export.hidden_calculations"_t);
  for (const ScreenDescriptor& descriptor : get_screen_descriptors()) {
    const Screen screen = descriptor.screen;
    if (descriptor.is_reported && (screen == Screen::Data || is_screen_reported(document, screen)))
      COPPICE_TRY(write_screen(builder, *app, document, descriptor));
  }
  builder.add_heading(2, "export.reproduce"_t);
  link.empty() ? builder.add_paragraph("export.no_link"_t) : builder.add_link("export.open_link"_t, link);
  if (!link.empty())
    builder.add_paragraph(describe_shared_columns(make_displayed_experiment(document, nullptr), false));
  return builder.build_html(title);
}

}  // namespace coppice
