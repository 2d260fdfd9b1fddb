#include "ensemble/model_params.h"

namespace coppice {
namespace {

// Lists the non-nested fields once, for both serialization and deserialization.
template <class Archive, class Params>
void serialize_fields(Archive& archive, Params& params) {
  archive(params.algorithm, params.tree, params.estimator_count, params.row_sample_ratio,
          params.feature_sample_ratio, params.with_replacement, params.combine, params.learning_rate,
          params.resample, params.loss, params.start_at_zero, params.base_score, params.learner,
          params.max_trials, params.member_weights, params.seed_indices, params.passthrough,
          params.fold_count, params.early_stopping_rounds, params.cutoff, params.balances_classes,
          params.class_weights, params.shares_seed);
}

}  // namespace

void ModelParams::save(ByteWriter& out) const {
  serialize_fields(out, *this);
  out(base != nullptr, meta != nullptr, members.size(), forced_splits.size());
  for (const ForcedSplit& split : forced_splits)
    out(split.path, split.feature, split.threshold, split.is_leaf);
  for (const auto& nested : {base, meta}) {
    if (nested) nested->save(out);
  }
  for (const auto& member : members) member->save(out);
}

std::shared_ptr<const ModelParams> ModelParams::load(ByteReader& in) {
  auto params = std::make_shared<ModelParams>();
  serialize_fields(in, *params);
  const bool has_base = in.read_value<bool>();
  const bool has_meta = in.read_value<bool>();
  params->members.resize(in.read_value<std::size_t>());
  params->forced_splits.resize(in.read_value<std::size_t>());
  for (ForcedSplit& split : params->forced_splits)
    in(split.path, split.feature, split.threshold, split.is_leaf);
  if (has_base) params->base = load(in);
  if (has_meta) params->meta = load(in);
  for (auto& member : params->members) member = load(in);
  return params;
}

}  // namespace coppice
