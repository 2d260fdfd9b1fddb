#pragma once

#include "ensemble/model_params.h"

namespace coppice {

// Multiplies the weight of each row in `sample` by that of its class. A balanced class has the weight
// rows ÷ (classes × its rows).
void apply_class_weights(const ModelParams& params, const TrainingSet& data, RowSample& sample);

// Returns the mean weight of a row of each class in `sample`; 1 for an absent class.
std::vector<double> compute_mean_class_weights(const TrainingSet& data, const RowSample& sample);

}  // namespace coppice
