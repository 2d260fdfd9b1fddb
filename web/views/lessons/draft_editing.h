// Form rows that edit the teacher's draft, and its warnings.
#pragma once

#include "document/actions/authoring_actions.h"
#include "views/layout/view_context.h"

namespace coppice {

// Whether each text has a version per language. The editor then changes the page's language's.
bool is_multilingual(const Lesson& lesson);
// Draws a field for `text`, of one line or more. Returns the edited text.
std::optional<Translations> draw_translations_row(const ViewContext& context, Form& form,
                                                  const std::string& id, const LocalizedText& label,
                                                  const Translations& text, int line_count = 1);
Translations edit_translation(const ViewContext& context, Translations text, const std::string& source);

// What the teacher should know about the question of `step`, found by trying several students. Empty while
// that is being computed.
std::vector<LocalizedText> list_question_warnings(const ViewContext& context, std::size_t step);

}  // namespace coppice
