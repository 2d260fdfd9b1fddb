#pragma once

#include "widgets/form.h"

namespace coppice {

// Draws a horizontally centered popup sized to its contents. Open it with Ui::open_popup(id).
void draw_dialog(Ui& ui, const std::string& id, const LocalizedText& title,
                 const std::function<void(Form&)>& draw_contents);

}  // namespace coppice
