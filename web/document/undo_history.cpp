#include "document/undo_history.h"

namespace coppice {

void UndoHistory::record(const UndoableState& state) {
  constexpr std::size_t kMaxStates = 500;
  constexpr double kMaxCells = 60e6;
  if (!states_.empty() && *states_[current_index_] == state) return;
  states_.resize(std::min(states_.size(), current_index_ + 1));
  states_.push_back(std::make_shared<const UndoableState>(state));
  while (states_.size() > 2 && (states_.size() > kMaxStates || count_retained_cells() > kMaxCells))
    states_.pop_front();
  current_index_ = states_.size() - 1;
}

double UndoHistory::count_retained_cells() const {
  std::set<const Table*> seen;
  double cell_count = 0;
  for (const auto& state : states_) {
    for (const auto& [name, table] : state->tables)
      cell_count += seen.insert(table.get()).second ? 1.0 * table->row_count * table->columns.size() : 0;
  }
  return cell_count;
}

}  // namespace coppice
