// User-entered member outputs, as in an exam question, and the result of each combine method on them.
#pragma once

#include "evaluation/diversity.h"
#include "evaluation/scores.h"
#include "experiment/settings.h"
#include "support/json_writer.h"

namespace coppice {

class JsonObjectReader;

struct VoteTable {
  struct MemberEntry {
    double weight = 1;
    std::vector<double> outputs;  // per row: a value, or each class's probability

    bool operator==(const MemberEntry&) const = default;
  };

  std::vector<std::string> classes;  // empty for regression
  std::vector<double> targets;       // may be empty
  std::vector<MemberEntry> members;
  double threshold = 2.0 / 3;
  std::uint32_t veto_class = 0;

  bool operator==(const VoteTable&) const = default;
  [[nodiscard]] Schema make_schema() const {
    return {.task = classes.empty() ? Task::Regression : Task::Classification, .classes = classes};
  }
  [[nodiscard]] std::size_t get_row_count() const {
    return members[0].outputs.size() / std::max<std::size_t>(classes.size(), 1);
  }
  [[nodiscard]] std::vector<double> compute_member_predictions(std::size_t member_index) const;
  // The returned spans point into this table.
  [[nodiscard]] std::vector<MemberOutputs> make_member_outputs() const;
};

// Whether `probabilities` has `class_count` values in [0, 1] that sum to 1, allowing for rounding to two
// decimals.
bool is_probability_vector(std::span<const double> probabilities, std::size_t class_count);

struct CombineResult {
  const Choice* method;
  Combiner combiner;
  std::vector<double> outputs;
  std::vector<double> predictions;
  Score score;
};

// Evaluates every combine method that applies to `table`. Bayesian voting requires targets.
std::vector<CombineResult> evaluate_combine_methods(const VoteTable& table);
// `table.classes` and `table.targets` must not be empty.
DiversityMeasures compute_table_diversity(const VoteTable& table);

Result<VoteTable> parse_vote_table(std::string_view json);
VoteTable read_vote_table(JsonObjectReader reader);
void write_vote_table(JsonWriter& json, const VoteTable& table);

void write_votes_json(const VoteTable& table, const Sink& sink);
void write_votes_text(const VoteTable& table, const Sink& sink);

}  // namespace coppice
