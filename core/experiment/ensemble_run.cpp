#include "experiment/ensemble_run.h"

namespace coppice {
namespace {

void save_round(ByteWriter& out, const Result<RoundResult>& round) {
  out(round.has_value());
  if (!round) return round.error().save(out);
  out(round->early_stop, round->member.has_value());
  if (round->member) round->member->save(out);
}

Result<RoundResult> load_round(ByteReader& in) {
  if (!in.read_value<bool>()) return make_failure(LocalizedText::load(in));
  RoundResult round{.early_stop = in.read_value<EarlyStop>()};
  if (in.read_value<bool>()) round.member = Member::load(in);
  return round;
}

}  // namespace

std::string EnsembleRun::serialize() const {
  const FitRequest& request = get_trainer().get_request();
  ByteWriter out = serialize_job_data(JobKind::Ensemble, *request.data);
  request.params->save(out);
  out(request.sample.counts, request.sample.weights, request.sample.features, request.seed);
  return out.take_bytes();
}

void EnsembleRun::merge_result(std::string_view serialized_results) {
  for (ByteReader in(serialized_results); !in.is_at_end();) {
    const auto index = in.read_value<std::size_t>();
    pending_results_.insert_or_assign(index, load_round(in));
  }
  while (!is_finished() && pending_results_.contains(get_completed_count()))
    builder_.append_round(std::move(pending_results_.extract(get_completed_count()).mapped()));
}

EnsembleExecutor::EnsembleExecutor(std::string_view serialized_job) {
  ByteReader in(serialized_job);
  data_ = deserialize_job_data(in);
  FitRequest request{.data = &data_->training, .params = ModelParams::load(in)};
  in(request.sample.counts, request.sample.weights, request.sample.features, request.seed);
  trainer_ = make_trainer(std::move(request));
  state_ = trainer_->make_initial_state();
}

std::string EnsembleExecutor::run_tasks(std::size_t first_index, std::size_t count) {
  ByteWriter out;
  if (trainer_->has_independent_members()) next_round_index_ = first_index;
  if (first_index < next_round_index_) {
    next_round_index_ = 0;
    state_ = trainer_->make_initial_state();
  }
  while (next_round_index_ < first_index + count) {
    const std::size_t index = next_round_index_++;
    const Result<RoundResult> round = trainer_->train_member(index, state_);
    if (index < first_index) continue;
    out(index);
    save_round(out, round);
    if (!round || round->early_stop) break;
  }
  return out.take_bytes();
}

}  // namespace coppice
