// Converts between a lesson's steps and documents, and makes each student's variant.
#pragma once

#include "document/document.h"

namespace coppice {

// Gives the student with `student_id` their own rows and seed. An empty ID changes nothing.
void apply_variant(const Lesson& lesson, const std::string& student_id, DataSpec& data, SplitSpec& split,
                   Seed& seed);

// Returns the step's project as its author set it up, with only its own tables. Before the first state it is
// empty.
Document load_authored_document(const Lesson& lesson, std::size_t step);
// The same as a student gets it: their variant, with the step's layout and locks.
Document load_step_document(const Lesson& lesson, std::size_t step, const std::string& student_id);
// Sets the layout of `document`, and locks the areas that then have no control.
void apply_layout(Document& document, const StepLayout& layout);

// Adds `other_tables` to those of `document`. Its own take the name of an equal table there, or else a free
// name.
void merge_tables(Document& document, const TableMap& other_tables);

// Returns the screen of `document` as a project without tables, lesson or teacher's work.
std::string serialize_screen(Document document);
// The same for a step of `lesson`, to which it adds the tables. `schema` is null if the data is invalid.
std::string capture_step_state(Document document, const Schema* schema, Lesson& lesson);

// Returns the copy to hand out: without unused columns and, if it is graded, without its answers.
LessonPtr make_student_lesson(const LessonPtr& lesson);

// The answers and, if `includes_states`, the screens that the student has changed. Requires a custom lesson.
Submission make_submission(const Document& document, bool includes_states);

}  // namespace coppice
