// The gradebook, the files that could not be graded, and the selected answer.
#include "document/actions/grading_actions.h"
#include "views/lessons/class_grades.h"
#include "views/lessons/lesson_views.h"
#include "widgets/scroll.h"

namespace coppice {
namespace {

constexpr Color kUnreadColor = Color::from_hex(0xa66300);

struct GradeSelection {
  std::size_t entry_index = 0;
  std::size_t question_index = 0;
};

Color get_verdict_color(const QuestionGrade& grade) {
  return grade.needs_teacher()               ? kUnreadColor
         : grade.is_overridden               ? kTextColor
         : grade.verdict == Verdict::Correct ? kAccentColor
                                             : kErrorColor;
}

TableCell make_grade_cell(const QuestionGrade& grade) {
  const std::string points = format_significant(grade.points);
  const LocalizedText text = grade.needs_teacher() ? "grading.to_read"_t
                             : grade.is_overridden ? points
                             : grade.verdict == Verdict::Unanswered
                                 ? "–"
                                 : (grade.verdict == Verdict::Correct ? "✓ " : "✗ ") + points;
  return {.text = text, .color = get_verdict_color(grade)};
}

TableModel make_gradebook_table(const ClassGrades& grades, const GradeSelection& selection) {
  std::vector<TableColumn> columns{{"student.id"_t, Align::Left}, {"student.name"_t, Align::Left, true}};
  const std::size_t question_count = grades.lesson->list_question_steps().size();
  for (std::size_t index = 0; index < question_count; ++index)
    columns.push_back({"grading.question_column"_t(index + 1)});
  columns.push_back({"grading.total"_t});
  const auto get_cell = [&grades, selection, question_count](std::size_t row,
                                                             std::size_t column) -> TableCell {
    const Student& student = grades.gradebook->entries[row].submission.student;
    if (column < 2) return {column == 0 ? student.id : student.name};
    if (row >= grades.grades.size()) return {"…"};
    if (column == question_count + 2)
      return {.text = format_significant(grades.grades[row].total), .is_bold = true};
    TableCell cell = make_grade_cell(grades.grades[row].questions[column - 2]);
    cell.is_bold = row == selection.entry_index && column - 2 == selection.question_index;
    return cell;
  };
  return {columns, grades.gradebook->entries.size(), get_cell, selection.entry_index};
}

void draw_drop_zone(Card& card, Rect rect) {
  card.ui.paint(LineShape{{{rect.left, rect.top},
                           {rect.right, rect.top},
                           {rect.right, rect.bottom},
                           {rect.left, rect.bottom},
                           {rect.left, rect.top}},
                          kOutlineColor,
                          1.5F,
                          5});
  const float width = rect.get_width() - 24;
  rect = Rect::from_center(rect.get_center(), width,
                           card.ui.measure_text_height("grading.drop"_t, kCaptionStyle, width) + 34);
  Figure figure = card.make_figure();
  rect.take_top(figure.add_paragraph(rect, "grading.drop"_t, kCaptionStyle, Align::Center), 4);
  card.ui.paint(figure);
  if (const auto text = draw_text_area(card.ui, rect.inset(std::max(0.0F, width / 2 - 150), 0),
                                       {"grading.links", "grading.paste"_t, {}, "grading.paste"_t}))
    card.context.host.read_submission_links(*text);
}

// A written answer counts by the share of its points.
void draw_question_shares(Card& card, Form& form, const ClassGrades& grades, GradeSelection& selection) {
  const std::vector<std::size_t> steps = grades.lesson->list_question_steps();
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const LessonQuestion& question = grades.lesson->get_question(steps[index]);
    double right_count = 0;
    double count = 0;
    for (const StudentGrade& student : grades.grades) {
      const QuestionGrade& grade = student.questions[index];
      if (grade.needs_teacher()) continue;
      right_count += grade.is_overridden && question.points > 0
                         ? std::min(1.0, grade.points / question.points)
                     : grade.verdict == Verdict::Correct ? 1
                                                         : 0;
      ++count;
    }
    const double share = divide_or_missing(right_count, count);
    const LocalizedText label =
        "prepare.numbered"_t(index + 1, question.text.get_text(card.context.get_language()));
    Rect rect = form.allocate_row(22, 0);
    const WidgetResponse response =
        card.ui.handle_interaction(rect, {"grading.share." + std::to_string(index), Role::Button, label,
                                          format_percent(share, 0), index == selection.question_index});
    if (response.clicked) selection.question_index = index;
    if (response.hovered) card.ui.set_tooltip(label);
    card.ui.draw_label(rect.take_right(40, 6), format_percent(share, 0), kCaptionStyle.with_color(kTextColor),
                       Align::Right);
    Rect bar_rect = rect.take_right(0.3F * rect.get_width(), 8).with_height(9);
    card.ui.paint(RectShape{bar_rect, kBorderColor, kTransparent, 4});
    if (share > 0)
      card.ui.paint(RectShape{bar_rect.take_left(bar_rect.get_width() * share),
                              share < 0.5 ? get_class_color(1) : kAccentColor, kTransparent, 4});
    const TextStyle style = kCaptionStyle.with_color(kTextColor).with_bold(index == selection.question_index);
    card.ui.draw_label(
        rect,
        card.get_text_layout().elide_text(card.get_text_layout().translate(label), style, rect.get_width()),
        style);
  }
}

void draw_answer_values(Card& card, Form& form, const QuestionGrade& grade) {
  const LessonQuestion& question = *grade.question;
  const Language language = card.context.get_language();
  const bool is_short = question.kind != LessonQuestion::Kind::FreeText &&
                        question.kind != LessonQuestion::Kind::Choice && grade.answer.size() < 30;
  const TextStyle style = is_short ? TextStyle{20, kTextColor, true} : kBodyStyle;
  Rect rect = form.allocate_row(0, 0);
  Form answered(card.ui, is_short ? rect.take_left(0.4F * rect.get_width(), 10) : rect);
  answered.draw_note("grading.answered_label", "grading.answered"_t, kTickStyle);
  answered.draw_note("grading.answered",
                     grade.verdict == Verdict::Unanswered ? "student.no_answer"_t
                                                          : format_answer(question, grade.answer, language),
                     style.with_color(is_short ? get_verdict_color(grade) : kTextColor));
  if (!is_short) rect.top += answered.get_height();
  Form expected(card.ui, rect);
  if (grade.expected.has_value()) {
    const LocalizedText value = format_expected_answer(question, grade.expected, language);
    expected.draw_note("grading.expected_label",
                       question.answer ? "grading.expected"_t : "grading.expected_on_rows"_t, kTickStyle);
    expected.draw_note("grading.expected",
                       question.tolerance && !grade.expected.numbers.empty()
                           ? LocalizedText::join({value, format_significant(*question.tolerance)}, " ± ")
                           : value,
                       style);
  }
  form.allocate_row(is_short ? std::max(answered.get_height(), expected.get_height())
                             : answered.get_height() + expected.get_height(),
                    0);
  if (!grade.expected.error.empty())
    form.draw_note("grading.error", grade.expected.error, kCaptionStyle.with_color(kErrorColor));
}

void draw_teacher_marks(ViewContext& context, Form& form, const GradebookEntry& entry,
                        std::size_t entry_index, const QuestionGrade& grade) {
  const std::string& id = grade.question->id;
  Rect rect = form.allocate_row(kControlHeight);
  if (draw_button_at_right(context.ui, rect, {"grading.open", "grading.open"_t}))
    context.emit(OpenStudentWork{entry_index, grade.step});
  const TextFieldProps points_field{"grading.points", "author.points"_t,
                                    grade.is_overridden ? format_significant(grade.points, 6) : "",
                                    grade.needs_teacher() ? "?" : format_significant(grade.points, 6)};
  context.ui.draw_label(
      rect.take_left(context.ui.get_text_layout().measure_width("author.points"_t, kCaptionStyle), 8),
      "author.points"_t, kCaptionStyle);
  if (const auto text = draw_text_field(context.ui, rect.take_left(60, 6), points_field)) {
    const double points = parse_answer_number(*text).value_or(kMissing);
    const auto set_points = [=](Gradebook& gradebook) {
      is_missing(points) ? void(gradebook.entries[entry_index].points.erase(id))
                         : void(gradebook.entries[entry_index].points[id] = points);
    };
    const NumberRange range{0, grade.question->points};
    context.emit(
        text->empty() || range.contains(points)
            ? Action(EditGradebook{set_points})
            : ShowMessage{"form.out_of_range"_t("author.points"_t, range.format_description()), true});
  }
  context.ui.draw_label(rect, "/ " + format_significant(grade.question->points), kCaptionStyle);
  const std::string comment = entry.comments.contains(id) ? entry.comments.at(id) : "";
  if (const auto text =
          draw_text_area(context.ui, form.allocate_row(52),
                         {"grading.comment", "grading.comment"_t, comment, "grading.comment"_t})) {
    context.emit(EditGradebook{[entry_index, id, value = *text](Gradebook& gradebook) {
      value.empty() ? void(gradebook.entries[entry_index].comments.erase(id))
                    : void(gradebook.entries[entry_index].comments[id] = value);
    }});
  }
}

// Returns the next answer after `selection` that the teacher has to read, going down each question's column.
std::optional<GradeSelection> find_next_unread(const ClassGrades& grades, const GradeSelection& selection) {
  const std::size_t student_count = grades.grades.size();
  const std::size_t cell_count = student_count * grades.grades[0].questions.size();
  for (std::size_t offset = 1; offset < cell_count; ++offset) {
    const std::size_t cell =
        (selection.question_index * student_count + selection.entry_index + offset) % cell_count;
    if (grades.grades[cell % student_count].questions[cell / student_count].needs_teacher())
      return GradeSelection{cell % student_count, cell / student_count};
  }
  return std::nullopt;
}

void draw_selected_answer(Card& card, Form& form, const ClassGrades& grades, GradeSelection& selection) {
  const GradebookEntry& entry = grades.gradebook->entries[selection.entry_index];
  const QuestionGrade& grade = grades.grades[selection.entry_index].questions[selection.question_index];
  card.ui.paint(RectShape{form.allocate_row(13, 0).with_height(1), kBorderColor});
  form.draw_note("grading.selected",
                 "grading.selected"_t(entry.submission.student.name.empty() ? entry.submission.student.id
                                                                            : entry.submission.student.name,
                                      selection.question_index + 1),
                 kHeadingStyle);
  form.draw_note("grading.question", grade.question->text.get_text(card.context.get_language()),
                 kCaptionStyle.with_color(kTextColor));
  draw_answer_values(card, form, grade);
  draw_teacher_marks(card.context, form, entry, selection.entry_index, grade);
  if (!grade.expected.calculation.empty()) {
    Rect rect = form.allocate_row(0, 0);
    const float top = rect.top;
    card.draw_calculation_step(rect, {grade.expected.calculation});
    form.allocate_row(rect.top - top, 0);
  }
  const std::optional<GradeSelection> next = find_next_unread(grades, selection);
  const std::optional<std::size_t> clicked_index = form.draw_buttons(
      {{"grading.next", "grading.next"_t, ButtonProps::Kind::Outlined, Icon::Right, false, !next},
       {"grading.remove", "grading.remove"_t, ButtonProps::Kind::Flat}});
  if (clicked_index == 1) {
    card.context.emit(EditGradebook{[index = selection.entry_index](Gradebook& gradebook) {
                                      gradebook.entries.erase(gradebook.entries.begin() +
                                                              static_cast<std::ptrdiff_t>(index));
                                    },
                                    true});
    card.context.emit(ShowMessage{"grading.removed"_t(entry.submission.student.id)});
  }
  if (clicked_index == 0 && next) selection = *next;
}

}  // namespace

