#include "features/player/model_player.h"

#include "document/displayed_experiment.h"
#include "features/common/common_charts.h"
#include "features/ensemble/ensemble_plot.h"

namespace coppice {

Status ModelPlayer::refresh(const ModelSpec& requested_spec) {
  const std::shared_ptr<const PreparedData>& data = context_->data.prepared;
  const Seed seed = context_->document.seed;
  ModelSpec spec = adapt_to_schema(requested_spec, data->schema);
  if (spec != spec_) {
    *this = ModelPlayer(*context_);
    const auto params = resolve_model_params(spec, data->schema);
    COPPICE_TRY(params);
    const Screen screen = get_screen_for_model(spec.type);
    // A model tree can be too slow to train between frames.
    if (screen == Screen::Tree && !(*params)->tree.linear_leaves) {
      tree_ = std::make_unique<TreeViewModel>(
          data, std::get<TreeFitInput>(make_fit_task(data->make_fit_request(*params, seed))));
    } else if (screen == Screen::Bagging || screen == Screen::Boosting) {
      ensemble_ = std::make_unique<EnsembleViewModel>(data, data->make_ensemble_request(*params, seed));
    } else {
      other_ = std::make_unique<EvaluationViewModel>(data, *params, seed);
    }
    spec_ = std::move(spec);
  }
  if (other_) return other_->refresh(std::nullopt);
  if (ensemble_)
    return ensemble_->get_status().and_then([this] { return ensemble_->get_run().get_status(); });
  tree_->advance_fit(context_->budget);
  tree_->display_step(get_step());
  return tree_->get_status();
}

PendingJob* ModelPlayer::get_unfinished_job() const {
  PendingJob* job = ensemble_ ? static_cast<PendingJob*>(ensemble_.get()) : other_.get();
  return job != nullptr && !job->get_job().is_finished() ? job : nullptr;
}

bool ModelPlayer::is_finished() const {
  return tree_ ? tree_->is_finished() : get_unfinished_job() == nullptr;
}

std::size_t ModelPlayer::get_step_count() const {
  return tree_ ? tree_->get_step_count() : ensemble_ ? ensemble_->get_members().size() : 0;
}

double ModelPlayer::compute_error() const {
  const Dataset& data = *context_->data.prepared;
  const DataSplit data_split = find_split(data, data.get_scored_rows());
  if (tree_) return tree_->compute_displayed_error(data_split, context_->budget);
  if (ensemble_)
    return ensemble_->get_staged_predictions()
        .compute_score(data_split, get_step(), context_->budget)
        .get_error();
  const SplitEvaluation* evaluation =
      other_->is_trained() ? other_->predict_split(data_split, context_->budget) : nullptr;
  return evaluation != nullptr ? evaluation->metrics[get_error_metric(data.schema.task)] : kMissing;
}

LocalizedText ModelPlayer::format_score() const {
  const Dataset& data = *context_->data.prepared;
  return "player.score"_t(format_score_name(data.schema, find_split(data, data.get_scored_rows())),
                          make_score_cell(data.schema, compute_error()).text);
}

const RoundDetail* ModelPlayer::compute_latest_round() const {
  return ensemble_ && get_step() > 0 && !ensemble_->is_additive()
             ? ensemble_->compute_round_detail({get_step() - 1}, context_->budget)
             : nullptr;
}

LocalizedText ModelPlayer::describe_step() const {
  if (tree_)
    return "report.tree_size"_t(tree_->get_displayed_tree().get_leaf_count(),
                                tree_->get_displayed_tree().compute_depth());
  if (other_) return "player.no_steps"_t;
  if (get_step() == 0) return "player.no_members"_t;
  const double weight = ensemble_->get_members()[get_step() - 1].weight;
  if (ensemble_->is_additive()) return "player.round"_t(get_step(), format_significant(weight));
  return as_bagging(ensemble_->get_trainer()) != nullptr
             ? "player.bag"_t(get_step())
             : "player.weights"_t(get_step(), format_metric(weight));
}

PlotOptions ModelPlayer::make_plot(bool shows_weights) const {
  const std::shared_ptr<const FeatureSlice>& slice = context_->slice.get_slice();
  PlotOptions plot{
      .draw_background = tree_ ? make_tree_background(*tree_, slice, kRoot)
                         : ensemble_
                             ? make_ensemble_background(*ensemble_, slice, get_step(), context_->budget)
                             : make_surface_background(other_->is_trained()
                                                           ? other_->compute_surface(slice, context_->budget)
                                                           : nullptr),
      .shows_held_out_rows = false};
  if (const RoundDetail* round = shows_weights ? compute_latest_round() : nullptr) {
    plot.restyle = [round](RowId id, PointStyle& style) {
      round->sampled_rows.empty()
          ? void(style.scale = compute_marker_scale(round->state_before[id], round->state_before.size()))
          : apply_draw_count(style, get_row_sample(round->fit_task).counts[id]);
    };
  }
  return plot;
}

bool ModelPlayer::draws_members() const {
  if (!ensemble_) return false;
  const FeatureSlice& slice = *context_->slice.get_slice();
  const Schema& schema = context_->get_schema();
  if (schema.is_regression()) return !slice.y_feature && !ensemble_->is_additive();
  return slice.cell_rows.empty() && (!ensemble_->is_additive() || schema.classes.size() == 2);
}

LocalizedText describe_lines(std::span<const ModelPlayer> players) {
  const std::size_t count = std::ranges::count_if(players, &ModelPlayer::draws_members);
  return count == 0                ? LocalizedText()
         : count == players.size() ? "player.about_lines"_t
                                   : "player.about_some_lines"_t;
}

PendingJob* find_unfinished_job(std::span<const ModelPlayer> players) {
  for (const ModelPlayer& player : players) {
    if (PendingJob* job = player.get_unfinished_job()) return job;
  }
  return nullptr;
}

StepBarProps make_shared_steps(std::span<const ModelPlayer> players, const LocalizedText& narration) {
  StepBarProps steps{.counter_format = "steps.step"_t, .narration = narration};
  for (const ModelPlayer& player : players) {
    steps.step_count = std::max(steps.step_count, player.get_step_count());
    steps.is_complete &= player.is_finished();
  }
  return steps;
}

}  // namespace coppice
