#include "core/tree/pruning_data.h"
#include "export/run_report.h"
#include "import/read_table.h"

namespace coppice {
namespace {

std::string get_fit_error(const std::string& model, std::size_t class_count) {
  const Result<Experiment> parsed = parse_experiment(make_experiment_json(model));
  if (!parsed) return parsed.error().to_english();
  const auto params = resolve_model_params(parsed->model, make_random_dataset({2, class_count}, 1).schema);
  return params ? "accepted" : params.error().to_english();
}

std::string make_run_report(const std::string& model,
                            void (*write)(const Run&, RunReportOptions, const Sink&)) {
  const Table table =
      unwrap(read_table(parse_simple_csv("x,y\n1,0\n2,2\n3,10\n4,14\n"), {.has_header = true}));
  const auto run = unwrap(Run::start(unwrap(parse_experiment(make_experiment_json(model))), {&table}));
  std::string report;
  write(*run, {.is_full = true}, [&](std::string_view chunk) { report += chunk; });
  return report;
}

}  // namespace

TEST_CASE("an invalid pruning setting or manual split is rejected by key") {
  CHECK(get_fit_error(R"({"type": "cart", "prune": "mdl"})", 0).starts_with("model.prune does not suit"));
  CHECK(get_fit_error(R"({"type": "cart", "chi2_p": 0.05})", 0).starts_with("model.chi2_p does not suit"));
  CHECK(get_fit_error(R"({"type": "cart", "leaf": "linear"})", 2).starts_with("model.leaf does not suit"));
  CHECK(get_fit_error(R"({"type": "gradient_boosting", "prune": "pessimistic"})", 2).contains("residuals"));
  CHECK(get_fit_error(R"({"type": "gradient_boosting", "alpha": "validation"})", 2).contains("residuals"));
  CHECK(
      get_fit_error(
          R"({"type": "stacking", "members": [{"type": "knn"}], "meta": {"type": "cart", "prune": "reduced_error"}})",
          2)
          .starts_with("model.meta learns from"));
  for (const auto& [split, expected_text] :
       {std::pair(R"({"feature": "size"})", "model.splits[0] names \"size\""),
        std::pair(R"({"feature": "few", "threshold": 1})", "is categorical"),
        std::pair(R"({"path": [0]})", "model.splits[0].feature"),
        std::pair(R"({"path": [-1], "leaf": true})", "model.splits[0].path"),
        std::pair(R"({"feature": "few", "leaf": true})", "model.splits[0].leaf")}) {
    CHECK(get_fit_error(std::string(R"({"type": "cart", "splits": [)") + split + "]}", 2)
              .contains(expected_text));
  }
}

TEST_CASE("a serialized job includes the validation rows and manual splits") {
  const PreparedDataPtr data = make_data_with_validation({60, 2, 0.1});
  const std::string model =
      R"({"type": "bagging", "size": 3, "base": {"type": "cart", "prune": "reduced_error", "splits": [{"feature": "coarse", "threshold": 0.5}]}})";
  EnsembleRun run(make_test_request(data, model));
  run.merge_result(EnsembleExecutor(run.serialize()).run_tasks(0, 3));
  CHECK(run.get_ensemble().predict_outputs(data->test) ==
        fit_test_ensemble(data, model).predict_outputs(data->test));
  CHECK(get_member_tree(run.get_ensemble().members.at(0)).get_split(kRoot).feature == Discrete);
}

TEST_CASE("reports show the pruning path and a model tree's equations") {
  const std::string pruned_model = R"({"type": "cart", "prune": "cost_complexity", "alpha": 1})";
  CHECK(make_run_report(pruned_model, write_run_json)
            .contains(R"({"alpha":0.5,"leaves":3,"train_error":0.5})"));
  CHECK(make_run_report(pruned_model, write_run_text).contains("Pruning left 3 of 4 leaves."));
  const std::string linear_leaf_model = R"({"type": "cart", "leaf": "linear", "max_depth": 0})";
  CHECK(make_run_report(linear_leaf_model, write_run_json).contains(R"("equation":{"intercept":)"));
  CHECK(make_run_report(linear_leaf_model, write_run_text).contains("-6 + 5 × x"));
}

}  // namespace coppice
