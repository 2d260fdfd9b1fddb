// The table of screens, which the page and the report share.
#pragma once

#include "features/common/screen_model.h"

namespace coppice {

struct ScreenDescriptor {
  Screen screen;
  std::unique_ptr<ScreenModel> (*make_model)(const ScreenContext&);
  bool needs_training_data = true;  // if false, the screen also works while the data is invalid
  bool is_reported = true;
  // Returns an action for each mode that the report covers; null if it covers only the current one.
  std::vector<Action> (*list_report_modes)(const Document&) = nullptr;
};

// The site downloads the code of every screen but Tree on first use; see docs/architecture.md.
void set_screens_linked(bool are_linked);
bool is_linked(Screen screen);

// In the order of Screen. Every screen must be linked.
std::span<const ScreenDescriptor> get_screen_descriptors();
// `screen` must be linked.
const ScreenDescriptor& get_descriptor(Screen screen);

}  // namespace coppice
