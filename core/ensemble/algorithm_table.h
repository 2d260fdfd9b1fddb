// How each Algorithm is fitted and deserialized, and what fitting it costs.
#pragma once

#include "ensemble/trainer.h"

namespace coppice {

struct CostInput {
  const ModelParams& params;
  const Schema& schema;
  double row_count;
  double column_count;  // after one-hot encoding
};

// Every field is required: a descriptor that omits one does not compile.
struct AlgorithmDescriptor {
  FitResult (*fit)(const FitRequest& request);
  std::unique_ptr<Trainer> (*make_trainer)(FitRequest request);  // null unless it is an ensemble
  double (*estimate_cost)(const CostInput& input);               // in nanoseconds
  ModelTag tag;                                                  // of the model that `fit` returns
  std::shared_ptr<const Model> (*load)(ByteReader& in);          // reads what Model::serialize() wrote
};

std::span<const AlgorithmDescriptor> get_algorithm_descriptors();
const AlgorithmDescriptor& get_descriptor(Algorithm algorithm);
inline bool is_ensemble(Algorithm algorithm) { return get_descriptor(algorithm).make_trainer != nullptr; }

// Approximate training time in nanoseconds, used to decide where to train a model or one of its members.
double estimate_fit_cost(const ModelParams& params, const Schema& schema, std::size_t row_count);
double estimate_member_cost(const ModelParams& params, const Schema& schema, std::size_t row_count);

}  // namespace coppice
