#pragma once

#include <algorithm>
#include <functional>

#include "support/deadline.h"

namespace coppice {

// A resumable loop over items of unknown cost. Batches grow while one takes under a millisecond.
class BatchLoop {
 public:
  // Calls `process(first_index, count)` until `deadline`. Returns true once all `item_count` items are done.
  bool run(std::size_t item_count, const Deadline& deadline,
           const std::function<void(std::size_t, std::size_t)>& process) {
    constexpr std::size_t kMaxBatchSize = 2048;
    while (completed_count_ < item_count) {
      const Stopwatch stopwatch;
      const std::size_t count = std::min(batch_size_, item_count - completed_count_);
      process(completed_count_, count);
      completed_count_ += count;
      if (stopwatch.get_elapsed_ms() < 1) batch_size_ = std::min(2 * batch_size_, kMaxBatchSize);
      if (deadline.is_expired()) break;
    }
    return completed_count_ == item_count;
  }

 private:
  std::size_t completed_count_ = 0;
  std::size_t batch_size_ = 1;
};

}  // namespace coppice
