// The editor of one step, which takes the sidebar's place beside the step's live screen.
#include "document/lesson_file.h"
#include "views/lessons/answer_picker.h"
#include "views/lessons/control_choices.h"
#include "views/lessons/draft_editing.h"
#include "views/lessons/lesson_views.h"

namespace coppice {
namespace {

enum class QuestionType : std::uint8_t { None, Value, Choice, Written };

QuestionType get_question_type(const std::optional<LessonQuestion>& question) {
  if (!question) return QuestionType::None;
  return question->kind == LessonQuestion::Kind::Choice     ? QuestionType::Choice
         : question->kind == LessonQuestion::Kind::FreeText ? QuestionType::Written
                                                            : QuestionType::Value;
}

// Keeps the question's ID, texts and points.
void set_question_type(Lesson& lesson, std::size_t step, QuestionType type) {
  const LessonQuestion previous =
      lesson.steps[step].question.value_or(LessonQuestion{make_question_id(lesson)});
  LessonQuestion question{.id = previous.id,
                          .text = previous.text,
                          .points = previous.points,
                          .explanation = previous.explanation,
                          .hint = previous.hint};
  if (type == QuestionType::Written) question.kind = LessonQuestion::Kind::FreeText;
  if (type == QuestionType::Choice) {
    question.kind = LessonQuestion::Kind::Choice;
    question.choices.resize(2);
  }
  lesson.steps[step].question = type == QuestionType::None ? std::nullopt : std::optional(question);
}

class StepEditor {
 public:
  StepEditor(ViewContext& context, Form& form, std::size_t index)
      : context_(&context), form_(&form), index_(index), lesson_(context.document.teacher.draft) {}

  void draw_header() const {
    Rect rect = form_->allocate_row(28, 6);
    if (draw_button_at_right(context_->ui, rect,
                             {"editor.done", "author.done"_t, ButtonProps::Kind::Primary}))
      context_->emit(EditStep{});
    context_->ui.draw_paragraph("editor.position", rect.with_height(22),
                                "lessons.place"_t(index_ + 1, lesson_->steps.size()), kHeadingStyle,
                                Role::Heading);
  }

  void draw_texts() const {
    const LessonStep& step = lesson_->steps[index_];
    if (lesson_->mode == Lesson::Mode::Slides || !step.title.empty()) {
      if (const auto title =
              draw_translations_row(*context_, *form_, "editor.title", "brief.title"_t, step.title))
        edit_step([value = *title](LessonStep& edited) { edited.title = value; });
    }
    if (const auto text =
            draw_translations_row(*context_, *form_, "editor.text", "author.text"_t, step.text, 8))
      edit_step([value = *text](LessonStep& edited) { edited.text = value; });
    form_->draw_note("editor.about_screen", "author.about_screen"_t, kTickStyle);
    if (!form_->draw_buttons({{"editor.capture", "author.capture"_t}})) return;
    context_->emit(CaptureStepState{});
    context_->emit(ShowMessage{"author.captured"_t(index_ + 1)});
  }

  void draw_question() const {
    const QuestionType type = get_question_type(lesson_->steps[index_].question);
    const std::vector labels{"author.no_question"_t, "author.value"_t, "author.choices"_t,
                             "author.written"_t};
    if (const auto selected = draw_select(
            context_->ui, form_->allocate_row(kControlHeight),
            make_select_props("editor.type", "author.question"_t, labels, std::to_underlying(type)));
        selected && *selected != std::to_underlying(type))
      context_->emit(EditDraft{[index = index_, next = static_cast<QuestionType>(*selected)](Lesson& lesson) {
                                 set_question_type(lesson, index, next);
                               },
                               type != QuestionType::None});
    if (type == QuestionType::None) return;
    const LessonQuestion& question = lesson_->get_question(index_);
    draw_question_text("editor.question", "author.question"_t, &LessonQuestion::text);
    if (type == QuestionType::Choice) draw_choices(question);
    if (type == QuestionType::Value) draw_value_settings(question);
    std::size_t warning_count = 0;
    for (const LocalizedText& warning : list_question_warnings(*context_, index_))
      form_->draw_note("editor.warning." + std::to_string(warning_count++), warning,
                       kCaptionStyle.with_color(kErrorColor));
    if (lesson_->mode == Lesson::Mode::Graded) {
      if (const auto points = form_->draw_number_slider({"editor.points",
                                                         "author.points"_t,
                                                         {},
                                                         question.points,
                                                         make_linear_values(0, 10, 10),
                                                         kPointsRange}))
        edit_question([value = *points](LessonQuestion& edited) { edited.points = value; });
    } else if (type != QuestionType::Written) {
      draw_question_text("editor.hint", "author.hint"_t, &LessonQuestion::hint);
    }
    draw_question_text("editor.because",
                       lesson_->mode == Lesson::Mode::Graded ? "author.because_graded"_t : "author.because"_t,
                       &LessonQuestion::explanation);
  }

  void draw_layout() const {
    const StepLayout current = lesson_->find_layout(index_).value_or(StepLayout());
    StepLayout layout = current;
    form_->draw_heading("editor.cards", "author.cards"_t);
    draw_card_checkboxes(layout);
    form_->draw_heading("editor.controls", "author.controls"_t);
    const std::vector<std::string> shown_ids = layout.controls.value_or(list_all_control_ids());
    if (const auto ids = draw_control_checkboxes(*context_, *form_, "editor.control", shown_ids,
                                                 lesson_->mode == Lesson::Mode::Slides);
        ids != shown_ids)
      layout.controls = ids;
    // The cards' IDs are those of the screen as it is now.
    if (layout.cards != current.cards) context_->emit(CaptureStepState{});
    if (layout != current) edit_step([layout](LessonStep& step) { step.layout = layout; });
  }

