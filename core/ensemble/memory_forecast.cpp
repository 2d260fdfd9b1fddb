#include "ensemble/memory_forecast.h"

#include "model/memory_limit.h"
#include "tree/tree.h"

namespace coppice {
namespace {

// A model's shared_ptr, its control block and their allocations.
constexpr double kModelOverheadBytes = 32;

double count_member_bytes(const Member& member) {
  double byte_count = sizeof(Member) + member.oof_result.row_outcomes.size() +
                      member.oof_result.outputs.size() * sizeof(double);
  for (const auto& model : member.models) {
    byte_count += kModelOverheadBytes;
    if (const Tree* tree = as_tree(*model)) {
      byte_count += tree->count_bytes();
    } else if (const Ensemble* nested = as_ensemble(*model)) {
      for (const Member& nested_member : nested->members) byte_count += count_member_bytes(nested_member);
    } else {
      ByteWriter out;
      model->serialize(out);
      byte_count += out.take_bytes().size();
    }
  }
  return byte_count;
}

double compute_min_model_bytes(const ModelParams& params, const Schema& schema, double row_count) {
  const double output_count = schema.get_output_count();
  const auto compute_leaf_bytes = [](double value_count) {
    return kModelOverheadBytes + sizeof(Tree) + 64 + sizeof(double) * value_count;
  };
  if (params.algorithm == Algorithm::Tree) return compute_leaf_bytes(output_count);

  // Stacking holds the out-of-fold outputs again, as the meta learner's table.
  const double copy_count = params.meta ? 2 : params.fold_count > 0 ? 1 : 0;
  const double record_bytes = sizeof(Member) + copy_count * row_count * output_count * sizeof(double);
  if (params.algorithm == Algorithm::GradientBoosting || params.algorithm == Algorithm::XgBoost)
    return params.estimator_count *
           (record_bytes + (output_count > 2 ? output_count : 1) * compute_leaf_bytes(1));
  if (params.base) {
    // AdaBoost and DECORATE may stop after one member.
    const double member_count = params.algorithm == Algorithm::Bagging ? params.estimator_count : 1;
    return member_count * (record_bytes + compute_min_model_bytes(*params.base, schema, row_count));
  }
  double byte_count = kModelOverheadBytes;
  for (const auto& member : params.members)
    byte_count += record_bytes + compute_min_model_bytes(*member, schema, row_count);
  return byte_count;
}

}  // namespace

Status MemoryForecast::check_lower_bound() const {
  return check_member_bytes(compute_min_model_bytes(*request_->params, request_->data->get_schema(),
                                                    request_->data->get_rows().size()));
}

Status MemoryForecast::add_member(const Member& member) {
  member_bytes_ += count_member_bytes(member);
  ++member_count_;
  // A bag's members are identically distributed, so a few predict the rest. Boosting may stop early or grow
  // smaller trees later, and a voting ensemble's members are unrelated, so they need more evidence.
  const ModelParams& params = *request_->params;
  const bool can_extrapolate = params.algorithm == Algorithm::Bagging
                                   ? member_count_ >= 30 || member_bytes_ >= 10e6
                               : params.algorithm == Algorithm::Voting ? member_bytes_ >= 3e9
                                                                       : member_bytes_ >= 200e6;
  return can_extrapolate ? check_member_bytes(member_bytes_ / member_count_ * params.estimator_count)
                         : Status();
}

Status MemoryForecast::check_member_bytes(double byte_count) const {
  // The table's values, and their ranks.
  const double table_bytes = 1.5 * sizeof(double) * request_->data->get_rows().values.size();
  return check_memory_limit(table_bytes + byte_count, request_->params->members.empty()
                                                          ? "memory.lower_size"_t
                                                          : "memory.remove_members"_t);
}

}  // namespace coppice
