#include "ensemble/stacking.h"

#include "support/indices.h"

namespace coppice {
namespace {

// The meta learner's features for each input: all member outputs, then any passthrough features.
DataMatrix make_stacked_rows(std::span<const MemberOutputs> members, const PredictionInput& inputs,
                             bool passthrough) {
  DataMatrix stacked;
  std::vector<double> point;
  const std::size_t output_count = members[0].outputs.size() / inputs.size();
  stacked.feature_count =
      members.size() * output_count + (passthrough ? inputs.get_point(0, point).size() : 0);
  stacked.values.resize(inputs.size() * stacked.feature_count);
  for (std::size_t input_index = 0; input_index < inputs.size(); ++input_index) {
    double* const row = &stacked.values[input_index * stacked.feature_count];
    for (std::size_t k = 0; k < output_count; ++k) {
      for (std::size_t index = 0; index < members.size(); ++index)
        row[index * output_count + k] = members[index].outputs[input_index * output_count + k];
    }
    if (passthrough)
      std::ranges::copy(inputs.get_point(input_index, point), row + members.size() * output_count);
  }
  return stacked;
}

}  // namespace

LearnedCombinerResult fit_meta_learner(const FitRequest& request, std::span<const Member> members) {
  // 1. Make a dataset whose features are the members' out-of-fold outputs; see Trainer::cross_validate().
  const Dataset stacked = make_stacking_dataset(request, members, make_index_range(members.size()));
  const TrainingSet stacking_data(stacked.schema, stacked.train);

  // 2. Fit the meta learner to that dataset and the original targets.
  const auto meta_ensemble = fit_model(make_meta_request(request, stacking_data));
  COPPICE_TRY(meta_ensemble);
  return std::make_shared<LearnedCombiner>(
      LearnedCombiner{.meta_model = get_meta_model(*as_ensemble(**meta_ensemble)),
                      .passthrough = request.params->passthrough});
}

Dataset make_stacking_dataset(const FitRequest& request, std::span<const Member> members,
                              std::span<const std::uint32_t> member_indices) {
  const Schema& schema = request.data->get_schema();
  const DataMatrix& rows = request.data->get_rows();
  std::vector<MemberOutputs> oof_outputs;
  oof_outputs.reserve(member_indices.size());
  for (const std::uint32_t index : member_indices) oof_outputs.push_back({members[index].oof_result.outputs});
  Dataset data{schema, make_stacked_rows(oof_outputs, rows, request.params->passthrough)};
  data.train.targets = rows.targets;
  if (!request.params->passthrough) data.schema.features.clear();
  data.schema.features.insert(data.schema.features.begin(), oof_outputs.size() * schema.get_output_count(),
                              Feature{});
  return data;
}

FitRequest make_meta_request(const FitRequest& request, const TrainingSet& stacking_data) {
  const ModelParams voting_params{.algorithm = Algorithm::Voting, .members = {request.params->meta}};
  return {&stacking_data,
          std::make_shared<ModelParams>(voting_params),
          {request.sample.counts, request.sample.weights, RowSample::from_all_rows(stacking_data).features},
          Random::derive_seed(request.seed, kMetaStream)};
}

std::shared_ptr<const Model> get_meta_model(const Ensemble& meta_ensemble) {
  return meta_ensemble.members.empty() ? nullptr : meta_ensemble.members[0].models[0];
}

void predict_by_stacking(const Model& meta_model, bool passthrough, std::span<const MemberOutputs> members,
                         const PredictionInput& inputs, std::span<double> out) {
  meta_model.predict(make_stacked_rows(members, inputs, passthrough), out);
}

}  // namespace coppice
