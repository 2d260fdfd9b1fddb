#include "features/compare/compare_view_model.h"

#include "document/dataset_defaults.h"
#include "features/common/setting_format.h"

namespace coppice {
namespace {

std::vector<EvaluationTask> make_study_tasks(const CompareViewModel::EvaluationKey& key,
                                             std::size_t row_count) {
  using enum EvaluationTask::Kind;
  if (key.mode == CompareMode::Scores || key.mode == CompareMode::GridSearch)
    return make_cross_validation_tasks(key.models.size(), key.folds, row_count,
                                       key.mode == CompareMode::Scores);
  std::vector<EvaluationTask> tasks;
  for (std::uint32_t position = 0; position < key.sizes.size(); ++position) {
    if (key.mode == CompareMode::BiasVariance) tasks.push_back({Resample, 0, position, key.sizes[position]});
    for (std::uint32_t index = 0; key.mode == CompareMode::LearningCurve && index < kLearningCurveRepeats;
         ++index)
      tasks.push_back({Subset, 0, index, key.sizes[position]});
  }
  return tasks;
}

}  // namespace

std::uint32_t get_max_learning_size(const Dataset& data) {
  return static_cast<std::uint32_t>(std::max(1.0, data.train.size() * (data.test.has_targets() ? 1 : 0.8)));
}

std::vector<std::uint32_t> list_learning_sizes(const ComparisonConfig& config, const Dataset& data) {
  std::set<std::uint32_t> sizes;
  for (const std::uint32_t size : config.learning_sizes)
    sizes.insert(std::min(size, get_max_learning_size(data)));
  for (const double fraction : {0.05, 0.1, 0.2, 0.3, 0.45, 0.6, 0.8, 1.0}) {
    if (config.learning_sizes.empty())
      sizes.insert(
          std::max(1.0, std::floor(fraction * data.train.size() * (data.test.has_targets() ? 1 : 0.8))));
  }
  return {sizes.begin(), sizes.end()};
}

PendingJob* CompareViewModel::get_active_job() const {
  const auto unfinished = std::ranges::find_if(
      active_evaluations_, [](const auto& evaluation) { return !evaluation->run.is_finished(); });
  return unfinished != active_evaluations_.end() ? unfinished->get() : nullptr;
}

Metric CompareViewModel::get_metric() const {
  const Metric metric = document_->compare.get_metric(data_->schema.task);
  const bool is_default = metric == Metric::Accuracy && document_->compare.metric != metric;
  return is_default && document_->view.compare_mode != CompareMode::Scores ? Metric::Error : metric;
}

FoldPlan CompareViewModel::get_folds() const {
  return FoldPlan{document_->compare.fold_count, document_->compare.repeat_count}.limit_to(
      data_->train.size());
}

Status CompareViewModel::activate_evaluation(EvaluationKey key) {
  constexpr std::size_t kMaxCachedEvaluations = 100;
  constexpr std::size_t kGridResolution = 72;
  for (ModelSpec& model : key.models) model = adapt_to_schema(model, data_->schema);
  const auto cached =
      std::ranges::find(cached_evaluations_, key,
                        [](const auto& evaluation) -> const EvaluationKey& { return evaluation->key; });
  if (cached != cached_evaluations_.end()) {
    active_evaluations_.push_back(*cached);
    return {};
  }

  const Result<PreparedVariant> variant =
      key.variant == DataVariant()
          ? PreparedVariant{data_, document_->seed}
          : prepare_variant({.data = document_->data, .split = document_->split, .seed = document_->seed},
                            get_input_tables(*document_, *loaded_data_->table), key.variant);
  COPPICE_TRY(variant);
  const PreparedData& data = *variant->data;
  ComparisonPlan plan{.tasks = make_study_tasks(key, data.train.size()), .seed = variant->seed};
  double cost = 0;
  for (const ModelSpec& model : key.models) {
    plan.models.push_back(resolve_or_default(adapt_to_schema(model, data.schema), data.schema));
    cost = std::max(cost, estimate_fit_cost(*plan.models.back(), data.schema, data.train.size()));
  }
  if (key.axes) {
    const SliceGrid grid(slice_, kGridResolution);
    const PredictionGrid prediction_grid = grid.get_prediction_grid();
    plan.grid = {slice_->base_row,
                 {prediction_grid.xs.begin(), prediction_grid.xs.end()},
                 {prediction_grid.ys.begin(), prediction_grid.ys.end()},
                 prediction_grid.x_feature,
                 prediction_grid.y_feature};
  }
  if (cached_evaluations_.size() == kMaxCachedEvaluations)
    cached_evaluations_.erase(cached_evaluations_.begin());
  active_evaluations_.push_back(cached_evaluations_.emplace_back(
      std::make_shared<Evaluation>(variant->data, std::move(key), plan, cost)));
  return {};
}

Status CompareViewModel::refresh_grid_search() {
  const ComparisonConfig& config = document_->compare;
  if (std::exchange(grid_config_, config) != config) {
    active_evaluations_.clear();
    const ModelSpec model = adapt_to_schema(config.pinned_models[config.grid_model_index], data_->schema);
    grid_axes_ = select_active_axes(config.grid_axes, model, *data_);
    grid_ = {model, grid_axes_};
  }
  while (active_evaluations_.size() < grid_.variants.size() && get_active_job() == nullptr) {
    if (!active_evaluations_.empty()) active_evaluations_.back()->data.reset();
    COPPICE_TRY(activate_evaluation({CompareMode::GridSearch,
                                     grid_.variants[active_evaluations_.size()],
                                     grid_.models,
                                     {config.fold_count, config.repeat_count}}));
  }
  return {};
}

Status CompareViewModel::refresh(const PlotAxes& axes) {
  const ComparisonConfig& config = document_->compare;
  const CompareMode mode = document_->view.compare_mode;
  if (mode == CompareMode::GridSearch) return refresh_grid_search();
  grid_config_.reset();
  active_evaluations_.clear();
  EvaluationKey key{mode};
  if (mode == CompareMode::Scores) key.folds = get_folds();
  if (mode == CompareMode::LearningCurve) key.sizes = list_learning_sizes(config, *data_);
  if (mode == CompareMode::BiasVariance) {
    key.sizes.assign(config.resample_count, config.resample_size);
    // Regression fits are overlaid as curves along one feature.
    const PlotAxes plot_axes{axes.x, data_->schema.is_regression() ? std::nullopt : axes.y};
    key.axes = plot_axes;
    if (!slice_ || plot_axes != PlotAxes{slice_->x_feature, slice_->y_feature})
      slice_ = std::make_shared<FeatureSlice>(*data_, plot_axes.x, plot_axes.y, compute_median_row(*data_));
  }
  std::vector<ModelSpec> models = config.pinned_models;
  if (mode == CompareMode::Scores) models.push_back(make_baseline_spec());
  for (const ModelSpec& model : models) {
    key.models = {model};
    COPPICE_TRY(activate_evaluation(key));
  }
  return {};
}

}  // namespace coppice
