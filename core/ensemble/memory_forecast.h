// Predicts an ensemble's memory use, so that one that cannot fit is refused before it exhausts the memory.
#pragma once

#include "ensemble/trainer.h"

namespace coppice {

class MemoryForecast {
 public:
  // `request` must outlive the forecast.
  explicit MemoryForecast(const FitRequest& request) : request_(&request) {}

  // Fails if the ensemble cannot fit even if each of its trees is a single leaf.
  [[nodiscard]] Status check_lower_bound() const;
  // Measures the next member. Fails if the members so far show that the remaining ones cannot fit.
  Status add_member(const Member& member);

 private:
  [[nodiscard]] Status check_member_bytes(double byte_count) const;

  const FitRequest* request_;
  double member_bytes_ = 0;
  std::size_t member_count_ = 0;
};

}  // namespace coppice
