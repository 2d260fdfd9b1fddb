#include "ensemble/ensemble_builder.h"

#include "ensemble/dynamic_selection.h"
#include "ensemble/stacking.h"

namespace coppice {

EnsembleBuilder::EnsembleBuilder(FitRequest request)
    : trainer_(make_trainer(std::move(request))),
      ensemble_(trainer_->make_combiner()),
      state_(trainer_->make_initial_state()),
      memory_forecast_(trainer_->get_request()),
      status_(memory_forecast_.check_lower_bound()) {
  ensemble_.cutoff = ensemble_.combiner.cutoff = trainer_->get_params().cutoff;
  if (trainer_->get_params().early_stopping_rounds == kNoLimit) return;
  const DataMatrix* validation = trainer_->get_request().data->get_validation_rows();
  validation != nullptr && validation->has_targets()
      ? void(monitor_.emplace(trainer_->get_request(), ensemble_.combiner))
      : void(status_ = make_failure("error.stopping_needs_validation"_t));
}

bool EnsembleBuilder::train_members(const Deadline& deadline) {
  while (!is_finished()) {
    append_round(trainer_->train_member(round_count_, state_));
    if (deadline.is_expired()) break;
  }
  return is_finished();
}

void EnsembleBuilder::append_round(Result<RoundResult> round) {
  if (!round) {
    status_ = make_failure(round.error());
    return;
  }
  std::vector<Member>& members = ensemble_.members;
  if (round->member) {
    ++round_count_;
    if (!round->early_stop) status_ = memory_forecast_.add_member(*round->member);
    const Member& member = pending_members_.emplace_back(std::move(*round->member));
    if (!monitor_ || monitor_->add_round(member)) {
      for (Member& kept_member : pending_members_) members.push_back(std::move(kept_member));
      pending_members_.clear();
    }
  }
  ensemble_.early_stop = round->early_stop;
  if (pending_members_.empty() ||
      (!is_finished() && pending_members_.size() < trainer_->get_params().early_stopping_rounds))
    return;
  ensemble_.early_stop = {.reason = EarlyStop::Reason::NoImprovement,
                          .round = static_cast<std::uint32_t>(round_count_),
                          .error = get_validation_losses()[members.size() - 1],
                          .best_round = static_cast<std::uint32_t>(members.size())};
  pending_members_.clear();
}

Status EnsembleBuilder::fit_combiner() {
  COPPICE_TRY(status_);
  const FitRequest& request = trainer_->get_request();
  const CombineMethod method = request.params->combine.method;
  if (method != CombineMethod::Dynamic && method != CombineMethod::Stacking) return {};
  const LearnedCombinerResult fitted = method == CombineMethod::Dynamic
                                           ? fit_dynamic_selector(request)
                                           : fit_meta_learner(request, ensemble_.members);
  COPPICE_TRY(fitted);
  ensemble_.learned_combiner = *fitted;
  return {};
}

Result<std::shared_ptr<const Model>> fit_ensemble(const FitRequest& request) {
  EnsembleBuilder builder(request);
  builder.train_members(Deadline::make_unlimited());
  COPPICE_TRY(builder.fit_combiner());
  return std::make_shared<Ensemble>(builder.take_ensemble());
}

}  // namespace coppice
