#include "learners/learner.h"

namespace coppice {

void Learner::predict(const PredictionInput& inputs, std::span<double> out) const {
  std::vector<double> row;
  std::vector<double> scratch;
  for (std::size_t input_index = 0; input_index < inputs.size(); ++input_index) {
    predict_row(inputs.get_point(input_index, row), out.subspan(input_index * output_count_, output_count_),
                scratch);
  }
}

}  // namespace coppice
