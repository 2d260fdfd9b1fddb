// The editor's overview of a draft: its settings, and its steps in order.
#include "document/actions/lesson_actions.h"
#include "document/lesson_file.h"
#include "views/lessons/draft_editing.h"
#include "views/lessons/lesson_views.h"
#include "widgets/scroll.h"

namespace coppice {
namespace {

void draw_variant_settings(ViewContext& context, Form& form, const Lesson& lesson) {
  if (form.draw_checkbox_row("draft.variant", "author.variant"_t, "author.variant.help"_t,
                             lesson.variant_fraction.has_value()))
    context.emit(EditDraft{[](Lesson& edited) {
      edited.variant_fraction = edited.variant_fraction ? std::nullopt : std::optional(0.8);
    }});
  if (!lesson.variant_fraction) return;
  if (const auto fraction = form.draw_number_slider({"draft.rows",
                                                     "author.variant_rows"_t,
                                                     {},
                                                     *lesson.variant_fraction,
                                                     make_linear_values(0.3, 1, 14),
                                                     kSampleFractionRange,
                                                     {},
                                                     true}))
    context.emit(EditDraft{[fraction](Lesson& edited) { edited.variant_fraction = fraction; }});
}

void draw_language_setting(ViewContext& context, Form& form, const Lesson& lesson) {
  const Language language = context.get_language();
  const bool has_versions = is_multilingual(lesson);
  if (form.draw_checkbox_row("draft.languages", "author.languages"_t, {}, has_versions)) {
    const auto toggle_versions = [language, has_versions](Lesson& edited) {
      if (edited.title.empty()) edited.title = {{{"", edited.id}}};
      keep_one_language(edited, language, has_versions ? "" : get_language_info(language).code);
    };
    context.emit(EditDraft{toggle_versions, has_versions});
  }
  if (has_versions)
    form.draw_note("draft.about_languages", "author.about_languages"_t(get_language_info(language).name),
                   kTickStyle);
}

void draw_settings_form(ViewContext& context, Form& form) {
  const Lesson& lesson = *context.document.teacher.draft;
  if (const auto title = draw_translations_row(context, form, "draft.name", "brief.title"_t, lesson.title))
    context.emit(EditDraft{[value = *title](Lesson& edited) { edited.title = value; }});
  if (const auto about =
          draw_translations_row(context, form, "draft.about", "author.about"_t, lesson.description, 2))
    context.emit(EditDraft{[value = *about](Lesson& edited) { edited.description = value; }});
  const auto mode = std::to_underlying(lesson.mode);
  if (const auto index =
          draw_segmented_control(context.ui, "draft.mode", form.allocate_row(30, 6),
                                 {"author.practice"_t, "author.graded"_t, "author.slides"_t}, mode))
    context.emit(
        EditDraft{[next = static_cast<Lesson::Mode>(*index)](Lesson& edited) { edited.mode = next; }});
  form.draw_note(
      "draft.about_mode",
      std::array{"author.about_practice"_t, "author.about_graded"_t, "author.about_slides"_t}[mode],
      kTickStyle);
  if (lesson.mode != Lesson::Mode::Slides) draw_variant_settings(context, form, lesson);
  draw_language_setting(context, form, lesson);
  if (const auto id = form.draw_text_field_row({"draft.id", "author.id"_t, lesson.id}, "author.id.help"_t);
      id && !id->empty())
    context.emit(EditDraft{[value = *id](Lesson& edited) { edited.id = value; }, true});
  if (context.document.teacher.gradebook)
    form.draw_note("draft.about_changes", "author.about_changes"_t, kTickStyle.with_color(kErrorColor));
  if (form.draw_buttons({{"draft.close", "author.close"_t, ButtonProps::Kind::Flat, Icon::Close}}))
    context.emit(OpenDraft{});
}

// Returns the text's first line, or `fallback`.
LocalizedText summarize_text(const Translations& text, Language language,
                             const LocalizedText& fallback = {}) {
  const std::string plain = text.get_text(language).translate(language);
  return plain.empty() ? fallback : plain.substr(0, plain.find('\n'));
}

void draw_step_row(ViewContext& context, Form& form, std::size_t index) {
  using enum ButtonProps::Kind;
  Ui& ui = context.ui;
  const Lesson& lesson = *context.document.teacher.draft;
  const LessonStep& step = lesson.steps[index];
  const Language language = context.get_language();
  const std::string id = "draft.step." + std::to_string(index);
  Rect rect = form.allocate_row(28, 2);
  if (draw_button_at_right(ui, rect, {id + ".delete", "author.delete"_t, Flat, Icon::Close, true})) {
    context.emit(MoveStep{index});
    context.emit(ShowMessage{"author.deleted"_t(index + 1)});
  }
  if (draw_button_at_right(
          ui, rect,
          {id + ".down", "author.down"_t, Flat, Icon::Down, true, index + 1 == lesson.steps.size()}))
    context.emit(MoveStep{index, index + 1});
  if (draw_button_at_right(ui, rect, {id + ".up", "author.up"_t, Flat, Icon::Up, true, index == 0}))
    context.emit(MoveStep{index, index - 1});
  if (draw_button_at_right(ui, rect, {id + ".preview", "author.try"_t, Flat, Icon::Play, true}))
    context.emit(StartLesson{context.document.teacher.draft, index});
  if (draw_button_at_right(ui, rect, {id + ".edit", "author.edit"_t})) context.emit(EditStep{index});
  const LocalizedText heading =
      "prepare.numbered"_t(index + 1, summarize_text(step.title.empty() ? step.text : step.title, language,
                                                     step.question ? LocalizedText() : "author.no_text"_t));
  ui.draw_label(rect, heading, kBodyStyle);
  ui.add_accessibility_node(rect, {id, Role::Text, heading});
  if (step.question) {
    const LocalizedText points = lesson.mode == Lesson::Mode::Graded
                                     ? "student.points"_t(format_significant(step.question->points))
                                     : LocalizedText();
    form.draw_note(id + ".question",
                   "author.listed_question"_t(
                       summarize_text(step.question->text, language, "author.no_text"_t), points));
    const std::vector<LocalizedText> warnings = list_question_warnings(context, index);
    if (!warnings.empty())
      form.draw_note(id + ".warning", LocalizedText::join(warnings, "\n"),
                     kCaptionStyle.with_color(kErrorColor));
  }
  ui.paint(RectShape{form.allocate_row(1, 6), kBorderColor});
}

}  // namespace

void draw_draft_settings(Card& card) {
  draw_scroll_area(card.ui, card.id, card.body, [&](const Rect& rect) {
    Form form(card.ui, rect);
    draw_settings_form(card.context, form);
    if (!form.validation_error.empty()) card.context.emit(ShowMessage{form.validation_error, true});
    return form.get_height();
  });
}

void draw_draft_steps(Card& card) {
  ViewContext& context = card.context;
  draw_scroll_area(card.ui, card.id, card.body, [&](const Rect& rect) {
    Form form(card.ui, rect);
    for (std::size_t index = 0; index < context.document.teacher.draft->steps.size(); ++index)
      draw_step_row(context, form, index);
    form.draw_note("draft.how_to_add", "author.how_to_add"_t);
    if (form.draw_buttons({{"draft.set_up", "author.set_up"_t, ButtonProps::Kind::Outlined, Icon::Plus}}))
      context.emit(SwitchScreen{Screen::Tree});
    return form.get_height();
  });
}

}  // namespace coppice
