// A vote among the members of a trained ensemble, by another rule or with other weights than its own. It
// reproduces what the Voting screen shows.
#pragma once

#include <set>

#include "ensemble/trainer.h"
#include "experiment/model_spec.h"
#include "support/json_writer.h"

namespace coppice {

class JsonObjectReader;

// The user's changes to the members of an ensemble, by member index.
struct MemberOverrides {
  std::map<std::size_t, double> weights;
  std::set<std::size_t> disabled_members;

  bool operator==(const MemberOverrides&) const = default;
  [[nodiscard]] bool empty() const { return weights.empty() && disabled_members.empty(); }
  [[nodiscard]] double get_weight(std::size_t index, double default_weight) const {
    return weights.contains(index) ? weights.at(index) : default_weight;
  }
};

struct VoteSpec {
  ModelSpec rule{.type = ModelType::Voting};  // a voting or stacking spec without members
  MemberOverrides overrides;
};

// Members that all have weight 0 count equally.
void replace_all_zero_weights(std::span<double> weights);

// Returns `params` with the out-of-fold results that `vote` needs. Fails if its members cannot vote.
Result<std::shared_ptr<const ModelParams>> prepare_for_vote(const ModelParams& params, const VoteSpec& vote,
                                                            const Schema& schema);
// `members` were trained from `request`, whose parameters came from prepare_for_vote().
Result<Ensemble> make_voting_ensemble(FitRequest request, std::span<const Member> members,
                                      const VoteSpec& vote);

// These read and write the keys "weights" and "off".
MemberOverrides read_member_overrides(JsonObjectReader& reader);
void write_member_overrides(JsonWriter& json, const MemberOverrides& overrides);

VoteSpec read_vote_spec(JsonObjectReader reader);
void write_vote_spec(JsonWriter& json, const VoteSpec& vote);

}  // namespace coppice
