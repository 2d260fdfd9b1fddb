// Reduces a screen's content to what a lesson step shows.
#pragma once

#include "features/common/screen_content.h"
#include "grading/expected_answer.h"

namespace coppice {

// The document's own layout or, while a teacher edits a step, that step's cards.
StepLayout get_displayed_layout(const Document& document);
// Where none of the listed cards exists, as on another screen or in a member, all but the calculations show.
void apply_layout(ScreenContent& content, const StepLayout& layout);

// The steps whose answers the document's screen must mask now.
std::vector<std::size_t> list_masked_steps(const Document& document);
void add_answer_mask(ScreenContent& content, const LessonQuestion& question, const ExpectedAnswer& expected,
                     const Schema& schema);

}  // namespace coppice