 private:
  void edit_step(const std::function<void(LessonStep&)>& edit) const {
    context_->emit(EditDraft{[edit, index = index_](Lesson& lesson) { edit(lesson.steps[index]); }});
  }

  void edit_question(const std::function<void(LessonQuestion&)>& edit) const {
    edit_step([edit](LessonStep& step) {
      if (step.question) edit(*step.question);
    });
  }

  void draw_question_text(const std::string& id, const LocalizedText& label,
                          Translations LessonQuestion::* field) const {
    if (const auto text =
            draw_translations_row(*context_, *form_, id, label, lesson_->get_question(index_).*field, 2))
      edit_question([field, value = *text](LessonQuestion& question) { question.*field = value; });
  }

  void draw_choices(const LessonQuestion& question) const {
    Ui& ui = context_->ui;
    form_->draw_note("editor.about_choices", "author.about_choices"_t);
    for (std::size_t index = 0; index < question.choices.size(); ++index) {
      const std::string id = "editor.choice." + std::to_string(index);
      Rect rect = form_->allocate_row(kControlHeight, 5);
      if (draw_checkbox(ui, id + ".right", rect.take_left(24), {}, question.answer == index))
        edit_question([index](LessonQuestion& edited) { edited.answer = index; });
      if (draw_button_at_right(ui, rect,
                               {id + ".remove", "author.remove_choice"_t, ButtonProps::Kind::Flat,
                                Icon::Close, true, question.choices.size() <= 2})) {
        edit_question([index](LessonQuestion& edited) {
          edited.choices.erase(edited.choices.begin() + static_cast<std::ptrdiff_t>(index));
          if (edited.answer == index) edited.answer.reset();
          if (edited.answer && *edited.answer > index) --*edited.answer;
        });
      }
      if (const auto text = draw_text_field(
              ui, rect,
              {id, "author.choice"_t(index + 1), question.choices[index].get_source(context_->get_language()),
               "author.choice"_t(index + 1)}))
        edit_question([index, value = edit_translation(*context_, question.choices[index], *text)](
                          LessonQuestion& edited) { edited.choices[index] = value; });
    }
    if (question.choices.size() < kMaxChoices &&
        form_->draw_buttons(
            {{"editor.add_choice", "author.add_choice"_t, ButtonProps::Kind::Flat, Icon::Plus}}))
      edit_question([](LessonQuestion& edited) { edited.choices.emplace_back(); });
  }

  void draw_value_settings(const LessonQuestion& question) const {
    draw_answer_picker(*context_, *form_, index_);
    if (!question.answer_path.empty() &&
        form_->draw_checkbox_row("editor.mask", "author.mask"_t, "author.mask.help"_t, question.masks_answer))
      edit_question([](LessonQuestion& edited) { edited.masks_answer = !edited.masks_answer; });
    if (question.kind == LessonQuestion::Kind::Feature ||
        (question.kind == LessonQuestion::Kind::Prediction && !context_->get_schema().is_regression()))
      return;
    if (const auto tolerance = form_->draw_number_slider({"editor.within",
                                                          "author.within"_t,
                                                          "author.within.help"_t,
                                                          question.tolerance.value_or(kMissing),
                                                          {},
                                                          {0, kInfinity},
                                                          "author.three_digits"_t}))
      edit_question([value = *tolerance](LessonQuestion& edited) {
        edited.tolerance = is_missing(value) ? std::nullopt : std::optional(value);
      });
  }

  void draw_card_checkboxes(StepLayout& layout) const {
    std::vector<std::string> shown_ids;
    bool is_changed = false;
    for (const auto& [id, title] : context_->content->all_tabs) {
      const std::size_t dot_index = id.find('.');
      const bool is_shown = layout.shows_tab(id.substr(0, dot_index), id.substr(dot_index + 1));
      const bool is_clicked =
          draw_checkbox(context_->ui, "editor.card." + id, form_->allocate_row(22, 2), title, is_shown);
      if (is_shown != is_clicked) shown_ids.push_back(id);
      is_changed |= is_clicked;
    }
    const std::optional<std::size_t> preset =
        form_->draw_buttons({{"editor.all_cards", "author.all"_t, ButtonProps::Kind::Flat},
                             {"editor.no_cards", "author.none"_t, ButtonProps::Kind::Flat}});
    if (is_changed || preset == 1) layout.cards = is_changed ? shown_ids : std::vector<std::string>();
    if (preset == 0) layout.cards.reset();
  }

  ViewContext* context_;
  Form* form_;
  std::size_t index_;
  LessonPtr lesson_;
};

}  // namespace

void draw_step_editor(ViewContext& context, Form& form) {
  const StepEditor editor(context, form, context.document.teacher.edited_step.value_or(0));
  editor.draw_header();
  auto& section = context.ui.get_widget_state<std::size_t>("editor.section");
  section = draw_segmented_control(context.ui, "editor.section", form.allocate_row(30, 10),
                                   {"author.text"_t, "author.question"_t, "author.show"_t}, section)
                .value_or(section);
  section == 0 ? editor.draw_texts() : section == 1 ? editor.draw_question() : editor.draw_layout();
}

}  // namespace coppice
