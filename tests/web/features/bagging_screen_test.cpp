#include "features/bagging/bagging_screen.h"
#include "report/report.h"
#include "web/app_helpers.h"

namespace coppice {

TEST_CASE("the app and the report match a direct fit for every bagging combine method") {
  for (const Choice& choice : get_info(Setting::Combine).choices) {
    if (choice.task != Task::Classification) continue;
    CAPTURE(choice.name);
    const Document document = unwrap(read_project(
        R"({"data": {"sample": "spiral", "noise": 0.4}, "split": {"test": 0.3},
            "model": {"type": "bagging", "size": 30, "base": {"type": "cart", "max_depth": 3}, "combine": ")" +
        std::string(choice.name) + R"("}})"));
    const auto app = make_idle_app(document);
    const PreparedData& data = app->get_data();
    const auto model = unwrap(fit_model(make_fit_task(
        data.make_fit_request(unwrap(resolve_model_params(document.bagging, data.schema)), document.seed))));
    const double expected = score_model(*model, data.schema, data.test).get_accuracy();
    CHECK(app->get_screen<BaggingScreen>()
              ->get_view_model()
              ->get_staged_predictions()
              .compute_score(DataSplit::Test, 30, app->budget)
              .get_accuracy() == expected);
    if (choice.name != "dynamic") continue;
    CHECK(format_percent(expected) == "89.7%");
    CHECK(unwrap(write_report(document, "", Language::English)).contains("89.7%"));
  }
}

}  // namespace coppice
