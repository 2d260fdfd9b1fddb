#include "views/lessons/class_grades.h"

#include "grading/grade_reports.h"
#include "support/strings.h"

namespace coppice {
namespace {

// Returns a JSON object from file name to text.
std::string serialize_feedback_files(const ClassGrades& grades, Language language) {
  std::set<std::u32string> used_names;
  return write_json_to_string([&](JsonWriter& json) {
    json.begin_object();
    for (std::size_t index = 0; index < grades.grades.size(); ++index) {
      const GradebookEntry& entry = grades.gradebook->entries[index];
      std::string name =
          remove_reserved_characters(entry.submission.student.id + " " + entry.submission.student.name);
      while (!used_names.insert(fold_text(name)).second) name += '_';
      json.write_key(name + ".txt")
          .write_value(format_feedback(*grades.lesson, entry, grades.grades[index], language));
    }
    json.end_object();
  });
}

}  // namespace

const ClassGrades& get_class_grades(const ViewContext& context) {
  static const GradebookPtr kEmptyGradebook = make_gradebook({});
  const TeacherWork& work = context.document.teacher;
  const GradebookPtr& gradebook = work.gradebook ? work.gradebook : kEmptyGradebook;
  auto& cached = context.ui.get_widget_state<ClassGrades>("grades");
  if (cached.lesson != work.draft || cached.gradebook != gradebook) cached = {work.draft, gradebook};
  // Every missing key is requested, so that the workers get full batches.
  for (std::size_t index = cached.grades.size(); index < gradebook->entries.size(); ++index) {
    const GradebookEntry& entry = gradebook->entries[index];
    if (const AnswerKey* key = context.app.find_answer_key(*work.draft, entry.submission.student.id);
        key != nullptr && index == cached.grades.size())
      cached.grades.push_back(grade_entry(*work.draft, entry, *key));
  }
  return cached;
}

LocalizedText summarize_grades(const ClassGrades& grades) {
  if (!grades.is_complete())
    return "grading.progress"_t(grades.grades.size(), grades.gradebook->entries.size());
  double total = 0;
  std::size_t unread_count = 0;
  for (const StudentGrade& grade : grades.grades) {
    total += grade.total;
    unread_count += std::ranges::count_if(grade.questions, &QuestionGrade::needs_teacher);
  }
  std::vector parts{"grading.graded_count"_t(grades.grades.size())};
  if (!grades.grades.empty())
    parts.push_back("grading.mean"_t(format_significant(total / grades.grades.size(), 3),
                                     format_significant(compute_max_points(*grades.lesson))));
  if (unread_count > 0) parts.push_back("grading.unread_count"_t(unread_count));
  if (const std::size_t count = grades.gradebook->rejected_files.size(); count > 0)
    parts.push_back("grading.rejected_count"_t(count));
  return LocalizedText::join(parts, " · ");
}

std::vector<MenuCommand> make_grade_exports(ViewContext& context) {
  const ClassGrades& grades = get_class_grades(context);
  const Language language = context.get_language();
  const auto make_name = [&grades, language](const LocalizedText& suffix) {
    return remove_reserved_characters(
        LocalizedText::join({grades.lesson->get_title(language), suffix}, " - ").translate(language));
  };
  return {{{"grading.save_csv"_t},
           [=, &context, &grades] {
             context.host.save_file(
                 make_name("grading.gradebook"_t) + ".csv", "text/csv",
                 format_grades_csv(*grades.lesson, *grades.gradebook, grades.grades, language));
           }},
          {{"grading.save_feedback"_t},
           [=, &context, &grades] {
             context.host.save_zip(make_name("grading.feedback"_t) + ".zip",
                                   serialize_feedback_files(grades, language));
           }},
          {{"grading.save_project"_t},
           [=, &context] { context.host.save_project(make_name("grading.gradebook"_t) + ".coppice.json"); }}};
}

}  // namespace coppice
