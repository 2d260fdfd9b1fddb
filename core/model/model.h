#pragma once

#include <memory>
#include <span>
#include <vector>

#include "data/prediction_input.h"
#include "model/cutoff.h"
#include "model/model_type.h"
#include "support/bytes.h"
#include "support/statistics.h"

namespace coppice {

// The class index returned when a voting rule abstains.
inline constexpr int kRejected = -1;

// A fitted tree, ensemble or other learner.
class Model {
 public:
  virtual ~Model() = default;

  [[nodiscard]] virtual ModelTag get_tag() const = 0;
  // Outputs per input: 1 for regression, or one probability per class.
  [[nodiscard]] virtual std::size_t get_output_count() const = 0;
  // Writes get_output_count() values per input to `out`.
  virtual void predict(const PredictionInput& inputs, std::span<double> out) const = 0;
  // Returns the predicted class for one input's `probabilities`, or kRejected.
  [[nodiscard]] int select_class(std::span<const double> probabilities) const {
    return cutoff ? cutoff->select_class(probabilities) : select_default_class(probabilities);
  }
  // Adds `scale` × each feature's total of weight × gain.
  virtual void accumulate_gains(double scale, std::span<double> totals) const = 0;
  [[nodiscard]] virtual bool uses_feature(std::size_t feature) const = 0;
  virtual void serialize(ByteWriter& out) const = 0;

  [[nodiscard]] std::vector<double> predict_outputs(const PredictionInput& inputs) const {
    std::vector<double> out(inputs.size() * get_output_count());
    predict(inputs, out);
    return out;
  }

  // Applies select_class() to each input's slice of `outputs`.
  [[nodiscard]] std::vector<double> select_classes(std::span<const double> outputs) const {
    std::vector<double> labels(outputs.size() / get_output_count());
    for (std::size_t index = 0; index < labels.size(); ++index)
      labels[index] = select_class(outputs.subspan(index * get_output_count(), get_output_count()));
    return labels;
  }

  // Each feature's fraction of the total weighted gain.
  [[nodiscard]] std::vector<double> compute_feature_importances(std::size_t feature_count) const {
    std::vector<double> importances(feature_count);
    accumulate_gains(1, importances);
    normalize(importances);
    return importances;
  }

  std::optional<Cutoff> cutoff;

 private:
  [[nodiscard]] virtual int select_default_class(std::span<const double> probabilities) const {
    return static_cast<int>(argmax(probabilities));
  }
};

// `model` must be newly created, and not yet shared.
inline std::shared_ptr<const Model> set_cutoff(std::shared_ptr<const Model> model,
                                               std::optional<Cutoff> cutoff) {
  std::const_pointer_cast<Model>(model)->cutoff = cutoff;
  return model;
}

}  // namespace coppice
