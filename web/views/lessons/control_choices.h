// The controls that a step, a slide or an embedded card can have one by one. docs/lessons.md lists their IDs.
#pragma once

#include "views/layout/view_context.h"

namespace coppice {

// Returns `chosen_ids` with the user's change. `is_compact` offers only what a slide or an embedded card can
// show.
std::vector<std::string> draw_control_checkboxes(ViewContext& context, Form& form, const std::string& id,
                                                 std::vector<std::string> chosen_ids, bool is_compact);
std::vector<std::string> list_all_control_ids();

// The sidebar of a step that lists its controls.
void draw_chosen_controls(ViewContext& context, Form& form);
// Returns the chosen controls that are a single setting, and draws one of them.
std::vector<std::string> list_chosen_settings(const ViewContext& context);
void draw_chosen_setting(ViewContext& context, Form& form, const std::string& id);

}  // namespace coppice
