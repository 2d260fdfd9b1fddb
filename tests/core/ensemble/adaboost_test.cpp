#include "ensemble/adaboost.h"

#include "evaluation/scores.h"
#include "support/learning.h"

namespace coppice {
namespace {

// The smallest value whose cumulative weight is at least half the total.
double compute_lower_median(std::vector<WeightedValue> items) {
  std::ranges::sort(items, {}, &WeightedValue::value);
  double remaining_weight = 0;
  for (const WeightedValue& item : items) remaining_weight += item.weight / 2;
  return std::ranges::find_if(
             items, [&](const WeightedValue& item) { return (remaining_weight -= item.weight) <= 0; })
      ->value;
}

}  // namespace

TEST_CASE("AdaBoost's errors, member weights and sample weights match the SAMME formulas") {
  for (const std::size_t class_count : {2, 4}) {
    const PreparedDataPtr data = make_random_data({50, class_count, 0.1});
    const Doubles& targets = data->train.targets;
    const Ensemble ensemble =
        fit_test_ensemble(data, R"({"type": "adaboost", "size": 6, "learning_rate": 0.7})");
    CHECK(ensemble.members.size() == 6);
    Doubles weights(50, 1.0 / 50);
    Doubles votes(50 * class_count);
    double alpha_sum = 0;
    for (const Member& member : ensemble.members) {
      const Tree& stump = get_member_tree(member);
      const Doubles predictions =
          outputs_to_predictions(stump, data->schema, stump.predict_outputs(data->train));
      double error = 0;
      for (std::size_t row = 0; row < 50; ++row) error += predictions[row] != targets[row] ? weights[row] : 0;
      const double alpha = 0.7 / 2 * (std::log((1 - error) / error) + std::log(class_count - 1));
      CHECK(is_close(member.error, error));
      CHECK(is_close(member.weight, alpha));
      CHECK(is_close(member.z, error * std::exp(alpha) + (1 - error) * std::exp(-alpha)));
      for (std::size_t row = 0; row < 50; ++row) {
        weights[row] *= std::exp(predictions[row] != targets[row] ? alpha : -alpha) / member.z;
        votes[row * class_count + static_cast<std::size_t>(predictions[row])] += alpha;
      }
      alpha_sum += alpha;
    }
    for (double& vote : votes) vote /= alpha_sum;
    CHECK(are_all_close(ensemble.predict_outputs(data->train), votes));
  }
}

TEST_CASE("AdaBoost.R2 follows Drucker's formulas") {
  const PreparedDataPtr data = make_random_data({60, 0});
  const Ensemble ensemble = fit_test_ensemble(
      data,
      R"({"type": "adaboost", "size": 5, "learning_rate": 0.8, "base": {"type": "cart", "max_depth": 3}})");
  CHECK(ensemble.members.size() == 5);
  Doubles weights(60, 1.0 / 60);
  std::vector<std::vector<WeightedValue>> predictions(60);
  for (const Member& member : ensemble.members) {
    const Doubles values = get_member_tree(member).predict_outputs(data->train);
    Doubles losses(60);
    for (std::size_t row = 0; row < 60; ++row) losses[row] = std::abs(values[row] - data->train.targets[row]);
    const double max_loss = std::ranges::max(losses);
    double error = 0;
    for (std::size_t row = 0; row < 60; ++row) error += weights[row] * losses[row] / max_loss;
    const double beta = error / (1 - error);
    CHECK(is_close(member.error, error));
    CHECK(is_close(member.weight, 0.8 * std::log(1 / beta)));
    for (std::size_t row = 0; row < 60; ++row) {
      weights[row] *= std::pow(beta, 0.8 * (1 - losses[row] / max_loss));
      predictions[row].push_back({values[row], member.weight});
    }
    normalize(weights);
  }
  const Doubles medians = ensemble.predict_outputs(data->train);
  for (std::size_t row = 0; row < 60; ++row) CHECK(medians[row] == compute_lower_median(predictions[row]));
}

TEST_CASE(
    "AdaBoost stops at a zero-error member, and predicts the prior if no member is better than chance") {
  const Ensemble perfect =
      fit_test_ensemble(load_csv_data("x,y\n1,a\n2,a\n3,b\n"), R"({"type": "adaboost"})");
  CHECK(perfect.early_stop.reason == EarlyStop::Reason::PerfectFit);
  CHECK(perfect.members.size() == 1);

  const PreparedDataPtr data = load_csv_data("x,y\n1,a\n1,b\n1,c\n");
  const Ensemble chance_level = fit_test_ensemble(data, R"({"type": "adaboost"})");
  CHECK(chance_level.early_stop.reason == EarlyStop::Reason::NoBetterThanChance);
  CHECK(chance_level.members.empty());
  CHECK(are_all_close(chance_level.predict_outputs(data->train), Doubles(9, 1.0 / 3)));
}

TEST_CASE(
    "a zero-error member after round 1 gets a finite weight, so earlier members still affect the vote") {
  const PreparedDataPtr data = load_csv_data("x,y\n1,a\n2,b\n3,b\n4,a\n5,a\n6,b\n");
  std::size_t late_stop_count = 0;
  for (Seed seed = 0; seed < 20; ++seed) {
    const Ensemble ensemble =
        fit_test_ensemble(data, R"({"type": "adaboost", "resample": true, "base": {"type": "cart"}})", seed);
    if (ensemble.early_stop.reason != EarlyStop::Reason::PerfectFit || ensemble.members.size() < 2) continue;
    ++late_stop_count;
    CHECK(ensemble.members.back().weight == 0.5);
    CHECK(is_close(ensemble.members.back().z, std::exp(-0.5)));
    CHECK(std::ranges::count(ensemble.predict_outputs(data->train), 1.0) < 6);
  }
  CHECK(late_stop_count > 0);
}

TEST_CASE("sample weight underflow neither excludes rows nor produces a zero-error member") {
  for (Seed seed = 0; seed < 6; ++seed) {
    const PreparedDataPtr data = make_random_data({30, 2}, seed);
    for (const std::string learning_rate : {"2.5", "10", "300"}) {
      const AdaBoost booster(
          make_test_request(data, R"({"type": "adaboost", "learning_rate": )" + learning_rate + "}"));
      BoostingState weights = booster.make_initial_state();
      EarlyStop stop;
      for (std::size_t index = 0; index < 100 && !stop; ++index) {
        stop = unwrap(booster.train_member(index, weights)).early_stop;
        CHECK(std::ranges::min(weights) > 0);
      }
      CHECK(stop.reason == EarlyStop::Reason::Overflow);
    }
  }
}

}  // namespace coppice
