// Actions that edit the table of the Voting screen's manual mode.
#pragma once

#include "document/action.h"

namespace coppice {

// `table` has the same classes and size as the current one.
struct SetManualVotes {
  VoteTable table;
  void apply(const ActionContext& context) const;
};

// Members and rows that were removed earlier return as they were. New ones copy the last.
struct ResizeManualVotes {
  std::size_t member_count;
  std::size_t row_count;
  void apply(const ActionContext& context) const;
};

// `names` is a comma-separated list, or empty for regression. A class keeps its probabilities if it is moved
// or renamed, and a new class gets probability 0.
struct SetManualClasses {
  std::string names;
  void apply(const ActionContext& context) const;
};

struct ResetManualVotes {
  void apply(const ActionContext& context) const;
};

}  // namespace coppice