void draw_gradebook_table(Card& card) {
  const ClassGrades& grades = get_class_grades(card.context);
  if (grades.gradebook->entries.empty()) return draw_drop_zone(card, card.body.inset(2));
  draw_drop_zone(card, card.body.take_bottom(card.body.get_width() < 620 ? 92 : 72, 14).inset(2, 0));
  auto& selection = card.ui.get_widget_state<GradeSelection>("grading.selection");
  const TableModel table = make_gradebook_table(grades, selection);
  if (const TableResponse response = draw_table_view(card.ui, "gradebook.table", card.body, table);
      response.row) {
    selection.entry_index = *response.row;
    if (response.column >= 2 && response.column + 1 < table.columns.size())
      selection.question_index = response.column - 2;
  }
}

void draw_rejected_files(Card& card) {
  ViewContext& context = card.context;
  const std::vector<RejectedFile>& files = get_class_grades(context).gradebook->rejected_files;
  if (files.empty()) return card.draw_placeholder("grading.none_rejected"_t);
  draw_scroll_area(card.ui, card.id, card.body, [&](const Rect& rect) {
    Form form(card.ui, rect);
    for (std::size_t index = 0; index < files.size(); ++index) {
      const std::string id = "rejected." + std::to_string(index);
      Rect row_rect = form.allocate_row(26, 0);
      if (draw_button_at_right(
              card.ui, row_rect,
              {id + ".dismiss", "page.dismiss"_t, ButtonProps::Kind::Flat, Icon::Close, true}))
        context.emit(EditGradebook{[index](Gradebook& gradebook) {
                                     gradebook.rejected_files.erase(gradebook.rejected_files.begin() +
                                                                    static_cast<std::ptrdiff_t>(index));
                                   },
                                   files[index].duplicate.has_value()});
      if (files[index].duplicate &&
          draw_button_at_right(card.ui, row_rect, {id + ".use", "grading.use_duplicate"_t}))
        context.emit(UseDuplicate{index});
      card.ui.draw_label(row_rect, files[index].file_name, kBodyStyle.with_bold());
      card.ui.add_accessibility_node(row_rect, {id + ".name", Role::Text, files[index].file_name});
      form.draw_note(id + ".message", files[index].message, kCaptionStyle.with_color(kErrorColor));
    }
    return form.get_height();
  });
}

void draw_graded_answer(Card& card) {
  const ClassGrades& grades = get_class_grades(card.context);
  if (grades.grades.empty() || grades.grades[0].questions.empty())
    return card.draw_placeholder("grading.about"_t);
  auto& selection = card.ui.get_widget_state<GradeSelection>("grading.selection");
  selection.entry_index = std::min(selection.entry_index, grades.gradebook->entries.size() - 1);
  selection.question_index = std::min(selection.question_index, grades.grades[0].questions.size() - 1);
  draw_scroll_area(card.ui, card.id, card.body, [&](const Rect& rect) {
    Form form(card.ui, rect);
    draw_question_shares(card, form, grades, selection);
    if (selection.entry_index < grades.grades.size()) draw_selected_answer(card, form, grades, selection);
    return form.get_height();
  });
}

}  // namespace coppice
