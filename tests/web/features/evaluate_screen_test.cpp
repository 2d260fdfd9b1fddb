#include "features/evaluate/evaluate_screen.h"

#include "web/app_helpers.h"
#include "web/text_card_writer.h"

namespace coppice {
namespace {

std::string write_evaluation_text(const std::string& csv, const std::string& test_csv) {
  Document document;
  document.screen = Screen::Evaluate;
  document.data = {.file = "t", .test_file = "u"};
  document.split = {};
  document.tables = {{"t", parse_test_table(csv)}, {"u", parse_test_table(test_csv)}};
  const auto app = make_idle_app(document);
  TextCardWriter writer;
  writer.add_cards(app->make_content());
  return writer.output;
}

}  // namespace

TEST_CASE("a cut-off changes the scores without retraining, and its link gives the same ones") {
  Document document = make_small_document("imbalanced");
  document.data.size = 300;
  document.screen = Screen::Evaluate;
  document.evaluated_source = ModelSource::Bagging;
  const auto app = make_idle_app(document);
  const EvaluateScreen& screen = *app->get_screen<EvaluateScreen>();
  const std::uint64_t job_id = screen.get_view_model().get_id();
  const Metrics before = screen.get_evaluation()->metrics;
  app->dispatch(SetCutoff{0});
  app->refresh();
  CHECK(screen.get_view_model().get_id() == job_id);
  const Metrics after = screen.get_evaluation()->metrics;
  CHECK(after[Metric::Accuracy] < before[Metric::Accuracy]);
  CHECK(after[Metric::Auc] == before[Metric::Auc]);
  const auto run = unwrap(run_project(serialize_for_sharing(*app)));
  const Metrics shared = compute_metrics(run->get_model(), run->get_data().schema, run->get_data().test);
  for (const MetricInfo& metric : get_metric_infos()) CHECK(is_close(shared[metric.id], after[metric.id]));
}

TEST_CASE("the Evaluate screen calculates each metric, and says why one is undefined") {
  const std::string classes = "x,y\n1,a\n2,a\n3,b\n4,b\n";
  CHECK(write_evaluation_text(classes, "x,y\n1,b\n3,a\n4,b\n4,b\n")
            .contains("TP / (TP + FP) = 2 / (2 + 1) = 66.7%"));
  CHECK(write_evaluation_text(classes, "x,y\n1,a\n3,a\n")
            .contains("undefined, because none of these rows is b"));
  CHECK(write_evaluation_text("x,y\n1,0.5\n2,1.5\n3,4.5\n", "x,y\n1,2.5\n3,2.5\n")
            .contains("all have the same target"));
}

}  // namespace coppice
