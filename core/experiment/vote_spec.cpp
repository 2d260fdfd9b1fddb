#include "experiment/vote_spec.h"

#include "ensemble/ensemble_builder.h"
#include "experiment/experiment.h"
#include "experiment/json_object_reader.h"

namespace coppice {
namespace {

Result<std::shared_ptr<const ModelParams>> resolve_rule(ModelSpec rule, std::size_t member_count,
                                                        const Schema& schema) {
  rule.members.resize(member_count);
  return resolve_model_params(rule, schema, "vote");
}

}  // namespace

void replace_all_zero_weights(std::span<double> weights) {
  if (std::ranges::all_of(weights, [](double weight) { return weight == 0; }))
    std::ranges::fill(weights, 1.0);
}

Result<std::shared_ptr<const ModelParams>> prepare_for_vote(const ModelParams& params, const VoteSpec& vote,
                                                            const Schema& schema) {
  using enum Algorithm;
  if (!std::ranges::contains(std::array{Bagging, AdaBoost, Decorate, Voting}, params.algorithm))
    return make_failure("error.no_voters"_t);
  const auto rule = resolve_rule(vote.rule, 1, schema);
  COPPICE_TRY(rule);
  auto prepared = std::make_shared<ModelParams>(params);
  prepared->fold_count = std::max(params.fold_count, (*rule)->fold_count);
  return prepared;
}

Result<Ensemble> make_voting_ensemble(FitRequest request, std::span<const Member> members,
                                      const VoteSpec& vote) {
  std::vector<Member> voters;
  std::vector<double> weights;
  for (std::size_t index = 0; index < members.size(); ++index) {
    if (vote.overrides.disabled_members.contains(index)) continue;
    voters.push_back(members[index]);
    weights.push_back(vote.overrides.get_weight(index, members[index].weight));
  }
  if (voters.empty()) return make_failure("error.all_voters_off"_t);
  replace_all_zero_weights(weights);

  const Schema& schema = request.data->get_schema();
  const auto rule = resolve_rule(vote.rule, voters.size(), schema);
  COPPICE_TRY(rule);
  request.params = *rule;
  EnsembleBuilder builder(std::move(request));
  for (std::size_t index = 0; index < voters.size(); ++index) {
    // As in VotingTrainer, the median is unweighted.
    voters[index].weight = (*rule)->combine.method == CombineMethod::Median ? 1 : weights[index];
    builder.append_round(RoundResult{std::move(voters[index])});
  }
  COPPICE_TRY(builder.fit_combiner());
  return builder.take_ensemble();
}

MemberOverrides read_member_overrides(JsonObjectReader& reader) {
  MemberOverrides overrides;
  const std::vector<double> pairs = reader.read_numbers("weights", kWeightRange);
  for (std::size_t index = 0; index < pairs.size(); index += 2) {
    index + 1 < pairs.size() && kIndexRange.contains(pairs[index])
        ? void(overrides.weights[static_cast<std::size_t>(pairs[index])] = pairs[index + 1])
        : reader.set_error("project.weight_pairs"_t(reader.get_path("weights")));
  }
  for (const double member : reader.read_numbers("off", kIndexRange))
    overrides.disabled_members.insert(static_cast<std::size_t>(member));
  return overrides;
}

void write_member_overrides(JsonWriter& json, const MemberOverrides& overrides) {
  if (!overrides.weights.empty()) {
    json.write_key("weights").begin_array();
    for (const auto& [member, weight] : overrides.weights) {
      json.write_value(member);
      json.write_value(weight);
    }
    json.end_array();
  }
  if (!overrides.disabled_members.empty()) json.write_key("off").write_array(overrides.disabled_members);
}

VoteSpec read_vote_spec(JsonObjectReader reader) {
  VoteSpec vote;
  if (reader.read_choice("type", {"voting", "stacking"}) == 1) vote.rule.type = ModelType::Stacking;
  read_settings(reader, vote.rule);
  for (const Setting setting : {Setting::ClassWeight, Setting::Cutoff}) {
    if (vote.rule.overrides.contains(setting))
      reader.set_error("error.not_a_rule_setting"_t(reader.get_path(get_info(setting).name)));
  }
  if (vote.rule.type == ModelType::Stacking) {
    if (const auto meta = reader.read_object("meta")) vote.rule.meta_override = {read_model_spec(*meta)};
  }
  vote.overrides = read_member_overrides(reader);
  reader.reject_unknown_keys();
  return vote;
}

void write_vote_spec(JsonWriter& json, const VoteSpec& vote) {
  json.begin_object();
  json.write_key("type").write_value(get_descriptor(vote.rule.type).name);
  write_settings(json, vote.rule);
  if (!vote.rule.meta_override.empty()) write_model_spec(json.write_key("meta"), vote.rule.meta_override[0]);
  write_member_overrides(json, vote.overrides);
  json.end_object();
}

}  // namespace coppice
