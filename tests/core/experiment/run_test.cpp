#include "experiment/run.h"

#include "experiment/tree_format.h"
#include "export/run_report.h"
#include "import/read_table.h"
#include "support/learning.h"

namespace coppice {
namespace {

std::unique_ptr<Run> run_to_completion(std::string_view csv, const std::string& model) {
  const Table table = unwrap(read_table(parse_simple_csv(csv), {.has_header = true}));
  auto run = unwrap(Run::start(unwrap(parse_experiment(make_experiment_json(model))), {&table}));
  if (run->get_ensemble_run() != nullptr) run->get_ensemble_run()->run_locally(Deadline::make_unlimited());
  CHECK(run->finish().has_value());
  return run;
}

std::string format_full_json(const Run& run) {
  std::string json;
  write_run_json(run, {.is_full = true}, [&](std::string_view chunk) { json += chunk; });
  return json;
}

}  // namespace

TEST_CASE("a tree thousands of levels deep is built, evaluated, explained and serialized without recursion") {
  constexpr std::size_t kRowCount = 2100;
  std::string csv = "x,y\n";
  for (std::size_t row = 0; row < kRowCount; ++row)
    csv += std::to_string(row) + (row % 2 == 0 ? ",a\n" : ",b\n");
  const auto run = run_to_completion(csv, R"({"type": "cart"})");
  const Tree& tree = *as_tree(run->get_model());
  CHECK(tree.compute_depth() == kRowCount - 1);
  CHECK(are_all_close(tree.predict_outputs({Doubles{kMissing}, 1}), {0.5, 0.5}));

  const NodeId deepest_leaf = collect_leaves(tree).back();
  const auto& fit_input = std::get<TreeFitInput>(run->get_fit_task());
  CHECK(NodeExplanation(fit_input, tree, deepest_leaf).get_depth() == kRowCount - 1);
  CHECK(format_rule(fit_input, tree, deepest_leaf).to_english() == "If x > 2098.5 then b");

  const std::string json = format_full_json(*run);
  CHECK(json.contains(R"("accuracy":1,)"));
  CHECK(std::ranges::count(json, '{') > 2 * static_cast<int>(kRowCount));
  CHECK(std::ranges::count(json, '{') == std::ranges::count(json, '}'));
}

TEST_CASE("undefined values are serialized as null") {
  const std::string zero_error_json =
      format_full_json(*run_to_completion("x,y\n1,a\n2,b\n", R"({"type": "adaboost"})"));
  CHECK(zero_error_json.contains(R"("train_loss":0,"error":0,"alpha":null,"z":null)"));
  const std::string empty_oob_json =
      format_full_json(*run_to_completion("x,y\n1,a\n2,b\n", R"({"type": "extra_trees", "size": 1})"));
  CHECK(empty_oob_json.contains(R"("oob":{"share":0,"rows":0,"accuracy":null})"));
  const std::string missing_values_json =
      format_full_json(*run_to_completion("x,y\n1,0.5\n?,3.5\n", R"({"type": "xgboost", "size": 1})"));
  CHECK(missing_values_json.contains(R"("threshold":null,"missing_child":1)"));
}

TEST_CASE("a boosting round that cannot split adds a single-leaf tree and a notice") {
  const auto run = run_to_completion("x,y\n1,a\n2,a\n3,b\n4,b\n", R"({"type": "xgboost", "size": 3})");
  CHECK(run->get_ensemble_run()->get_completed_count() == 3);
  CHECK(run->collect_notices().back().to_english().contains("min_child_weight"));
}

TEST_CASE("ID3 and C4.5 on a regression dataset report the substituted algorithm") {
  for (const char* model :
       {R"({"type": "id3"})", R"({"type": "bagging", "size": 2, "base": {"type": "c45"}})"}) {
    const std::vector<LocalizedText> notices =
        run_to_completion("x,y\n1,0.5\n2,1.5\n3,2.7\n", model)->collect_notices();
    CHECK((!notices.empty() && notices.back().to_english().contains("multiway regression tree")));
  }
}

TEST_CASE("every model type runs on degenerate tables and on values near the limits of double") {
  for (const char* csv : {"x,y\n1,a\n", "x,y\n1,2.5\n", "x,y\n?,a\n?,b\n", "x,y\n1,2.5\n2,2.5\n",
                          "x,c,y\n-1.7e308,p,1.7e308\n1.7e308,q,-1.7e308\n?,r,0.5\n0,?,1e308\n"}) {
    for (const ModelDescriptor& type : get_model_descriptors()) {
      const Schema schema = load_csv_data(csv)->schema;
      if (!type.supports_task(schema.task)) continue;
      const std::string model = write_json_to_string(
          [&](JsonWriter& json) { write_model_spec(json, make_small_model_spec(type.type)); });
      const auto run = run_to_completion(csv, model);
      std::string report = format_full_json(*run);
      write_run_text(*run, {.is_full = true, .explains = true},
                     [&](std::string_view chunk) { report += chunk; });
      CAPTURE(report);
      CHECK((!report.contains("nan") && !report.contains("inf")));
    }
  }
}

}  // namespace coppice
