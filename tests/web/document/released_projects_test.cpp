// Backward compatibility tests for projects saved by earlier releases; see tests/projects/README.md.
#include "experiment/json_object_reader.h"
#include "support/embedded.h"
#include "support/json.h"
#include "web/app_helpers.h"

namespace coppice {
namespace {

// Embedded because the WebAssembly tests have no file system.
constexpr unsigned char kBaggingProject[] = {
#embed "../../projects/bagging.json"
};
constexpr unsigned char kBoostingProject[] = {
#embed "../../projects/boosting.json"
};
constexpr unsigned char kChoicesProject[] = {
#embed "../../projects/choices.json"
};
constexpr unsigned char kCompareProject[] = {
#embed "../../projects/compare.json"
};
constexpr unsigned char kCourseProject[] = {
#embed "../../projects/course.json"
};
constexpr unsigned char kDataProject[] = {
#embed "../../projects/data.json"
};
constexpr unsigned char kDecorateProject[] = {
#embed "../../projects/decorate.json"
};
constexpr unsigned char kEvaluateProject[] = {
#embed "../../projects/evaluate.json"
};
constexpr unsigned char kLessonsProject[] = {
#embed "../../projects/lessons.json"
};
constexpr unsigned char kPicturesProject[] = {
#embed "../../projects/pictures.json"
};
constexpr unsigned char kStudiesProject[] = {
#embed "../../projects/studies.json"
};
constexpr unsigned char kTreeProject[] = {
#embed "../../projects/tree.json"
};
constexpr unsigned char kVotingProject[] = {
#embed "../../projects/voting.json"
};
constexpr unsigned char kExpectedScores[] = {
#embed "../../projects/scores.json"
};

}  // namespace

TEST_CASE("format 1 projects load without loss and reproduce their recorded scores") {
  const Json scores = unwrap(parse_json(to_string_view(kExpectedScores)));
  const std::map<std::string, std::string_view> projects{
      {"bagging", to_string_view(kBaggingProject)},   {"boosting", to_string_view(kBoostingProject)},
      {"choices", to_string_view(kChoicesProject)},   {"compare", to_string_view(kCompareProject)},
      {"course", to_string_view(kCourseProject)},     {"data", to_string_view(kDataProject)},
      {"decorate", to_string_view(kDecorateProject)}, {"evaluate", to_string_view(kEvaluateProject)},
      {"lessons", to_string_view(kLessonsProject)},   {"pictures", to_string_view(kPicturesProject)},
      {"studies", to_string_view(kStudiesProject)},   {"tree", to_string_view(kTreeProject)},
      {"voting", to_string_view(kVotingProject)}};
  CHECK(projects.size() == scores.size());
  for (const auto& project : projects) {
    CAPTURE(project.first);
    const auto app = make_idle_app(unwrap(read_project(project.second)));
    CHECK((app->get_loaded_data().error.empty() && !app->get_message()));

    // Later releases may add keys, but every original key must survive a round trip.
    Json written = unwrap(
        parse_json(write_project(app->get_document(), app->get_valid_schema(), ProjectPurpose::Autosave)));
    written["tables"] = unwrap(parse_json(serialize_project_file(*app)))["tables"];
    written = written.flatten();
    const Json original = unwrap(parse_json(project.second)).flatten();
    for (const auto& entry : original.items()) {
      CAPTURE(entry.key());
      CHECK((written.contains(entry.key()) && written[entry.key()] == entry.value()));
    }

    const PreparedData& data = app->get_data();
    const auto params =
        unwrap(resolve_model_params(make_displayed_model_spec(app->get_document()), data.schema));
    const Score score = score_model(
        *unwrap(fit_model(make_fit_task(data.make_fit_request(params, app->get_document().seed)))),
        data.schema, data.test);
    CHECK(is_close(data.schema.is_regression() ? score.get_error() : score.get_accuracy(),
                   scores[project.first]["test"].get<double>()));
  }
}

TEST_CASE("the defaults that format 1 omits are unchanged") {
  const Document explicit_defaults = unwrap(read_project(R"({
    "data": {"sample": "moons", "size": 260, "noise": 0.2}, "split": {"test": 0.3}, "seed": 1,
    "model": {"type": "cart"},
    "page": {
      "screen": "tree",
      "bagging": {"type": "bagging", "size": 30, "base": {"type": "cart", "max_depth": 4}},
      "boosting": {"type": "adaboost"},
      "voting": {
        "source": "committee", "jury_size": 21,
        "committee": {"type": "voting", "members": [{"type": "cart", "max_depth": 4},
          {"type": "naive_bayes"}, {"type": "knn"}, {"type": "logistic"}, {"type": "mlp"}]},
        "two_phase": {"type": "bagging", "size": 7, "base": {"type": "adaboost", "size": 20}},
        "decorate": {"type": "decorate", "size": 9},
        "stacking": {"type": "stacking", "members": [{"type": "cart"}]},
        "by_hand": {"truth": ["A", "A", "A"], "members": [{"labels": ["A", "A", "B"]},
          {"labels": ["B", "A", "A"]}, {"labels": ["A", "B", "A"]}]}},
      "compare": {
        "pinned": [{"type": "cart"}, {"type": "random_forest", "size": 50},
          {"type": "gradient_boosting", "size": 50}],
        "sweep": [{"setting": "max_depth", "values": [1, 2, 3, 4, 5, 6, 7, 8]}],
        "folds": 5, "swept": 0, "resamples": 30},
      "tree_step": 3, "bagging_step": 3, "boosting_step": 3, "voting_step": null}})"));
  CHECK(write_project(explicit_defaults, nullptr, ProjectPurpose::Sharing) ==
        R"({"version":1,"data":{"sample":"moons"},"split":{"test":0.3},"model":{"type":"cart"},)"
        R"("page":{"screen":"tree"}})");
}

}  // namespace coppice
