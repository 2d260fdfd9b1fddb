#include "experiment/run.h"

#include <algorithm>

#include "experiment/combine_methods.h"
#include "experiment/tree_format.h"
#include "tree/tree_fitter.h"

namespace coppice {
namespace {

// Returns the stop reason of the first gradient boosting round that could not split its root, if any.
std::optional<LocalizedText> explain_first_unsplit_round(const EnsembleRun& run) {
  const Trainer& trainer = run.get_trainer();
  if (run.get_ensemble().combiner.get_method() != CombineMethod::Additive) return std::nullopt;
  const std::vector<Member>& members = run.get_ensemble().members;
  const auto unsplit_member = std::ranges::find_if(members, [](const Member& member) {
    return std::ranges::all_of(member.models,
                               [](const auto& model) { return as_tree(*model)->is_leaf(kRoot); });
  });
  if (unsplit_member == members.end()) return std::nullopt;

  BoostingState scores = trainer.make_initial_state();
  for (const Member& member : std::span(members.begin(), unsplit_member))
    trainer.update_state(member, scores);
  const std::size_t index = unsplit_member - members.begin();
  const auto fit_input = std::get<TreeFitInput>(trainer.make_member_task(index, 0, scores));
  return "notice.cannot_split"_t(
      index + 1,
      format_stop_reason(fit_input, NodeExplanation(fit_input, *as_tree(*unsplit_member->models[0]), kRoot)));
}

}  // namespace

Result<std::shared_ptr<const ModelParams>> resolve_experiment_params(const Experiment& experiment,
                                                                     const Schema& schema) {
  const auto params = resolve_model_params(experiment.model, schema);
  return params && experiment.vote ? prepare_for_vote(**params, *experiment.vote, schema) : params;
}

Result<std::unique_ptr<Run>> Run::start(const Experiment& experiment, const InputTables& tables) {
  auto run = std::make_unique<Run>();
  const ClassOrder class_order =
      get_descriptor(experiment.model.type).uses_declared_order ? ClassOrder::Declared : ClassOrder::Sorted;
  const auto data = prepare_data(tables, experiment.data, experiment.split, experiment.seed, class_order);
  COPPICE_TRY(data);
  const auto params = resolve_experiment_params(experiment, (*data)->schema);
  COPPICE_TRY(params);
  run->vote_ = experiment.vote;
  run->spec_ = experiment.model;
  run->data_ = *data;
  run->fit_task_ = make_fit_task(run->data_->make_fit_request(*params, experiment.seed));
  if (is_ensemble((*params)->algorithm)) {
    COPPICE_TRY(run->ensemble_run_.emplace(std::get<FitRequest>(run->fit_task_)).get_status());
  } else if (const auto* fit_input = std::get_if<TreeFitInput>(&run->fit_task_)) {
    COPPICE_TRY(run->fit_single_tree(*fit_input));
  } else {
    const auto single_model = fit_model(run->fit_task_);
    COPPICE_TRY(single_model);
    run->single_model_ = *single_model;
  }
  return run;
}

Status Run::fit_single_tree(const TreeFitInput& fit_input) {
  TreeFitter fitter(fit_input, {});
  fitter.run_until(Deadline::make_unlimited());
  COPPICE_TRY(fitter.get_status());
  single_model_ = std::make_shared<Tree>(fitter.take_tree());
  if (PruningResult* pruning = fitter.get_pruning()) {
    pruning_ = std::move(*pruning);
    unpruned_tree_ = fitter.get_full_tree();
  }
  return {};
}

Status Run::finish() {
  if (ensemble_run_) COPPICE_TRY(ensemble_run_->fit_combiner());
  if (ensemble_run_ && vote_) {
    Result<Ensemble> ensemble =
        make_voting_ensemble(std::get<FitRequest>(fit_task_), ensemble_run_->get_ensemble().members, *vote_);
    COPPICE_TRY(ensemble);
    voting_ensemble_ = std::move(*ensemble);
  }
  fit_milliseconds_ = stopwatch_.get_elapsed_ms();
  return {};
}

const Model& Run::get_model() const {
  if (voting_ensemble_) return *voting_ensemble_;
  return ensemble_run_ ? ensemble_run_->get_ensemble() : *single_model_;
}

std::vector<LocalizedText> Run::collect_notices() const {
  std::vector<LocalizedText> notices = data_->notices;
  notices.append_range(explain_substitutions(spec_, data_->schema));
  if (voting_ensemble_)
    notices.push_back("notice.vote"_t(voting_ensemble_->members.size(),
                                      get_method_label(voting_ensemble_->combiner.get_method())));
  if (const auto notice = ensemble_run_ ? explain_first_unsplit_round(*ensemble_run_) : std::nullopt)
    notices.push_back(*notice);
  if (ensemble_run_ && ensemble_run_->get_ensemble().early_stop.reason == EarlyStop::Reason::MaxTrialsReached)
    notices.push_back(ensemble_run_->get_ensemble().early_stop.format_message());
  return notices;
}

}  // namespace coppice
