// A long-running function takes a Deadline, runs until it expires and returns whether it has finished.
#pragma once

#include <chrono>

namespace coppice {

class Stopwatch {
 public:
  [[nodiscard]] double get_elapsed_ms() const {
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

class Deadline {
 public:
  explicit Deadline(double timeout_ms) : timeout_ms_(timeout_ms) {}
  static Deadline make_unlimited() { return Deadline(kNoTimeout); }

  [[nodiscard]] bool is_expired() const {
    return timeout_ms_ < kNoTimeout && stopwatch_.get_elapsed_ms() >= timeout_ms_;
  }

 private:
  static constexpr double kNoTimeout = 1e30;

  Stopwatch stopwatch_;
  double timeout_ms_;
};

}  // namespace coppice
