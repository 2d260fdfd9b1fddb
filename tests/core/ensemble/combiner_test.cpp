#include "ensemble/combiner.h"

#include "ensemble/running_median.h"
#include "support/learning.h"

namespace coppice {
namespace {

struct WeightedOutputs {
  Doubles outputs;
  double weight = 1;
};

Doubles combine_members(const Combiner& combiner, const std::vector<WeightedOutputs>& members) {
  Doubles accumulators = combiner.make_accumulators(1);
  for (const WeightedOutputs& member : members)
    combiner.accumulate({member.outputs, member.weight}, accumulators);
  Doubles out(combiner.get_output_count());
  combiner.finalize(accumulators, out);
  return out;
}

int predict_class(CombineParams params, const std::vector<WeightedOutputs>& members) {
  const Combiner combiner(params, members[0].outputs.size());
  return combiner.select_class(combine_members(combiner, members));
}

// A member that predicts `outputs` for every input.
Member make_constant_member(const Doubles& outputs) {
  auto tree = std::make_shared<Tree>(outputs.size());
  tree->add_leaf(1, 0, outputs);
  return {.models = {tree}};
}

}  // namespace

TEST_CASE("each classification combine method selects the expected class") {
  // Top classes: 0, 0, 1, 2. The other members rank class 1 second, and one gives class 2 a high probability.
  const std::vector<WeightedOutputs> members{
      {{0.4, 0.35, 0.25}}, {{0.4, 0.35, 0.25}}, {{0.2, 0.45, 0.35}, 9}, {{0, 0.1, 0.9}}};
  CHECK(predict_class({CombineMethod::Plurality}, members) == 0);
  CHECK(predict_class({CombineMethod::Weighted}, members) == 1);
  CHECK(predict_class({CombineMethod::Majority}, members) == kRejected);
  CHECK(predict_class({CombineMethod::Majority}, {members[0], members[1], members[2]}) == 0);
  CHECK(predict_class({CombineMethod::Threshold, 0.5}, members) == 0);
  CHECK(predict_class({CombineMethod::Threshold}, members) == kRejected);
  CHECK(predict_class({CombineMethod::Threshold}, {members[0], members[1], members[2]}) == 0);
  CHECK(predict_class({CombineMethod::Unanimous}, members) == kRejected);
  CHECK(predict_class({CombineMethod::Unanimous}, {members[0], members[1]}) == 0);
  CHECK(predict_class({.method = CombineMethod::Veto, .veto_class = 2}, members) == 2);
  CHECK(predict_class({.method = CombineMethod::Veto, .veto_class = 2},
                      {members[0], members[1], members[2]}) == 0);
  CHECK(predict_class({CombineMethod::Soft}, members) == 2);
  CHECK(predict_class({CombineMethod::WeightedSoft}, members) == 1);
  CHECK(are_all_close(combine_members({{CombineMethod::Soft}, 3}, members), {0.25, 0.3125, 0.4375}));
  CHECK(are_all_close(combine_members({{CombineMethod::Borda}, 3}, members), {4 / 12.0, 5 / 12.0, 3 / 12.0}));
}

TEST_CASE("a tied vote selects the lowest class index") {
  for (const CombineMethod method :
       {CombineMethod::Plurality, CombineMethod::Weighted, CombineMethod::Soft, CombineMethod::Borda}) {
    CHECK(predict_class({method}, {{{0, 0, 1}}, {{0, 1, 0}}}) == 1);
    CHECK(predict_class({method}, {{{0.5, 0.5}}}) == 0);
  }
}

TEST_CASE("each regression combine method returns the expected value") {
  const std::vector<WeightedOutputs> members{{{-7}, 2}, {{-1}}, {{-4}}};
  CHECK(combine_members({{CombineMethod::Mean}, 1}, members) == Doubles{-4});
  CHECK(combine_members({{CombineMethod::WeightedMean}, 1}, members) == Doubles{-4.75});
  CHECK(combine_members({{CombineMethod::Max}, 1}, members) == Doubles{-1});
  CHECK(combine_members(Combiner::make_additive({20}, 1), members) == Doubles{1});

  const Doubles row{0};
  for (const auto& [method, expected] :
       {std::pair(CombineMethod::Median, 3.0), {CombineMethod::WeightedMedian, 2.0}}) {
    Ensemble ensemble({{method}, 1});
    for (const double value : {9, 1, 4, 2}) ensemble.members.push_back(make_constant_member({value}));
    CHECK(ensemble.predict_outputs({row, 1}) == Doubles{expected});
  }
}

TEST_CASE(
    "an empty ensemble predicts the prior, and an infinite-weight first member determines the prediction") {
  const Combiner combiner({CombineMethod::Weighted}, 2, {0.3, 0.7});
  CHECK(combine_members(combiner, {}) == Doubles{0.3, 0.7});
  CHECK(combine_members(combiner, {{{0.2, 0.8}, kInfinity}}) == Doubles{0, 1});
  CHECK(is_missing(combine_members({{CombineMethod::Mean}, 1}, {})[0]));
}

TEST_CASE("raw scores of any magnitude convert to valid probabilities") {
  CHECK(are_all_close(combine_members(Combiner::make_additive({std::log(3)}, 2), {}), {0.25, 0.75}));
  CHECK(combine_members(Combiner::make_additive({-1e9}, 2), {}) == Doubles{1, 0});
  CHECK(combine_members(Combiner::make_additive({1e9, 0, 1e9}, 3), {}) == Doubles{0.5, 0, 0.5});
}

TEST_CASE("a nested ensemble votes for the class that its own combine method selects") {
  auto inner = std::make_shared<Ensemble>(Combiner({.method = CombineMethod::Veto, .veto_class = 1}, 2));
  inner->members = {make_constant_member({1, 0}), make_constant_member({1, 0}), make_constant_member({0, 1})};
  Ensemble outer({{CombineMethod::Plurality}, 2});
  outer.members = {{.models = {inner}}};
  CHECK(outer.predict_outputs({Doubles{0}, 1}) == Doubles{0, 1});
}

TEST_CASE("a running median equals the median of the sorted values after every insertion") {
  Random random(1);
  RunningMedian median;
  for (int trial = 0; trial < 40; ++trial) {
    median.clear();
    Doubles sorted_values;
    for (int count = 0; count < 25; ++count) {
      const double value = random.next_int(12);
      const std::uint32_t copy_count = 1 + random.next_int(trial % 5 + 1);
      median.add({value, copy_count / 10.0});
      sorted_values.insert(std::ranges::lower_bound(sorted_values, value), copy_count, value);
      const double lower = sorted_values[(sorted_values.size() - 1) / 2];
      CHECK(median.get_lower_median() == lower);
      CHECK(median.get_median() == (lower + sorted_values[sorted_values.size() / 2]) / 2);
    }
  }
  median.clear();
  median.add({99, kInfinity});
  CHECK(median.get_lower_median() == 99);
}

TEST_CASE("a running median handles weights whose sum is zero or overflows") {
  for (const double weight : {0.0, 1e308}) {
    RunningMedian median;
    for (int count = 0; count < 3; ++count) median.add({5, weight});
    CHECK(median.get_lower_median() == 5);
  }
}

}  // namespace coppice
