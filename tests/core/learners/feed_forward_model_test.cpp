#include "learners/feed_forward_model.h"

#include "support/learning.h"

namespace coppice {

TEST_CASE("the MLP learns XOR and logistic regression does not") {
  std::string csv = "a,b,y\n";
  for (int copy = 0; copy < 5; ++copy) csv += "0,0,no\n0,1,yes\n1,0,yes\n1,1,no\n";
  const PreparedDataPtr data = load_csv_data(csv);
  const Doubles corners{0, 0, 0, 1, 1, 0, 1, 1};
  for (const Seed seed : {1, 2, 3}) {
    CHECK(are_all_close(fit_test_model(data, R"({"type": "mlp"})", seed)->predict_outputs({corners, 2}),
                        {1, 0, 0, 1, 0, 1, 1, 0}, 0.05));
  }
  CHECK(are_all_close(fit_test_model(data, R"({"type": "logistic"})")->predict_outputs({corners, 2}),
                      Doubles(8, 0.5)));
}

TEST_CASE("the analytic gradient matches central finite differences") {
  constexpr double kStep = 1e-5;
  for (const std::size_t class_count : {0, 2, 3}) {
    const PreparedDataPtr data = make_random_data({8, class_count, 0.1});
    RowSample sample = RowSample::from_all_rows(data->training);
    Random random(class_count);
    for (double& weight : sample.weights) weight = 0.5 + random.next_uniform();
    const DesignMatrix matrix = unwrap(DesignMatrix::from_sample(data->schema, data->train, sample));
    for (const std::size_t hidden_unit_count : {0, 3}) {
      const FeedForwardModel model(data->schema, matrix.encoder, hidden_unit_count);
      Doubles weights = model.weights;
      for (double& weight : weights) weight = random.next_normal() / 2;
      Doubles gradient = weights;
      Doubles unused_gradient = weights;
      model.compute_penalized_loss(matrix, 0.3, weights, gradient);
      Doubles numerical_gradient;
      for (std::size_t index = 0; index < weights.size(); ++index) {
        const auto compute_perturbed_loss = [&](double delta) {
          Doubles perturbed = weights;
          perturbed[index] += delta;
          return model.compute_penalized_loss(matrix, 0.3, perturbed, unused_gradient);
        };
        numerical_gradient.push_back((compute_perturbed_loss(kStep) - compute_perturbed_loss(-kStep)) /
                                     (2 * kStep));
      }
      CHECK(are_all_close(gradient, numerical_gradient, 1e-6));
    }
  }
}

TEST_CASE("unpenalized logistic regression predicts each group's class frequencies") {
  const PreparedDataPtr data = load_csv_data("x,y\n0,a\n0,a\n0,a\n0,b\n1,a\n1,b\n1,b\n");
  CHECK(are_all_close(
      fit_test_model(data, R"({"type": "logistic", "l2": 0})")->predict_outputs({Doubles{0, 1}, 1}),
      {0.75, 0.25, 1.0 / 3, 2.0 / 3}, 1e-8));
}

TEST_CASE("least squares recovers a linear function despite a duplicated column") {
  // y = 2a − b + 0.5
  const PreparedDataPtr data =
      load_csv_data("a,b,twin,y\n0,0,0,0.5\n1,0,1,2.5\n0,3,0,-2.5\n4,1,4,7.5\n2,2,2,2.5\n");
  CHECK(are_all_close(fit_test_model(data, R"({"type": "linear"})")->predict_outputs({Doubles{10, 5, 10}, 3}),
                      {15.5}, 1e-8));
}

TEST_CASE("least squares with more columns than rows has the minimum norm, and averages equal rows") {
  const auto predict = [](const std::string& rows) {
    return fit_test_model(load_csv_data("a,b,c,d,y\n" + rows), R"({"type": "linear"})")
        ->predict_outputs({Doubles{0.5, 0.5, 0.5, 0.5, 1.5, 0.5, 0.5, 0.5}, 4});
  };
  CHECK(are_all_close(predict("0.5,0.5,0.5,0.5,0.5\n1.5,1.5,1.5,1.5,4.5\n"), {0.5, 1.5}, 1e-8));
  // No exact fit exists, so the primal form is solved. Its ridge term amplifies rounding error in the null
  // space.
  CHECK(are_all_close(predict("0.5,0.5,0.5,0.5,0.25\n0.5,0.5,0.5,0.5,0.75\n1.5,1.5,1.5,1.5,4.5\n"),
                      {0.5, 1.5}, 1e-5));
}

}  // namespace coppice
