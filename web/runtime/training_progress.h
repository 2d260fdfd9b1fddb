#pragma once

#include <cstdint>

#include "support/localized_text.h"

namespace coppice {

// Unfinished training that takes long enough to show a progress bar, and Cancel or Resume.
struct TrainingProgress {
  std::uint64_t job_id = 0;  // for SetJobPaused
  bool is_paused = false;
  double fraction = 0;
  LocalizedText text;
  LocalizedText widest_text;  // reserves the label's width, so that the controls beside it do not move
};

}  // namespace coppice
