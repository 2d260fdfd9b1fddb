// The submissions that a teacher has collected, with their own points and comments. It holds no computed
// grade.
#pragma once

#include "document/submission.h"

namespace coppice {

struct GradebookEntry {
  std::string file_name;
  Submission submission;
  // By question ID.
  std::map<std::string, double> points;
  std::map<std::string, std::string> comments;
};

struct RejectedFile {
  std::string file_name;
  std::string message;
  std::optional<GradebookEntry> duplicate;  // set if its student already has an entry
};

// A file, or a link, that should be a submission.
struct SubmissionSource {
  std::string name;
  std::string json;
  LocalizedText error;  // why there is no `json`
};

struct Gradebook {
  std::vector<GradebookEntry> entries;
  std::vector<RejectedFile> rejected_files;
  std::string json;  // set by make_gradebook(), since autosave writes it often

  // Adds an entry or a rejected file.
  void add_source(const SubmissionSource& source, const Lesson& lesson, Language language);
  [[nodiscard]] std::optional<std::size_t> find_student(const std::string& id) const;
};

using GradebookPtr = std::shared_ptr<const Gradebook>;

GradebookPtr make_gradebook(Gradebook gradebook);
GradebookPtr read_gradebook(JsonObjectReader reader);

}  // namespace coppice
