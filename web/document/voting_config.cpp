#include "document/voting_config.h"

namespace coppice {

VoteTable make_default_vote_table() {
  return {.classes = {"A", "B"},
          .targets = {0, 0, 0},
          .members = {{1, {1, 0, 1, 0, 0, 1}}, {1, {0, 1, 1, 0, 1, 0}}, {1, {1, 0, 0, 1, 1, 0}}},
          .veto_class = 1};
}

ModelSpec make_default_voting_spec() {
  using enum ModelType;
  return {.type = Voting,
          .members = {{Cart, {{Setting::MaxDepth, 4.0}}}, {NaiveBayes}, {Knn}, {Logistic}, {Mlp}}};
}

ModelSpec make_weak_committee_spec() {
  const ModelSpec member{ModelType::ExtraTrees,
                         {{Setting::Size, 1.0}, {Setting::Sample, 0.3}, {Setting::MaxFeatures, 1.0}}};
  return {.type = ModelType::Voting, .members = std::vector(7, member)};
}

void VotingConfig::remove_member(std::size_t index) {
  custom_ensemble.members.erase(custom_ensemble.members.begin() + index);
  auto& [weights, disabled_members] = overrides_by_source[std::to_underlying(MemberSource::Custom)];
  const auto shift_index = [index](std::size_t member) { return member > index ? member - 1 : member; };
  for (const auto& [member, weight] : std::exchange(weights, {})) {
    if (member != index) weights[shift_index(member)] = weight;
  }
  for (const std::size_t member : std::exchange(disabled_members, {})) {
    if (member != index) disabled_members.insert(shift_index(member));
  }
}

}  // namespace coppice
