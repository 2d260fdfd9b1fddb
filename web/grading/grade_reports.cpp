#include "grading/grade_reports.h"

#include "figures/markup.h"
#include "support/terminal.h"

namespace coppice {
namespace {

void write_expected_value(JsonWriter& json, const ExpectedAnswer& expected) {
  !expected.names.empty() ? json.write_value(expected.names[0])
                          : json.write_value(expected.numbers.empty() ? kMissing : expected.numbers[0]);
}

}  // namespace

Result<std::string> format_answer_key(const Lesson& lesson, const AnswerKey& key, bool as_json) {
  std::vector<std::pair<const LessonQuestion*, ExpectedAnswer>> answers;
  std::string text;
  for (const std::size_t step : lesson.list_question_steps()) {
    const LessonQuestion& question = lesson.get_question(step);
    const ExpectedAnswer& expected =
        answers.emplace_back(&question, get_expected_answer(question, key[step])).second;
    if (!expected.error.empty()) return make_failure("text.pair"_t(question.id, expected.error));
    const LocalizedText value = expected.has_value()
                                    ? format_expected_answer(question, expected, Language::English)
                                    : "grading.written"_t;
    text += escape_control_characters("text.pair"_t(question.id, value).to_english()) + "\n";
  }
  if (!as_json) return text;
  return write_json_to_string([&](JsonWriter& json) {
           json.begin_object();
           json.write_key("answers").begin_object();
           for (const auto& [question, expected] : answers)
             write_expected_value(json.write_key(question->id), expected);
           json.end_object();
           json.write_key("ties").begin_object();
           for (const auto& [question, expected] : answers) {
             if (expected.names.size() > 1) json.write_key(question->id).write_array(expected.names);
             if (expected.numbers.size() > 1) json.write_key(question->id).write_array(expected.numbers);
           }
           json.end_object();
           json.end_object();
         }) +
         "\n";
}

std::string format_grades_json(const Gradebook& gradebook, std::span<const StudentGrade> grades) {
  return write_json_to_string([&](JsonWriter& json) {
           json.begin_object();
           json.write_key("students").begin_array();
           for (std::size_t index = 0; index < grades.size(); ++index) {
             const GradebookEntry& entry = gradebook.entries[index];
             json.begin_object();
             json.write_key("id").write_value(entry.submission.student.id);
             json.write_key("name").write_value(entry.submission.student.name);
             json.write_key("file").write_value(entry.file_name);
             json.write_key("total").write_value(grades[index].total);
             json.write_key("points").begin_object();
             for (const QuestionGrade& grade : grades[index].questions)
               json.write_key(grade.question->id).write_value(grade.points);
             json.end_object();
             json.write_key("to_read").begin_array();
             for (const QuestionGrade& grade : grades[index].questions) {
               if (grade.needs_teacher()) json.write_value(grade.question->id);
             }
             json.end_array();
             json.end_object();
           }
           json.end_array();
           json.write_key("errors").begin_array();
           for (const RejectedFile& file : gradebook.rejected_files) {
             json.begin_object();
             json.write_key("file").write_value(file.file_name);
             json.write_key("message").write_value(file.message);
             json.end_object();
           }
           json.end_array();
           json.end_object();
         }) +
         "\n";
}

std::string format_grades_csv(const Lesson& lesson, const Gradebook& gradebook,
                              std::span<const StudentGrade> grades, Language language) {
  std::vector<TableColumn> columns{{"student.id"_t}, {"student.name"_t}};
  std::map<std::string, std::string> titles;  // by question ID
  for (const std::size_t step : lesson.list_question_steps()) {
    const std::string& id = lesson.get_question(step).id;
    const std::string number = std::to_string(titles.size() + 1);
    // After steps are moved, a numbered ID differs from the number that the gradebook shows.
    const bool is_renumbered = id.starts_with('q') && parse_number(id.substr(1)) && id.substr(1) != number;
    columns.push_back({titles[id] = is_renumbered
                                        ? std::string("Q").append(number).append(" (").append(id).append(")")
                                        : id});
  }
  columns.append_range(std::array<TableColumn, 3>{
      {{"grading.total"_t}, {"grading.to_read_column"_t}, {"grading.comments"_t}}});
  std::vector<std::vector<TableCell>> rows;
  for (std::size_t index = 0; index < grades.size(); ++index) {
    const GradebookEntry& entry = gradebook.entries[index];
    // Excel rounds a number of more than 15 digits, and shows one of 12 in scientific notation.
    columns[0].is_categorical |= entry.submission.student.id.size() > 11;
    std::vector<TableCell>& row = rows.emplace_back(
        std::vector<TableCell>{{entry.submission.student.id}, {entry.submission.student.name}});
    std::vector<LocalizedText> unread_ids;
    std::vector<LocalizedText> comments;
    for (const QuestionGrade& grade : grades[index].questions) {
      const std::string& id = grade.question->id;
      row.push_back({.number = grade.points});
      if (grade.needs_teacher()) unread_ids.emplace_back(titles.at(id));
      if (entry.comments.contains(id))
        comments.push_back("text.pair"_t(titles.at(id), entry.comments.at(id)));
    }
    row.append_range(std::array<TableCell, 3>{{{.number = grades[index].total},
                                               {LocalizedText::join(unread_ids, " ")},
                                               {LocalizedText::join(comments, "\n")}}});
  }
  return format_table_csv(TableModel::from_rows(columns, rows), language);
}

std::string format_feedback(const Lesson& lesson, const GradebookEntry& entry, const StudentGrade& grade,
                            Language language) {
  const auto format_points = [](double points, double max_points) {
    return "grading.points_of"_t(format_significant(points, 6), format_significant(max_points, 6));
  };
  const Student& student = entry.submission.student;
  std::vector<LocalizedText> lines{
      lesson.get_title(language), student.id + " " + student.name,
      "text.pair"_t("grading.total"_t, format_points(grade.total, compute_max_points(lesson)))};
  for (const QuestionGrade& item : grade.questions) {
    const LessonQuestion& question = *item.question;
    lines.append_range(std::array<LocalizedText, 4>{
        "", "prepare.numbered"_t(&item - grade.questions.data() + 1, question.text.get_text(language)),
        "text.pair"_t("lessons.your_answer"_t, item.verdict == Verdict::Unanswered
                                                   ? "student.no_answer"_t
                                                   : format_answer(question, item.answer, language)),
        item.needs_teacher() ? "grading.not_read"_t : format_points(item.points, question.points)});
    if (item.expected.has_value())
      lines.push_back(
          "text.pair"_t("grading.expected"_t, format_expected_answer(question, item.expected, language)));
    for (const LocalizedText& line : item.expected.calculation)
      lines.push_back(LocalizedText::join({"    ", line}, ""));
    if (!question.explanation.empty()) lines.push_back(question.explanation.get_text(language));
    if (entry.comments.contains(question.id))
      lines.push_back("text.pair"_t("grading.comment"_t, entry.comments.at(question.id)));
  }
  return "\uFEFF" + LocalizedText::join(lines, "\r\n").translate(language) + "\r\n";
}

}  // namespace coppice
