// Names the state of the model that an export shows.
#pragma once

#include "features/common/screen_model.h"

namespace coppice {

// Joins the nonempty `parts` with commas.
LocalizedText join_label_parts(std::vector<LocalizedText> parts);

// Formats the open member, the step and any unfinished training: "Member 2, Split 3 of 9 (partial model)".
// `job` is the screen's active job, or null.
LocalizedText format_model_state(const Document& document, const ScreenContent& content, PendingJob* job);

// Adds `caption` below `rect`. Returns the bounds of both.
Rect add_export_caption(Figure& figure, Rect rect, const LocalizedText& caption);

}  // namespace coppice
