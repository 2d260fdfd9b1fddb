#pragma once

#include "views/layout/view_context.h"

namespace coppice {

// Opens the Share dialog, and copies the link unless the data is too large for one.
void open_share_dialog(ViewContext& context);
// Returns an empty string if the data is too large.
std::string make_document_url(const ViewContext& context, const Document& document);
void report_copy_failure(Ui& ui);
// Receives the result of Host::start_scoring().
void show_shared_scores(Ui& ui, const std::string& text);
void save_project(ViewContext& context);
void save_report(ViewContext& context);

// Draws nothing unless the dialog is open.
void draw_share_dialog(ViewContext& context);

}  // namespace coppice
