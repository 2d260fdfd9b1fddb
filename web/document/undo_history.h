// Snapshot-based undo and redo. Snapshots share tables by copy-on-write.
#pragma once

#include <deque>

#include "document/document.h"

namespace coppice {

class UndoHistory {
 public:
  using States = std::deque<std::shared_ptr<const UndoableState>>;

  UndoHistory() = default;
  UndoHistory(States states, std::size_t current_index)
      : states_(std::move(states)), current_index_(current_index) {}

  // Call after an interaction ends, so that a whole drag is one undo step.
  void record(const UndoableState& state);
  [[nodiscard]] bool can_undo() const { return current_index_ > 0; }
  [[nodiscard]] bool can_redo() const { return current_index_ + 1 < states_.size(); }
  const UndoableState& undo() { return *states_[--current_index_]; }
  const UndoableState& redo() { return *states_[++current_index_]; }
  [[nodiscard]] const States& get_states() const { return states_; }
  [[nodiscard]] std::size_t get_current_index() const { return current_index_; }

 private:
  [[nodiscard]] double count_retained_cells() const;

  States states_;
  std::size_t current_index_ = 0;
};

}  // namespace coppice
