// The "Earlier work" dialog, which lists the autosaved documents, and the "Not saved" mark that opens it.
#pragma once

#include "views/layout/view_context.h"

namespace coppice {

void open_saved_work_dialog(ViewContext& context);
// Takes a strip from the top of `available_rect` while autosave is not working.
void draw_unsaved_mark(ViewContext& context, Rect& available_rect);
// Draws nothing unless the dialog is open.
void draw_saved_work_dialog(ViewContext& context);

}  // namespace coppice
