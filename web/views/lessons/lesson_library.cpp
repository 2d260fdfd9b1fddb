// The bundled lessons, assignments and decks.
#include "document/actions/authoring_actions.h"
#include "document/actions/lesson_actions.h"
#include "document/lesson_file.h"
#include "document/lesson_progress.h"
#include "features/lessons/lessons_screen.h"
#include "views/lessons/lesson_views.h"
#include "widgets/scroll.h"

namespace coppice {
namespace {

constexpr float kLessonTileHeight = 128;

void add_lesson_progress(Figure& figure, Rect rect, const LocalizedText& text, std::size_t completed_count,
                         std::size_t step_count) {
  for (std::size_t step = 0; step < step_count; ++step)
    figure.add_shape(RectShape{rect.take_left(14, 3).with_height(5),
                               step < completed_count ? kAccentColor : kOutlineColor, kTransparent, 2.5F});
  figure.add_label(rect.inset(4, 0), text,
                   kTickStyle.with_color(completed_count > 0 ? kAccentDarkColor : kMutedColor));
}

void copy_to_draft(const ViewContext& context, Lesson lesson) {
  // A student's rows depend on the ID, so last year's answers do not fit this copy.
  lesson.id += "-" + context.host.make_random_id();
  context.emit(OpenDraft{make_lesson(std::move(lesson)).value()});
}

void draw_lesson_tile(Card& card, Rect rect, std::size_t index) {
  ViewContext& context = card.context;
  const Lesson& lesson = get_bundled_lessons()[index];
  const std::size_t step_count = lesson.steps.size();
  const bool is_practice = lesson.mode == Lesson::Mode::Practice;
  const std::size_t completed_count =
      is_practice ? std::min(get_completed_step_count(context.host.get_preference(kLessonProgressPreference),
                                                      lesson.id),
                             step_count)
                  : 0;
  const LocalizedText status = lesson.mode == Lesson::Mode::Slides ? "lessons.present"_t(step_count)
                               : !is_practice
                                   ? "lessons.question_count"_t(lesson.list_question_steps().size())
                               : completed_count == step_count ? "lessons.finished"_t
                               : completed_count > 0           ? "lessons.resume"_t(completed_count + 1)
                                                               : "lessons.step_count"_t(step_count);
  const LocalizedText title = lesson.get_title(context.get_language());
  const LocalizedText description = lesson.description.get_text(context.get_language());
  const bool is_hovered = Ui::is_hovered(rect);
  card.ui.paint(RectShape{rect, is_hovered ? kAccentFillColor : kSubtleFillColor,
                          is_hovered ? kAccentColor : kTransparent, 8});
  // The first control under the pointer gets the click, so the button precedes its tile.
  const ButtonProps copy_button{"copy." + lesson.id, "lessons.copy"_t, ButtonProps::Kind::Flat};
  if (!is_practice &&
      draw_button(card.ui, rect.inset(8).take_bottom(24).take_right(copy_button.measure_width(card.ui)),
                  copy_button))
    copy_to_draft(context, lesson);
  if (card.ui
          .handle_interaction(
              rect, {"lesson." + lesson.id, Role::Button, title, "text.sentences"_t(description, status)})
          .clicked) {
    if (lesson.mode == Lesson::Mode::Slides) context.host.set_fullscreen(true);
    lesson.mode == Lesson::Mode::Graded
        ? copy_to_draft(context, lesson)
        : context.emit(GoToLessonStep{{lesson.id, completed_count % step_count}});
  }
  const float thumbnail_size = rect.get_width() < 378 ? 64 : kLessonTileHeight - 24;
  rect = rect.inset(12);
  Figure figure = card.make_figure();
  const Rect thumbnail_rect = rect.take_left(thumbnail_size, 12).with_height(thumbnail_size);
  const std::vector<LessonThumbnail>& thumbnails = context.app.get_screen<LessonsScreen>()->get_thumbnails();
  if (index < thumbnails.size() && thumbnail_rect.intersects(card.body))
    thumbnails[index].add_to(figure, thumbnail_rect);
  figure.add_label(rect.take_top(22, 2), title, kHeadingStyle);
  add_lesson_progress(figure, rect.take_bottom(16), status, completed_count, is_practice ? step_count : 0);
  figure.add_paragraph(rect, description, kCaptionStyle);
  card.ui.paint(figure);
}

}  // namespace

void draw_lesson_library(Card& card) {
  ViewContext& context = card.context;
  const ButtonProps new_button{"lessons.new", "author.new"_t, ButtonProps::Kind::Flat, Icon::Plus};
  if (draw_button(card.ui, card.allocate_toolbar_rect(new_button.measure_width(card.ui)), new_button))
    context.emit(
        OpenDraft{make_lesson({.id = context.host.make_random_id(), .mode = Lesson::Mode::Graded}).value()});
  card.draw_note(card.body, "lessons.about"_t);
  draw_scroll_area(card.ui, card.id, card.body, [&](const Rect& rect) {
    Form form(card.ui, rect.inset(0, 6));
    const float width = (rect.get_width() + 12) / std::max(1.0F, std::floor(rect.get_width() / 390)) - 12;
    Rect row_rect;
    const std::vector<Lesson>& lessons = get_bundled_lessons();
    for (std::size_t index = 0; index < lessons.size(); ++index) {
      if (index > 0 && lessons[index - 1].mode == Lesson::Mode::Practice &&
          lessons[index].mode != Lesson::Mode::Practice) {
        form.draw_heading("lessons.for_teachers", "lessons.for_teachers"_t);
        row_rect = {};
      }
      if (row_rect.get_width() < width - 1) row_rect = form.allocate_row(kLessonTileHeight, 12);
      draw_lesson_tile(card, row_rect.take_left(width, 12), index);
    }
    return form.get_height();
  });
}

}  // namespace coppice
