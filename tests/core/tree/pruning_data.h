// Datasets for the pruning and forced-split tests.
#pragma once

#include "support/learning.h"

namespace coppice {

// Quinlan's weather table.
inline PreparedDataPtr make_weather_data() {
  return load_csv_data(
      "outlook,temperature,humidity,wind,play\n"
      "sunny,hot,high,weak,no\nsunny,hot,high,strong,no\novercast,hot,high,weak,yes\n"
      "rainy,mild,high,weak,yes\nrainy,cool,normal,weak,yes\nrainy,cool,normal,strong,no\n"
      "overcast,cool,normal,strong,yes\nsunny,mild,high,weak,no\nsunny,cool,normal,weak,yes\n"
      "rainy,mild,normal,weak,yes\nsunny,mild,normal,strong,yes\novercast,mild,high,strong,yes\n"
      "overcast,hot,normal,weak,yes\nrainy,mild,high,strong,no\n");
}

inline PreparedDataPtr make_data_with_validation(const RandomDataSpec& table, Seed seed = 1) {
  Dataset dataset = make_random_dataset(table, seed);
  dataset.validation = dataset.test;
  return make_prepared_data(std::move(dataset));
}

// The misclassification count or sum of squared errors of `model` on `rows`.
inline double compute_total_error(const Model& model, const DataMatrix& rows, bool has_classes) {
  const Doubles outputs = model.predict_outputs(rows);
  double total = 0;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const auto row_outputs =
        std::span(outputs).subspan(row * model.get_output_count(), model.get_output_count());
    total += has_classes ? static_cast<double>(model.select_class(row_outputs) != rows.targets[row])
                         : std::pow(row_outputs[0] - rows.targets[row], 2);
  }
  return total;
}

}  // namespace coppice
