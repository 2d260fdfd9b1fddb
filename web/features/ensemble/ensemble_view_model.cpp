#include "features/ensemble/ensemble_view_model.h"

#include "support/indices.h"

#include "ensemble/adaboost.h"

namespace coppice {
namespace {

// Keeps the original order for small tables, as textbooks do. Otherwise sorts the rows by descending
// `magnitudes` (weights or residuals).
std::vector<std::uint32_t> sort_rows_for_display(std::span<const double> magnitudes) {
  constexpr std::size_t kMaxUnsortedRows = 30;
  std::vector<std::uint32_t> order = make_index_range(magnitudes.size());
  if (order.size() <= kMaxUnsortedRows) return order;
  const auto key = [&](std::uint32_t row) { return std::pair(-std::abs(magnitudes[row]), row); };
  std::ranges::sort(order, {}, key);
  return order;
}

}  // namespace

EnsembleViewModel::EnsembleViewModel(std::shared_ptr<const PreparedData> data, const FitRequest& request)
    : PendingJob(estimate_member_cost(*request.params, data->schema, data->train.size())),
      data_(std::move(data)),
      run_(request),
      selector_(request.params->combine.method == CombineMethod::Dynamic ? fit_dynamic_selector(request)
                                                                         : nullptr),
      staged_predictions_(*data_, get_members(), get_ensemble().combiner, as_bagging(get_trainer()),
                          selector_.value_or(nullptr)),
      states_(get_trainer().make_initial_state(),
              [this](std::size_t index, BoostingState& state) {
                get_trainer().update_state(get_members()[index], state);
              }),
      gains_(std::vector<double>(data_->schema.features.size()),
             [this](std::size_t index, std::vector<double>& totals) {
               get_members()[index].accumulate_gains(totals);
             }) {}

std::size_t EnsembleViewModel::get_submodel_count(std::size_t index) const {
  const Member& member = get_members()[index];
  const Ensemble* nested = as_ensemble(*member.models[0]);
  return nested != nullptr ? nested->members.size() : member.models.size();
}

const RoundDetail* EnsembleViewModel::compute_round_detail(MemberIndex member_index, FrameBudget& budget) {
  const Member& member = get_members()[member_index.index];
  if (member.models.size() == 1) member_index.submodel_index = 0;
  if (round_ && round_->member_index == member_index) return &*round_;
  if (!budget.run_task([&](const Deadline& deadline) { return states_.seek(member_index.index, deadline); }))
    return round_ ? &*round_ : nullptr;

  RoundDetail detail{
      member_index,
      get_trainer().make_member_task(member_index.index, member_index.submodel_index, states_.get_state()),
      member.models[member_index.submodel_index], states_.get_state()};
  states_.seek(member_index.index + 1, Deadline::make_unlimited());
  detail.state_after = states_.get_state();
  if (const Bagging* bagging = as_bagging(get_trainer())) {
    detail.sampled_rows = bagging->sample_member_rows(member_index.index);
  } else if (const AdaBoost* adaboost = as_adaboost(get_trainer())) {
    detail.losses = adaboost->compute_row_losses(*detail.model);
    detail.row_order = sort_rows_for_display(detail.state_after);
  } else {
    detail.outputs = detail.model->predict_outputs(data_->train);
    detail.row_order = sort_rows_for_display(std::get<TreeFitInput>(detail.fit_task).targets);
  }
  return &round_.emplace(std::move(detail));
}

TreeViewModel* EnsembleViewModel::get_member_tree(MemberIndex member_index, FrameBudget& budget) {
  if (member_tree_index_ == member_index) return member_tree_.get();
  const RoundDetail* detail = compute_round_detail(member_index, budget);
  if (detail == nullptr || detail->member_index.index != member_index.index ||
      (is_additive() && detail->member_index != member_index))
    return nullptr;
  member_tree_index_ = member_index;
  member_tree_.reset();

  FitTask fit_task = detail->fit_task;
  std::shared_ptr<const Model> model = detail->model;
  // At deeper nesting levels, use the first member.
  for (std::size_t inner_index = member_index.submodel_index; const Ensemble* nested = as_ensemble(*model);
       inner_index = 0) {
    if (inner_index >= nested->members.size() ||
        std::get<FitRequest>(fit_task).params->algorithm == Algorithm::Decorate)
      return nullptr;
    const std::unique_ptr<Trainer> inner_trainer = make_trainer(std::get<FitRequest>(fit_task));
    BoostingState state = inner_trainer->make_initial_state();
    for (const Member& previous : std::span(nested->members).first(inner_index))
      inner_trainer->update_state(previous, state);
    fit_task = inner_trainer->make_member_task(inner_index, 0, state);
    model = nested->members[inner_index].models[0];
  }
  if (as_tree(*model) == nullptr) return nullptr;
  member_tree_ = std::make_unique<TreeViewModel>(data_, std::get<TreeFitInput>(std::move(fit_task)), model);
  return member_tree_.get();
}

void EnsembleViewModel::set_slice(const std::shared_ptr<const FeatureSlice>& slice) {
  if (slice == slice_) return;
  slice_ = slice;
  thumbnails_.clear();
  member_surface_index_.reset();
}

const DecisionSurface& EnsembleViewModel::compute_member_surface(
    const std::shared_ptr<const FeatureSlice>& slice, const RoundDetail& round,
    const PredictionColormap& colormap) {
  set_slice(slice);
  if (member_surface_index_ != round.member_index) {
    const SliceGrid grid(slice, compute_surface_resolution(round.model->get_output_count()) /
                                    (as_tree(*round.model) != nullptr ? 1 : 2));
    member_surface_ = render_surface(grid, round.model->predict_outputs(grid.get_inputs()), colormap);
    member_surface_index_ = round.member_index;
  }
  return member_surface_;
}

PredictionColormap EnsembleViewModel::make_thumbnail_colormap(std::size_t submodel_index) const {
  if (is_additive())
    return {.value_colormap = make_leaf_ramp(*as_tree(*get_members()[0].models[submodel_index]))};
  if (data_->schema.is_regression()) return {.value_colormap = make_target_colormap(*data_)};
  return {.select_class = [model = get_members()[0].models[0]](std::span<const double> probabilities) {
    return model->select_class(probabilities);
  }};
}

const DecisionSurface* EnsembleViewModel::compute_thumbnail(const std::shared_ptr<const FeatureSlice>& slice,
                                                            MemberIndex member_index, FrameBudget& budget) {
  constexpr std::size_t kResolution = 90;
  constexpr std::size_t kMaxCachedThumbnails = 600;
  set_slice(slice);
  const std::pair key(member_index.index, member_index.submodel_index);
  if (const auto cached = thumbnails_.find(key); cached != thumbnails_.end()) return &cached->second;
  const bool is_rendered = budget.run_low_priority_task([&](const Deadline&) {
    if (thumbnails_.size() >= kMaxCachedThumbnails) thumbnails_.clear();
    const SliceGrid grid(slice, kResolution);
    thumbnails_[key] =
        render_surface(grid,
                       get_members()[member_index.index].models[member_index.submodel_index]->predict_outputs(
                           grid.get_inputs()),
                       make_thumbnail_colormap(member_index.submodel_index));
    return true;
  });
  return is_rendered ? &thumbnails_[key] : nullptr;
}

std::span<const std::uint8_t> EnsembleViewModel::get_draw_counts(std::size_t index, FrameBudget& budget) {
  std::vector<std::uint8_t>& counts = draw_counts_[index];
  if (!counts.empty()) return counts;
  budget.run_low_priority_task([&](const Deadline&) {
    for (const std::uint32_t count : as_bagging(get_trainer())->compute_draw_counts(index))
      counts.push_back(std::min(count, 255U));
    return true;
  });
  return counts;
}

void EnsembleViewModel::advance_single_tree(FrameBudget& budget) {
  if (!single_tree_) {
    ModelParams params = *get_trainer().get_params().base;
    if (params.algorithm != Algorithm::Tree || as_bagging(get_trainer()) == nullptr)
      params = {
          .tree = {.criterion = data_->schema.is_regression() ? Criterion::SquaredError : Criterion::Gini}};
    params.tree.max_features = kNoLimit;
    params.tree.random_thresholds = false;
    single_tree_ = std::make_unique<TreeViewModel>(
        data_, std::get<TreeFitInput>(
                   make_fit_task(data_->make_fit_request(std::make_shared<ModelParams>(params), 0))));
  }
  if (!is_paused) single_tree_->advance_fit(budget);
  if (single_tree_->is_finished()) single_tree_->display_step(single_tree_->get_step_count());
}

const std::vector<double>& EnsembleViewModel::compute_member_errors(FrameBudget& budget) {
  if (member_errors_.size() == get_members().size()) return member_errors_;
  budget.run_low_priority_task([&](const Deadline& deadline) {
    do {
      member_errors_.push_back(score_model(*get_members()[member_errors_.size()].models[0], data_->schema,
                                           data_->get_scored_rows())
                                   .get_error());
    } while (member_errors_.size() < get_members().size() && !deadline.is_expired());
    return member_errors_.size() == get_members().size();
  });
  return member_errors_;
}

std::vector<double> EnsembleViewModel::compute_gain_importances(std::size_t member_count,
                                                                FrameBudget& budget) {
  budget.run_task([&](const Deadline& deadline) { return gains_.seek(member_count, deadline); });
  std::vector<double> importances = gains_.get_state();
  normalize(importances);
  return importances;
}

std::vector<double> EnsembleViewModel::compute_permutation_importances(std::size_t member_count,
                                                                       FrameBudget& budget) {
  if (!permutation_) permutation_.emplace(*as_bagging(get_trainer()), get_members());
  budget.run_task([&](const Deadline& deadline) { return permutation_->extend(member_count, deadline); });
  return permutation_->compute_mean_increases(member_count);
}

}  // namespace coppice
