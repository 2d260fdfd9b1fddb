#include "support/learning.h"

namespace coppice {

TEST_CASE("naive Bayes multiplies the prior, Laplace counts and Gaussians") {
  // Class a has mean 0 and class b mean 2, both with variance 1.
  const PreparedDataPtr data = load_csv_data("x,c,y\n-1,p,a\n1,p,a\n-1,p,a\n1,q,a\n1,q,b\n3,q,b\n");
  const double a = 4.0 / 6 * (3 + 1) / (4 + 2) * std::exp(-0.5 * 1.5 * 1.5);
  const double b = 2.0 / 6 * (0 + 1) / (2 + 2) * std::exp(-0.5 * 0.5 * 0.5);
  CHECK(are_all_close(fit_test_model(data, R"({"type": "naive_bayes"})")
                          ->predict_outputs({Doubles{1.5, 0, kMissing, kMissing}, 2}),
                      {a / (a + b), b / (a + b), 4.0 / 6, 2.0 / 6}, 1e-8));
}

TEST_CASE("every learner handles variance overflow, variance underflow and extreme inputs") {
  const PreparedDataPtr data = load_csv_data(
      "wide,narrow,x,z,y\n-1e200,0,0,0,a\n1e200,0,0.1,0.1,a\n0,1e-160,0.5,0.4,b\n5,1e-160,0.6,0.6,b\n");
  for (const std::string type : {"naive_bayes", "knn", "logistic", "mlp"}) {
    CAPTURE(type);
    const auto model =
        fit_test_model(data, R"({"type": ")" + type + (type == "knn" ? R"(", "k": 1})" : "\"}"));
    CHECK(model->select_classes(model->predict_outputs(data->train)) == data->train.targets);
    const Doubles outputs = model->predict_outputs({Doubles{0, 0, 1.7e308, -1.7e308}, 4});
    CHECK(is_close(outputs[0] + outputs[1], 1));
  }
}

}  // namespace coppice
