// Turns a project or an experiment with embedded tables into what its link holds, for the command line.
#pragma once

#include "support/result.h"

namespace coppice {

struct SharingOptions {
  bool includes_unused_columns = false;
  bool includes_draft_assignment = false;  // if so, it applies to the recipient
};

// Omits the same things as ProjectPurpose::Sharing, but keeps `model` as it is. Fails unless the page can
// open `json`.
Result<std::string> make_shared_project(std::string_view json, const SharingOptions& options);

}  // namespace coppice
