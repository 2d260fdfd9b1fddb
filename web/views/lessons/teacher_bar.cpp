// The row above the cards that says what a teacher is working on, with the commands for it.
#include "document/actions/authoring_actions.h"
#include "document/actions/grading_actions.h"
#include "document/actions/lesson_actions.h"
#include "features/lessons/lessons_screen.h"
#include "views/lessons/class_grades.h"
#include "views/lessons/lesson_views.h"

namespace coppice {
namespace {

struct BarCommand {
  ButtonProps button;
  std::function<void()> run;
  std::function<std::vector<MenuCommand>()> make_menu;  // in place of `run`
};

// The commands go at the right of the text or, on a narrow screen, below it.
void draw_bar(ViewContext& context, Rect& available_rect, const LocalizedText& title,
              const LocalizedText& summary, const std::vector<BarCommand>& commands) {
  Ui& ui = context.ui;
  const bool is_header = context.document.screen == Screen::Lessons && !context.document.custom_lesson;
  float buttons_width = 0;
  for (const BarCommand& command : commands) buttons_width += command.button.measure_width(ui) + 8;
  const bool is_stacked = buttons_width + 260 > available_rect.get_width();
  Rect rect = available_rect.take_top(is_header ? 50 : is_stacked ? 22 : kControlHeight, is_stacked ? 4 : 8);
  Rect row_rect = is_stacked ? available_rect.take_top(kControlHeight, 8)
                             : rect.take_right(buttons_width - 8, 8).with_height(kControlHeight);
  if (is_header) ui.draw_label(rect.take_top(30), title, {21, kTextColor, true});
  const LocalizedText line = is_header ? summary : LocalizedText::join({title, summary}, " · ");
  ui.draw_label(rect, line, is_header ? kCaptionStyle : kBodyStyle.with_color(kAccentDarkColor));
  ui.add_accessibility_node(rect, {"teacher.summary", Role::Status, line});
  for (const BarCommand& command : commands) {
    if (command.button.measure_width(ui) > row_rect.get_width() + 1)
      row_rect = available_rect.take_top(kControlHeight, 8);
    const Rect button_rect = row_rect.take_left(command.button.measure_width(ui), 8);
    if (!command.run)
      draw_command_menu(ui, button_rect, command.button, command.make_menu);
    else if (draw_button(ui, button_rect, command.button))
      command.run();
  }
}

std::vector<BarCommand> make_lessons_screen_commands(ViewContext& context, LessonsMode mode) {
  using enum ButtonProps::Kind;
  const LessonPtr& draft = context.document.teacher.draft;
  if (mode == LessonsMode::Gradebook) {
    const ClassGrades& grades = get_class_grades(context);
    return {{{"grading.add", "grading.add"_t}, [&context] { context.host.pick_submissions(); }},
            {{"grading.save", "grading.save"_t, Primary, Icon::Down, false,
              !grades.is_complete() || grades.grades.empty()},
             {},
             [&context] { return make_grade_exports(context); }}};
  }
  const bool is_deck = draft->mode == Lesson::Mode::Slides;
  const auto start_preview = [&context, draft, is_deck] {
    if (is_deck) context.host.set_fullscreen(true);
    context.emit(StartLesson{draft});
  };
  return {{{"draft.preview", is_deck ? "author.present"_t : "author.preview"_t, Outlined, Icon::None, false,
            draft->steps.empty()},
           start_preview},
          {{"draft.hand_out", "hand_out.button"_t, Primary, Icon::None, false, draft->steps.empty()},
           [] { Ui::open_popup("hand_out"); }}};
}

}  // namespace

void draw_teacher_bar(ViewContext& context, Rect& available_rect) {
  const Document& document = context.document;
  const TeacherWork& work = document.teacher;
  if (!work.draft || work.edited_step ||
      (document.lesson && !document.custom_lesson && document.screen != Screen::Lessons))
    return;
  const LocalizedText title =
      work.draft->title.empty() ? "author.untitled"_t : work.draft->get_title(context.get_language());
  const auto make_command = [&](ButtonProps button, const Action& action) {
    return BarCommand{std::move(button), [&context, action] { context.emit(action); }};
  };
  if (document.custom_lesson) {
    std::vector commands{make_command({"teacher.back", "author.back"_t}, LeaveLesson{false})};
    if (work.draft->needs_student())
      commands.insert(commands.begin(),
                      make_command({"teacher.other_student", "author.other_student"_t}, SetStudent{}));
    return draw_bar(context, available_rect, "author.previewing"_t,
                    document.student.id.empty() ? title : document.student.id, commands);
  }
  if (work.viewed_entry) {
    const Student& student = work.gradebook->entries[*work.viewed_entry].submission.student;
    return draw_bar(
        context, available_rect, "grading.viewing"_t, student.id + " " + student.name,
        {make_command({"teacher.back", "grading.back"_t, ButtonProps::Kind::Primary}, CloseStudentWork{})});
  }
  const LocalizedText step_count = "lessons.step_count"_t(work.draft->steps.size());
  if (document.screen != Screen::Lessons) {
    const auto make_replace_menu = [&] {
      std::vector<MenuCommand> commands;
      commands.reserve(work.draft->steps.size());
      for (std::size_t step = 0; step < work.draft->steps.size(); ++step)
        commands.push_back({{"author.replace_step"_t(step + 1),
                             {},
                             work.draft->steps[step].text.get_text(context.get_language())},
                            [&context, step] { context.emit(CaptureStepState{step}); }});
      return commands;
    };
    return draw_bar(
        context, available_rect, title, step_count,
        {make_command({"teacher.back", "author.all_steps"_t}, SetLessonsMode{LessonsMode::Editor}),
         {{"teacher.replace", "author.replace"_t, ButtonProps::Kind::Outlined, Icon::Down, false,
           work.draft->steps.empty()},
          {},
          make_replace_menu},
         make_command({"teacher.add_step", "author.add_step"_t, ButtonProps::Kind::Primary, Icon::Plus},
                      AddStep{})});
  }
  if (const LessonsMode mode = get_effective_lessons_mode(document); mode != LessonsMode::Library)
    draw_bar(context, available_rect, title,
             mode == LessonsMode::Gradebook ? summarize_grades(get_class_grades(context)) : step_count,
             make_lessons_screen_commands(context, mode));
}

}  // namespace coppice
