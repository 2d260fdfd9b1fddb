#include "ensemble/trainer.h"

#include "data/folds.h"
#include "ensemble/algorithm_table.h"
#include "ensemble/class_weights.h"
#include "tree/tree_fitter.h"

namespace coppice {

Result<Member> Trainer::fit_member(const FitTask& task) const {
  const auto model = fit_model(task);
  COPPICE_TRY(model);
  Member member{.models = {*model}};
  if (get_params().fold_count > 0) {
    Result<OutOfFoldResult> oof_result = cross_validate(task, **model);
    COPPICE_TRY(oof_result);
    member.oof_result = std::move(*oof_result);
  }
  return member;
}

Result<OutOfFoldResult> Trainer::cross_validate(const FitTask& task, const Model& full_model) const {
  const std::size_t output_count = get_schema().get_output_count();
  OutOfFoldResult oof_result{.outputs = std::vector<double>(get_rows().size() * output_count, kMissing)};
  std::vector<double> predictions(get_rows().size(), kMissing);
  for (const auto& fold : make_stratified_folds(*request_.data, request_.sample, get_params().fold_count,
                                                Random::derive_seed(request_.seed, kFoldStream))) {
    FitTask fold_task = task;
    std::visit(
        [&](auto& alternative) { alternative.sample = exclude_rows(std::move(alternative.sample), fold); },
        fold_task);
    // If the fold contains every sampled row (a one-row sample), fit on the full sample.
    const auto model =
        std::ranges::max(get_row_sample(fold_task).counts) > 0 ? fit_model(fold_task) : fit_model(task);
    COPPICE_TRY(model);
    const std::vector<double> outputs = (*model)->predict_outputs(select_rows(get_rows(), fold));
    for (std::size_t index = 0; index < fold.size(); ++index) {
      std::copy_n(&outputs[index * output_count], output_count,
                  &oof_result.outputs[fold[index] * output_count]);
      predictions[fold[index]] =
          full_model.select_class(std::span(outputs).subspan(index * output_count, output_count));
    }
  }
  if (!get_schema().is_regression()) oof_result.set_row_outcomes(predictions, get_rows().targets);
  return oof_result;
}

std::vector<double> Trainer::compute_prior() const {
  const std::vector<double>& weights = request_.sample.weights;
  const std::vector<double>& targets = get_rows().targets;
  std::vector<double> totals(get_schema().get_output_count());
  double total_weight = 0;
  for (std::size_t row = 0; row < weights.size(); ++row) {
    total_weight += weights[row];
    if (get_schema().is_regression()) {
      totals[0] += weights[row] * (targets[row] - targets[0]);
    } else {
      totals[static_cast<std::size_t>(targets[row])] += weights[row];
    }
  }
  for (double& total : totals) total /= total_weight;
  if (get_schema().is_regression()) totals[0] += targets[0];
  return totals;
}

std::unique_ptr<Trainer> make_trainer(FitRequest request) {
  const AlgorithmDescriptor& descriptor = get_descriptor(request.params->algorithm);
  return descriptor.make_trainer(std::move(request));
}

FitTask make_fit_task(FitRequest request) {
  apply_class_weights(*request.params, *request.data, request.sample);
  if (request.params->algorithm != Algorithm::Tree) return request;
  return TreeFitInput{.data = request.data,
                      .params = request.params->tree,
                      .sample = std::move(request.sample),
                      .seed = request.seed,
                      .targets = request.data->get_rows().targets,
                      .validation = request.data->get_validation_rows(),
                      .forced_splits = request.params->forced_splits,
                      .cutoff = request.params->cutoff};
}

Result<std::shared_ptr<const Model>> fit_model(const FitTask& task) {
  if (const auto* fit_input = std::get_if<TreeFitInput>(&task)) {
    Result<Tree> tree = fit_tree(*fit_input);
    COPPICE_TRY(tree);
    return std::make_shared<Tree>(std::move(*tree));
  }
  const auto& request = std::get<FitRequest>(task);
  const FitResult model = get_descriptor(request.params->algorithm).fit(request);
  COPPICE_TRY(model);
  return set_cutoff(*model, request.params->cutoff);
}

const RowSample& get_row_sample(const FitTask& task) {
  return std::visit([](const auto& alternative) -> const RowSample& { return alternative.sample; }, task);
}

}  // namespace coppice
