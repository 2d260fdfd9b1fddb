// The Voting screen's configuration: the source of the members, their weights and which are enabled.
#pragma once

#include "experiment/vote_spec.h"
#include "experiment/vote_table.h"

namespace coppice {

enum class MemberSource : std::uint8_t { Custom, Bagging, Boosting, TwoPhase, Decorate };
inline constexpr std::array<std::string_view, 5> kMemberSourceNames{"committee", "bagging", "boosting",
                                                                    "two_phase", "decorate"};

using OverridesBySource = std::array<MemberOverrides, kMemberSourceNames.size()>;

inline constexpr std::size_t kMaxManualGridSize = 40;
inline constexpr NumberRange kVoterCountRange{1, 1001, true};

// Returns three members that are each correct on two of three rows, and whose majority is correct on all.
VoteTable make_default_vote_table();
ModelSpec make_default_voting_spec();
// Members that each see few rows, so that they err differently and their vote usually beats them all.
ModelSpec make_weak_committee_spec();
inline constexpr std::size_t kMinWeakCommitteeRows = 60;

struct VotingConfig {
  MemberSource source = MemberSource::Custom;
  // Its settings also parameterize the combine methods for every `source`.
  ModelSpec custom_ensemble = make_default_voting_spec();
  ModelSpec two_phase{.type = ModelType::Bagging,
                      .overrides = {{Setting::Size, 7.0}},
                      .base_override = {{.type = ModelType::AdaBoost, .overrides = {{Setting::Size, 20.0}}}}};
  ModelSpec decorate{.type = ModelType::Decorate, .overrides = {{Setting::Size, 9.0}}};
  ModelSpec stacking{.type = ModelType::Stacking};  // `members` is empty

  OverridesBySource overrides_by_source;

  VoteTable manual_votes = make_default_vote_table();
  // Also has the members and rows that were removed from `manual_votes`; unset until it is made smaller.
  std::optional<VoteTable> largest_manual_votes;
  std::size_t voter_count = 21;
  std::optional<double> voter_error_rate;  // unset: the active members' mean error

  bool operator==(const VotingConfig&) const = default;
  [[nodiscard]] auto& get_overrides(this auto& self) {
    return self.overrides_by_source[std::to_underlying(self.source)];
  }
  // Removes a member of `custom_ensemble`, and shifts the indices in its overrides accordingly.
  void remove_member(std::size_t index);
};

}  // namespace coppice
