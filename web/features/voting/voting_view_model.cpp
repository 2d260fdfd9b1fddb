#include "features/voting/voting_view_model.h"

#include <cstring>

#include "features/common/setting_format.h"

namespace coppice {
namespace {

constexpr std::size_t kMaxSurfaceResolution = 84;

FitRequest make_ensemble_request(const PreparedData& data, const ModelSpec& spec, std::uint32_t fold_count,
                                 Seed seed) {
  auto params = std::make_shared<ModelParams>(*resolve_or_default(spec, data.schema));
  params->fold_count = fold_count;
  return data.make_ensemble_request(params, seed);
}

}  // namespace

VotingViewModel::VotingViewModel(std::shared_ptr<const PreparedData> data, const ModelSpec& spec,
                                 std::uint32_t fold_count, Seed seed)
    : data_(std::move(data)),
      spec_(spec),
      ensemble_(data_, make_ensemble_request(*data_, spec, fold_count, seed)),
      selector_builder_(ensemble_.get_trainer().get_request()),
      evaluation_cache_(data_->schema, get_members(), get_evaluation_rows()) {}

std::size_t VotingViewModel::get_max_members() const {
  constexpr std::size_t kMaxCachedValues = 40'000'000;
  constexpr std::size_t kMaxMembers = 1000;
  return std::clamp<std::size_t>(
      kMaxCachedValues / ((count_dataset_rows(*data_) + 4000) * (data_->schema.get_output_count() + 1)), 3,
      kMaxMembers);
}

LocalizedText VotingViewModel::format_member_name(std::size_t member) const {
  const LocalizedText number = "#" + std::to_string(member + 1);
  const ModelSpec spec = has_member_list(spec_.type)      ? spec_.members[member]
                         : has_base_estimator(spec_.type) ? spec_.get_base()
                                                          : ModelSpec{};
  return LocalizedText::join({number, format_model_name(spec, data_->schema.task)}, " ");
}

double VotingViewModel::get_member_weight(std::size_t member, const VotingConfig& voting_config) const {
  return voting_config.get_overrides().get_weight(member, get_members()[member].weight);
}

void VotingViewModel::refresh(const VotingConfig& voting_config, const Playhead& playhead,
                              FrameBudget& budget) {
  const Schema& schema = data_->schema;
  budget.run_task([&](const Deadline& deadline) {
    return evaluation_cache_.predict_members(std::min(get_members().size(), get_max_members()), deadline);
  });
  while (member_scores_.size() < get_ready_count())
    member_scores_.push_back(score_predictions(schema.task,
                                               evaluation_cache_.get_predictions(member_scores_.size()),
                                               get_evaluation_rows().targets));

  const ModelParams voting_params = *resolve_or_default(
      adapt_to_schema({ModelType::Voting, voting_config.custom_ensemble.overrides}, schema), schema);
  ActiveMembers next{.threshold = voting_params.combine.threshold,
                     .veto_class = voting_params.combine.veto_class,
                     .neighbor_count = voting_params.learner.k};
  for (std::uint32_t member = 0; member < playhead.get_clamped_step(get_ready_count()); ++member) {
    if (voting_config.get_overrides().disabled_members.contains(member)) continue;
    next.members.push_back(member);
    next.weights.push_back(get_member_weight(member, voting_config));
  }
  replace_all_zero_weights(next.weights);
  const bool members_changed = next.members != active_members_.members;
  if (members_changed) pairwise_diversity_.active_diversity.reset();
  active_members_ = std::move(next);
  refresh_meta_learner(adapt_to_schema(voting_config.stacking, schema), members_changed);
  if (meta_learner_ && !meta_learner_->is_paused && !meta_learner_->get_run().is_finished())
    meta_learner_->run_in_frame(budget);
  if (meta_learner_) active_members_.meta_model = get_meta_model(meta_learner_->get_ensemble());
  active_members_.passthrough =
      stacking_spec_.get_value(Setting::Passthrough, schema.task) == SettingValue(true);
}

void VotingViewModel::refresh_meta_learner(const ModelSpec& stacking, bool members_changed) {
  if (std::exchange(stacking_spec_, stacking) != stacking || members_changed) meta_learner_.reset();
  if (meta_learner_ || active_members_.members.empty() || !is_complete()) return;
  ModelSpec spec = stacking;
  spec.members.resize(active_members_.members.size());
  const auto params = resolve_model_params(spec, data_->schema);
  if (!params) return;
  FitRequest request = ensemble_.get_trainer().get_request();
  request.params = *params;
  const auto stacked_data =
      std::make_shared<PreparedData>(make_stacking_dataset(request, get_members(), active_members_.members));
  meta_learner_ =
      std::make_unique<EnsembleViewModel>(stacked_data, make_meta_request(request, stacked_data->training));
}

bool VotingViewModel::update_cache(MemberPredictionCache& cache, CombineMethod method, FrameBudget& budget) {
  if (active_members_.members.empty() || (method == CombineMethod::Stacking && !active_members_.meta_model))
    return false;
  return budget.run_low_priority_task([&](const Deadline& deadline) {
    if (method == CombineMethod::Dynamic) {
      if (!selector_builder_.run_until(deadline)) return false;
      if (!selector_builder_.get_result()) return true;
    }
    return cache.predict_members(active_members_.members.back() + 1, deadline) &&
           cache.update_result(method, active_members_, selector_builder_.get_kd_tree(), deadline);
  });
}

const MemberPredictionCache::CombinedResult* VotingViewModel::compute_result(CombineMethod method,
                                                                             FrameBudget& budget) {
  update_cache(evaluation_cache_, method, budget);
  return active_members_.members.empty() || evaluation_cache_.get_result(method).predictions.empty()
             ? nullptr
             : &evaluation_cache_.get_result(method);
}

std::optional<Score> VotingViewModel::compute_score(CombineMethod method, FrameBudget& budget) {
  const MemberPredictionCache::CombinedResult* result = compute_result(method, budget);
  if (result == nullptr) return std::nullopt;
  auto& [version, score] = method_scores_[method];
  if (std::exchange(version, result->version) != result->version)
    score = score_predictions(data_->schema.task, result->predictions, get_evaluation_rows().targets);
  return score;
}

const DecisionSurface* VotingViewModel::compute_surface(CombineMethod method,
                                                        const std::shared_ptr<const FeatureSlice>& slice,
                                                        FrameBudget& budget) {
  const Schema& schema = data_->schema;
  if (!grid_ || !grid_cache_ || &grid_->get_slice() != slice.get()) {
    const double cell_count =
        3e6 /
        (std::min<std::size_t>(ensemble_.get_trainer().get_params().estimator_count, get_max_members()) *
         schema.get_output_count());
    grid_.emplace(slice, std::clamp<std::size_t>(std::sqrt(cell_count), 40, kMaxSurfaceResolution));
    grid_cache_.emplace(schema, get_members(), grid_->get_inputs());
    surfaces_.clear();
  }
  const SliceGrid& grid = *grid_;
  MemberPredictionCache& cache = *grid_cache_;
  update_cache(cache, method, budget);
  const MemberPredictionCache::CombinedResult& result = cache.get_result(method);
  if (active_members_.members.empty() || result.predictions.empty()) return nullptr;
  auto& [version, surface] = surfaces_[method];
  if (std::exchange(version, result.version) != result.version) {
    PredictionColormap colormap{.value_colormap = make_target_colormap(*data_)};
    if (!schema.is_regression())
      colormap.select_class = [combiner = active_members_.make_combiner(method, schema.get_output_count())](
                                  std::span<const double> probabilities) {
        return combiner.select_class(probabilities);
      };
    surface = render_surface(grid, result.outputs, colormap);
  }
  return &surface;
}

MemberPredictionCache* VotingViewModel::predict_row(std::span<const double> row, FrameBudget& budget) {
  if (!row_cache_ || std::memcmp(row_.data(), row.data(), row.size_bytes()) != 0) {
    row_.assign(row.begin(), row.end());
    row_cache_.emplace(data_->schema, get_members(), PredictionInput(row_, row_.size()));
  }
  if (active_members_.members.empty() || !budget.run_task([&](const Deadline& deadline) {
        return row_cache_->predict_members(active_members_.members.back() + 1, deadline);
      }))
    return nullptr;
  for (const CombineMethod method : get_combine_methods(data_->schema.task)) {
    const bool is_ready = method == CombineMethod::Stacking ? active_members_.meta_model != nullptr
                                                            : method != CombineMethod::Dynamic ||
                                                                  selector_builder_.get_kd_tree() != nullptr;
    if (is_ready)
      row_cache_->update_result(method, active_members_, selector_builder_.get_kd_tree(),
                                Deadline::make_unlimited());
  }
  return &*row_cache_;
}

const std::vector<RowId>& VotingViewModel::find_disagreement_rows(
    std::optional<CombineMethod> comparison_method, FrameBudget& budget) {
  const std::vector<CombineMethod> methods = get_combine_methods(data_->schema.task);
  std::vector<const MemberPredictionCache::CombinedResult*> results;
  std::uint64_t version = 0;
  for (const CombineMethod method : methods) {
    const MemberPredictionCache::CombinedResult* result =
        method == methods[0] || method == comparison_method.value_or(method) ? compute_result(method, budget)
                                                                             : nullptr;
    if (result != nullptr) version = Random::derive_seed(version, results.emplace_back(result)->version);
  }
  auto& [cached_version, rows] = disagreement_rows_;
  if (std::exchange(cached_version, version) == version) return rows;
  std::vector<std::pair<double, RowId>> differences;
  for (std::size_t row = 0; row < get_evaluation_rows().size(); ++row) {
    double max_difference = 0;
    for (const MemberPredictionCache::CombinedResult* result : results)
      max_difference =
          std::max(max_difference, std::abs(result->predictions[row] - results[0]->predictions[row]));
    if (max_difference > 0)
      differences.emplace_back(data_->schema.is_regression() ? -max_difference : 0,
                               get_evaluation_row_id(row));
  }
  std::ranges::sort(differences);
  if (data_->schema.is_regression())
    differences.resize(std::min(differences.size(), 1 + get_evaluation_rows().size() / 10));
  rows.clear();
  for (const auto& [max_difference, id] : differences) rows.push_back(id);
  return rows;
}

const VotingViewModel::PairwiseDiversity* VotingViewModel::compute_pairwise_diversity(FrameBudget& budget) {
  const bool is_compared = budget.run_task([this](const Deadline& deadline) {
    while (pairwise_diversity_.prediction_bits.size() < get_ready_count()) {
      const PackedPredictions& latest = pairwise_diversity_.prediction_bits.emplace_back(
          evaluation_cache_.get_predictions(pairwise_diversity_.prediction_bits.size()),
          get_evaluation_rows().targets, data_->schema.classes.size());
      std::vector<PairwiseMeasures>& measures = pairwise_diversity_.lower_triangle.emplace_back();
      for (const PackedPredictions& other : pairwise_diversity_.prediction_bits)
        measures.push_back(other.compute_pairwise_measures(latest));
      if (deadline.is_expired()) break;
    }
    return pairwise_diversity_.prediction_bits.size() == get_ready_count();
  });
  if (!is_compared || active_members_.members.empty()) return nullptr;
  if (!pairwise_diversity_.active_diversity) {
    std::vector<const PackedPredictions*> active_bits;
    PairwiseAverage average;
    for (const std::uint32_t member : active_members_.members) {
      for (const std::uint32_t previous : std::span(active_members_.members).first(active_bits.size()))
        average.add(pairwise_diversity_.get_measures(member, previous));
      active_bits.push_back(&pairwise_diversity_.prediction_bits[member]);
    }
    pairwise_diversity_.active_diversity = compute_diversity(active_bits, average.compute_mean());
  }
  return &pairwise_diversity_;
}

}  // namespace coppice
