#include "features/evaluate/evaluation_view_model.h"

#include <cstring>

namespace coppice {
namespace {

// A single model trains as the only member of a committee, so that it can run on a worker like any ensemble.
FitRequest make_evaluation_request(const PreparedData& data, const std::shared_ptr<const ModelParams>& params,
                                   Seed seed) {
  if (is_ensemble(params->algorithm)) return data.make_ensemble_request(params, seed);
  FitRequest request = data.make_fit_request(params, seed);
  request.params = std::make_shared<ModelParams>(
      ModelParams{.algorithm = Algorithm::Voting, .members = {params}, .shares_seed = true});
  return request;
}

}  // namespace

Metrics compute_baseline_metrics(const Dataset& data, const DataMatrix& rows) {
  const std::vector<double> output = compute_baseline_output(data.schema, data.train);
  std::vector<double> outputs;
  for (std::size_t row = 0; row < rows.size(); ++row) outputs.append_range(output);
  const double prediction = data.schema.is_regression() ? output[0] : argmax(output);
  return {data.schema, outputs, std::vector(rows.size(), prediction), rows.targets};
}

EvaluationViewModel::EvaluationViewModel(std::shared_ptr<const PreparedData> data,
                                         const std::shared_ptr<const ModelParams>& params, Seed seed)
    : PendingJob((is_ensemble(params->algorithm) ? estimate_member_cost : estimate_fit_cost)(
          *params, data->schema, data->train.size())),
      data_(std::move(data)),
      is_ensemble_(is_ensemble(params->algorithm)),
      run_(make_evaluation_request(*data_, params, seed)) {}

Status EvaluationViewModel::refresh(std::optional<Cutoff> cutoff) {
  if (std::exchange(cutoff_, cutoff) != cutoff) {
    surface_.reset();
    for (SplitState& state : splits_) state.evaluation.predictions.clear();
  }
  COPPICE_TRY(run_.get_status());
  COPPICE_TRY(combiner_status_);
  if (is_trained() || !run_.is_finished()) return {};
  combiner_status_ = run_.fit_combiner();
  COPPICE_TRY(combiner_status_);
  model_ = is_ensemble_ ? &run_.get_ensemble() : run_.get_ensemble().members[0].models[0].get();
  explainer_ = ShapExplainer::create(*model_, data_->schema);
  return {};
}

bool EvaluationViewModel::predict_in_batches(const PredictionInput& inputs, BatchLoop& loop,
                                             std::vector<double>& outputs, FrameBudget& budget) const {
  const std::size_t outputs_per_batch = inputs.get_batch_size() * model_->get_output_count();
  outputs.resize(inputs.get_batch_count() * outputs_per_batch);
  return budget.run_task([&](const Deadline& deadline) {
    return loop.run(inputs.get_batch_count(), deadline, [&](std::size_t first_batch, std::size_t count) {
      model_->predict(inputs.slice_batches(first_batch, count),
                      std::span(outputs).subspan(first_batch * outputs_per_batch, count * outputs_per_batch));
    });
  });
}

void EvaluationViewModel::apply_cutoff(const DataMatrix& rows, SplitEvaluation& evaluation) const {
  const Schema& schema = data_->schema;
  evaluation.predictions = outputs_to_predictions(*this, schema, evaluation.outputs);
  if (schema.is_regression())
    return evaluation.metrics.set_regression_metrics(evaluation.predictions, rows.targets);
  evaluation.metrics.set_label_metrics(
      evaluation.confusion.emplace(schema.classes.size(), evaluation.predictions, rows.targets),
      schema.positive_class);
}

const SplitEvaluation* EvaluationViewModel::predict_split(DataSplit data_split, FrameBudget& budget) {
  const DataMatrix& rows = get_split_rows(*data_, data_split);
  SplitState& state = splits_[std::to_underlying(data_split)];
  if (!state.evaluation.predictions.empty()) return &state.evaluation;
  if (!predict_in_batches(rows, state.loop, state.evaluation.outputs, budget)) return nullptr;
  apply_cutoff(rows, state.evaluation);
  return &state.evaluation;
}

const SplitEvaluation* EvaluationViewModel::evaluate_split(DataSplit data_split, FrameBudget& budget) {
  if (predict_split(data_split, budget) == nullptr) return nullptr;
  const Schema& schema = data_->schema;
  const DataMatrix& rows = get_split_rows(*data_, data_split);
  SplitState& state = splits_[std::to_underlying(data_split)];
  SplitEvaluation& evaluation = state.evaluation;
  // Each curve sorts the rows, and so does the baseline.
  state.has_metrics = state.has_metrics || budget.run_low_priority_task([&](const Deadline& deadline) {
    const std::vector<std::uint32_t> classes = list_ranked_classes(schema);
    while (evaluation.curves.size() < classes.size()) {
      const std::uint32_t k = classes[evaluation.curves.size()];
      evaluation.curves.emplace_back(select_class_outputs(evaluation.outputs, schema.classes.size(), k),
                                     rows.targets, k);
      if (deadline.is_expired()) return false;
    }
    evaluation.metrics.set_ranking_metrics(evaluation.curves);
    if (!schema.is_regression()) evaluation.metrics.set_log_loss(evaluation.outputs, rows.targets);
    evaluation.baseline_metrics = compute_baseline_metrics(*data_, rows);
    return true;
  });
  return state.has_metrics ? &evaluation : nullptr;
}

const DecisionSurface* EvaluationViewModel::compute_surface(const std::shared_ptr<const FeatureSlice>& slice,
                                                            FrameBudget& budget) {
  if (!grid_ || &grid_->get_slice() != slice.get()) {
    grid_.emplace(slice, compute_surface_resolution(model_->get_output_count()));
    grid_loop_ = {};
    surface_.reset();
  }
  if (surface_) return &*surface_;
  const SliceGrid& grid = *grid_;
  if (!predict_in_batches(grid.get_inputs(), grid_loop_, grid_outputs_, budget)) return nullptr;
  PredictionColormap colormap{.value_colormap = make_target_colormap(*data_)};
  if (!data_->schema.is_regression())
    colormap.select_class = [this](std::span<const double> probabilities) {
      return select_class(probabilities);
    };
  return &surface_.emplace(render_surface(grid, grid_outputs_, colormap));
}

const PartialDependence* EvaluationViewModel::compute_dependence(std::size_t feature, FrameBudget& budget) {
  PartialDependence& dependence = dependences_.try_emplace(feature, *model_, *data_, feature).first->second;
  return budget.run_task([&](const Deadline& deadline) { return dependence.extend(deadline); }) ? &dependence
                                                                                                : nullptr;
}

Result<const ShapExplainer*> EvaluationViewModel::explain_row(std::span<const double> row,
                                                              FrameBudget& budget) {
  COPPICE_TRY(explainer_);
  if (explained_row_.empty() || std::memcmp(explained_row_.data(), row.data(), row.size_bytes()) != 0) {
    explained_row_.assign(row.begin(), row.end());
    explainer_->set_rows({explained_row_, row.size()});
  }
  return budget.run_task([&](const Deadline& deadline) { return explainer_->extend(deadline); })
             ? &*explainer_
             : nullptr;
}

}  // namespace coppice
