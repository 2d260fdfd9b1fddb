#include "experiment/tree_format.h"
#include "features/ensemble/ensemble_explanation.h"
#include "web/features/explanation_helpers.h"

namespace coppice {
namespace {

Schema make_three_class_schema() { return load_csv_data("x,y\n1,A\n2,B\n3,C\n")->schema; }

LocalizedText explain_votes(const Schema& schema, CombineParams params,
                            std::span<const MemberOutputs> members) {
  const Combiner combiner(params, schema.get_output_count());
  return explain_combination(schema, combiner, combine_outputs(combiner, members), members);
}

LocalizedText join_totals(const std::vector<LocalizedText>& totals) {
  return LocalizedText::join(totals, "text.list"_t);
}

}  // namespace

TEST_CASE("explanation: every combine method for classes") {
  using enum CombineMethod;
  const Schema schema = make_three_class_schema();
  const Doubles probabilities[] = {{0.5, 0.4, 0.1}, {0.6, 0.3, 0.1}, {0, 0.9, 0.1}};
  std::vector<MemberOutputs> members{{.outputs = probabilities[0], .weight = 1, .accuracy = 0.6},
                                     {.outputs = probabilities[1], .weight = 1, .accuracy = 0.6},
                                     {.outputs = probabilities[2], .weight = 3, .accuracy = 0.9}};
  const auto check_method = [&](CombineMethod method, const LocalizedText& message,
                                const auto&... arguments) {
    check_text(explain_votes(schema, {.method = method, .threshold = 0.75, .veto_class = 1}, members),
               message(get_method_label(method), arguments...));
  };
  const LocalizedText votes = "ballot.votes"_t;
  const LocalizedText share = "ballot.share"_t;
  const LocalizedText points = "ballot.points"_t;
  const LocalizedText standings = "ballot.standings"_t;
  const LocalizedText rejected = format_prediction(schema, kRejected);
  check_method(Plurality, standings, join_totals({votes("A", 2), votes("B", 1)}), "A");
  check_method(Majority, "ballot.majority"_t, votes("A", 2), 3, 2, "A");
  check_method(Threshold, "ballot.majority"_t, votes("A", 2), 3, 3, rejected);
  check_method(Unanimous, "ballot.majority"_t, votes("A", 2), 3, 3, rejected);
  check_method(Veto, "ballot.vetoed"_t, 1, "B");
  check_method(Weighted, standings, join_totals({share("B", 3), share("A", 2)}), "B");
  check_method(Soft, standings, join_totals({share("B", "0.533"), share("A", "0.367"), share("C", "0.100")}),
               "B");
  check_method(WeightedSoft, standings,
               join_totals({share("B", "0.680"), share("A", "0.220"), share("C", "0.100")}), "B");
  check_method(Borda, "ballot.tied"_t, join_totals({points("A", 4), points("B", 4), points("C", 1)}), "A");
  // A vote weighs ln(2p / (1 − p)): ln 18 for B, and twice ln 3 for A.
  check_method(Bayesian, standings, join_totals({share("B", "2.890"), share("A", "2.197")}), "B");

  check_text(explain_combination(schema, Combiner({.method = Stacking}, 3), Doubles{0.2, 0.1, 0.7}, members),
             standings(get_method_label(Stacking),
                       join_totals({share("C", "0.700"), share("A", "0.200"), share("B", "0.100")}), "C"));

  for (MemberOutputs& member : members) member.weight = 0;
  check_method(Weighted, "ballot.no_weight"_t, rejected);
  members.pop_back();
  check_method(Veto, standings, votes("A", 2), "A");
  check_method(Unanimous, "ballot.majority"_t, votes("A", 2), 2, 2, "A");
}

TEST_CASE("explanation: every combine method for values") {
  using enum CombineMethod;
  const Schema schema = load_textbook_data("ten-values")->schema;
  const Doubles values[] = {{1}, {2}, {6}};
  const std::vector<MemberOutputs> members{{values[0], 1}, {values[1], 1}, {values[2], 2}};
  const auto check_method = [&](CombineMethod method, const std::vector<LocalizedText>& terms,
                                const char* result) {
    check_text(explain_votes(schema, {.method = method}, members),
               "ballot.standings"_t(get_method_label(method), join_totals(terms), result));
  };
  check_method(Mean, {1, 2, 6}, "3");
  check_method(Median, {1, 2, 6}, "2");
  check_method(Max, {1, 2, 6}, "6");
  check_method(WeightedMean, {"1 × 1", "1 × 2", "2 × 6"}, "3.75");
  check_text(explain_combination(schema, Combiner({.method = Stacking}, 1), Doubles{4.5}, members),
             "ballot.standings"_t(get_method_label(Stacking), join_totals({1, 2, 6}), "4.5"));
}

TEST_CASE("explanation: dynamic selection names the best enabled member on the neighbors") {
  const Doubles targets{0, 0, 0, 0};
  std::vector<Member> members(3);
  members[0].oof_result.set_row_outcomes(Doubles{0, 0, 0, 0}, targets);  // disabled below
  members[1].oof_result.set_row_outcomes(Doubles{0, 1, 1, 0}, targets);
  members[2].oof_result.set_row_outcomes(Doubles{0, 0, 1, 1}, targets);
  const std::vector<std::uint32_t> enabled_members{1, 2};
  const std::vector<std::uint32_t> neighbors{0, 1, 2};
  // With Laplace smoothing, 2 correct of 3 is (2 + 1) / (3 + 2).
  check_text(explain_dynamic_selection(make_three_class_schema(), members, enabled_members, neighbors,
                                       Doubles{0, 1, 0}),
             "ballot.dynamic"_t(get_method_label(CombineMethod::Dynamic), 3, 3, "0.600", "B"));
}

TEST_CASE("explanation: each combine method has its own help text") {
  for (const Task task : {Task::Classification, Task::Regression}) {
    std::vector<std::string> texts;
    for (const CombineMethod method : get_combine_methods(task)) {
      const std::string text = get_method_help(method).to_english();
      CHECK(!std::ranges::contains(texts, text));
      texts.push_back(text);
    }
  }
}

}  // namespace coppice
