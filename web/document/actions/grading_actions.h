// Actions on the gradebook of the teacher's draft.
#pragma once

#include "document/action.h"

namespace coppice {

// Skips a file that is in the gradebook already, so that a course site's zip can be dropped again.
struct AddSubmissions {
  std::vector<SubmissionSource> sources;
  void apply(const ActionContext& context) const;
};

struct EditGradebook {
  std::function<void(Gradebook&)> edit;
  bool discards_work = false;  // the previous gradebook goes to the earlier work
  void apply(const ActionContext& context) const;
};

// Grades a student's other file. The one that it replaces is listed in its place, with its points and
// comments.
struct UseDuplicate {
  std::size_t rejected_index;
  void apply(const ActionContext& context) const;
};

// Shows a student's screen at `step`, without its locks and masks.
struct OpenStudentWork {
  static constexpr bool kRestoresViewState = true;
  std::size_t entry_index;
  std::size_t step;
  void apply(const ActionContext& context) const;
};

struct CloseStudentWork {
  static constexpr bool kRestoresViewState = true;
  void apply(const ActionContext& context) const;
};

}  // namespace coppice
