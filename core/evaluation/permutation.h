// Breiman's permutation importance: the increase in a member's out-of-bag error when one feature's values are
// permuted among its out-of-bag rows, averaged over the members.
#pragma once

#include <vector>

#include "ensemble/bagging.h"
#include "support/deadline.h"

namespace coppice {

class PermutationImportance {
 public:
  // `bagging` and `members` must outlive this object. `members` may be appended to.
  PermutationImportance(const Bagging& bagging, const std::vector<Member>& members);

  // Returns true once the first `member_count` members have been evaluated.
  bool extend(std::size_t member_count, const Deadline& deadline);
  // Per feature, averaged over the evaluated members among the first `member_count`. Empty if none of them
  // has an out-of-bag row.
  [[nodiscard]] std::vector<double> compute_mean_increases(std::size_t member_count) const;

 private:
  void begin_member();
  [[nodiscard]] double compute_error_increase(std::size_t feature);

  const Bagging* bagging_;
  const std::vector<Member>* members_;
  std::vector<std::vector<double>>
      error_increases_;  // per evaluated member; empty if it has no out-of-bag rows

  // State of the member being evaluated.
  DataMatrix oob_rows_;
  double baseline_error_ = 0;
  std::vector<double> current_increases_;
};

}  // namespace coppice
