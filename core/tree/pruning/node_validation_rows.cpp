#include "tree/pruning/node_validation_rows.h"

#include <numeric>

namespace coppice {

NodeValidationRows::NodeValidationRows(const DataMatrix& rows)
    : storage_(std::make_shared<std::vector<WeightedRow>>()) {
  for (std::uint32_t row = 0; row < rows.size(); ++row) {
    if (!is_missing(rows.targets[row])) storage_->push_back({.row = row});
  }
  rows_ = *storage_;
}

NodeValidationRows::Partition NodeValidationRows::partition_rows(const DataMatrix& rows,
                                                                 const Split& split) const {
  Partition partition;
  partition.parent_ = *this;
  std::vector<std::uint32_t>& offsets = partition.offsets_;
  offsets.resize(split.branch_count - kEveryBranch + 1);
  // Counting sort. Filling from the back turns each group's end offset into its start offset.
  std::vector<WeightedRow> unsorted(rows_.begin(), rows_.end());
  for (WeightedRow& weighted_row : unsorted) {
    weighted_row.branch = split.get_branch(rows.get_value(weighted_row.row, split.feature));
    ++offsets[weighted_row.branch - kEveryBranch];
  }
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  for (std::size_t index = unsorted.size(); index-- > 0;)
    rows_[--offsets[unsorted[index].branch - kEveryBranch]] = unsorted[index];
  return partition;
}

std::span<NodeValidationRows::WeightedRow> NodeValidationRows::Partition::get_branch_rows(int branch) const {
  const std::size_t group = branch - kEveryBranch;
  return parent_.rows_.subspan(offsets_[group], offsets_[group + 1] - offsets_[group]);
}

NodeValidationRows NodeValidationRows::Partition::make_child_rows(std::size_t branch, double fraction) const {
  NodeValidationRows make_child_rows = parent_;
  make_child_rows.rows_ = get_branch_rows(static_cast<int>(branch));
  if (fraction <= 0 || get_branch_rows(kEveryBranch).empty()) return make_child_rows;
  make_child_rows.storage_ =
      std::make_shared<std::vector<WeightedRow>>(make_child_rows.rows_.begin(), make_child_rows.rows_.end());
  for (const WeightedRow& missing_row : get_branch_rows(kEveryBranch))
    make_child_rows.storage_->push_back({missing_row.fraction * fraction, missing_row.row});
  make_child_rows.rows_ = *make_child_rows.storage_;
  return make_child_rows;
}

}  // namespace coppice
