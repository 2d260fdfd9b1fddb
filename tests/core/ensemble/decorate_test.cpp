#include "ensemble/decorate.h"

#include "evaluation/scores.h"
#include "support/learning.h"

namespace coppice {

TEST_CASE(
    "DECORATE samples rows from the training distribution and labels them inversely to the ensemble's "
    "probabilities") {
  std::string csv = "x,c,y\n";
  for (int copy = 0; copy < 100; ++copy) csv += "8,p,a\n12,p,a\n8,p,a\n12,q,b\n";
  const PreparedDataPtr data = load_csv_data(csv);
  const auto constant_model = fit_test_model(data, R"({"type": "cart", "max_depth": 0})");
  Random random(1);
  const DataMatrix artificial = Decorate(make_test_request(data, R"({"type": "decorate", "artificial": 10})"))
                                    .generate_artificial_rows(*constant_model, random);
  CHECK(artificial.size() == 4000);
  Moments x, category, label;
  for (std::size_t row = 0; row < artificial.size(); ++row) {
    x.add(artificial.get_value(row, 0), 1);
    category.add(artificial.get_value(row, 1), 1);
    label.add(artificial.targets[row], 1);
  }
  CHECK(are_all_close(Doubles{x.mean - 10, x.get_variance() / 4, category.mean, label.mean},
                      {0, 1, 0.25, 0.75}, 0.08));
}

TEST_CASE("DECORATE's first member is the base model, and its training error never increases") {
  const PreparedDataPtr data = make_random_data({40, 3, 0.1});
  const std::string base = R"({"type": "cart", "max_depth": 3})";
  const Ensemble ensemble =
      fit_test_ensemble(data, R"({"type": "decorate", "size": 6, "base": )" + base + "}");
  CHECK(ensemble.members.size() > 2);
  CHECK(get_member_tree(ensemble.members[0]).predict_outputs(data->test) ==
        fit_test_tree(data, base).predict_outputs(data->test));
  CHECK(get_member_tree(ensemble.members[1]).get_weight(kRoot) == 80);
  const auto compute_error = [&](std::size_t count) {
    return score_model(truncate_ensemble(ensemble, count), data->schema, data->train).get_error();
  };
  for (std::size_t count = 1; count < ensemble.members.size(); ++count)
    CHECK(compute_error(count + 1) <= compute_error(count));
}

TEST_CASE("DECORATE stops after max_trials trials") {
  const Ensemble ensemble =
      fit_test_ensemble(make_random_data({}), R"({"type": "decorate", "size": 9, "trials": 3})");
  CHECK(ensemble.members.size() <= 3);
  CHECK(ensemble.early_stop.reason == EarlyStop::Reason::MaxTrialsReached);
}

}  // namespace coppice
