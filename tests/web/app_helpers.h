// Helpers for tests that drive an App.
#pragma once

#include "app/app.h"
#include "document/actions/data_actions.h"
#include "document/actions/document_actions.h"
#include "document/actions/evaluation_actions.h"
#include "document/actions/lesson_actions.h"
#include "document/actions/manual_vote_actions.h"
#include "document/actions/model_actions.h"
#include "document/actions/playback_actions.h"
#include "document/actions/preparation_actions.h"
#include "document/actions/table_actions.h"
#include "document/actions/view_actions.h"
#include "document/project.h"
#include "experiment/table_json.h"
#include "features/common/share_summary.h"
#include "features/voting/voting_screen.h"
#include "import/read_table.h"
#include "support/learning.h"

namespace coppice {

inline std::unique_ptr<HeadlessApp> make_idle_app(Document document) {
  auto app = std::make_unique<HeadlessApp>();
  app->dispatch(ReplaceDocument{std::move(document)});
  app->run_until_idle();
  return app;
}

inline void dispatch_and_run(HeadlessApp& app, const Action& action) {
  app.dispatch(action);
  app.run_until_idle();
}

// Returns an action that changes one setting of the active screen's model.
inline SetModelSpec make_setting_action(const App& app, Setting setting, const SettingValue& value) {
  ModelSpec spec = app.get_document().get_model_spec();
  spec.overrides[setting] = value;
  return {spec};
}

// Returns a document on which every screen and mode trains quickly.
inline Document make_small_document(const std::string& dataset_id = "moons") {
  using enum ModelType;
  Document document;
  document.data = {.builtin_id = dataset_id, .size = 30};
  document.bagging = make_small_model_spec(Bagging);
  document.boosting = make_small_model_spec(AdaBoost);
  document.voting.custom_ensemble.members = {{Cart}, {Knn}, {Id3}};
  document.voting.two_phase = document.bagging;
  document.voting.two_phase.base_override = {document.boosting};
  document.voting.decorate.overrides = {{Setting::Size, 2.0}, {Setting::Trials, 2.0}};
  document.voting.stacking.overrides[Setting::Folds] = 2.0;
  document.voting.stacking.meta_override = {{Cart}};
  document.compare = {.pinned_models = {{Cart}, document.bagging},
                      .fold_count = 2,
                      .grid_axes = {{.values = {1.0, 2.0}}},
                      .resample_count = 2};
  return document;
}

// Returns the English text of the error message, or an empty string if there is none.
inline std::string get_error_text(const App& app) {
  const std::optional<Message> message = app.get_message();
  return message && message->is_error ? message->text.to_english() : "";
}

inline std::shared_ptr<const Table> parse_test_table(std::string_view csv) {
  return std::make_shared<Table>(unwrap(read_table(parse_simple_csv(csv), {.has_header = true})));
}

inline std::string serialize_for_sharing(const App& app) {
  return write_project(app.get_document(), app.get_valid_schema(), ProjectPurpose::Sharing);
}

inline std::string serialize_for_autosave(const App& app) {
  return write_project(app.get_document(), app.get_valid_schema(), ProjectPurpose::Autosave);
}

// Returns the project file that the page saves: the autosaved project and every table.
inline std::string serialize_project_file(const App& app) {
  std::string json = serialize_for_autosave(app);
  return json.insert(json.size() - 1, R"(,"tables":)" + write_json_to_string([&](JsonWriter& writer) {
                                        writer.begin_object();
                                        for (const auto& [name, table] : app.get_document().tables) {
                                          writer.write_key(name).begin_array();
                                          for (const Column& column : table->columns)
                                            write_column(writer, column, column.values);
                                          writer.end_array();
                                        }
                                        writer.end_object();
                                      }));
}

// Runs `json` as `coppice run` runs a link.
inline Result<std::unique_ptr<Run>> run_project(const std::string& json) {
  const Experiment experiment = unwrap(parse_experiment(json));
  const DataSpec& data = experiment.data;
  const auto find_table = [&](const std::string& name) {
    return name.empty() ? nullptr : experiment.tables.at(name).get();
  };
  const Table builtin_table = data.file.empty() ? load_builtin_table(data, experiment.seed) : Table();
  auto run = Run::start(experiment, {data.file.empty() ? &builtin_table : find_table(data.file),
                                     find_table(data.validation_file), find_table(data.test_file)});
  COPPICE_TRY(run);
  if (EnsembleRun* ensemble_run = (*run)->get_ensemble_run())
    ensemble_run->run_locally(Deadline::make_unlimited());
  COPPICE_TRY((*run)->finish());
  return run;
}

// Returns the score tiles in the format of describe_scores().
inline std::string format_score_tiles(const App& app) {
  std::vector<LocalizedText> scores;
  for (const ScoreTile& tile : app.make_content().scores)
    scores.push_back("text.pair"_t(tile.name, tile.value));
  return LocalizedText::join(scores, " · ").to_english();
}

// Returns each combine method's outputs on the Voting screen.
inline std::vector<Doubles> compute_outputs_by_method(App& app) {
  std::vector<Doubles> outputs;
  for (const CombineMethod method : get_combine_methods(app.get_data().schema.task)) {
    const MemberPredictionCache::CombinedResult* result =
        app.get_screen<VotingScreen>()->get_view_model()->compute_result(method, app.budget);
    CHECK(result != nullptr);
    if (result != nullptr) outputs.push_back(result->outputs);
  }
  return outputs;
}

}  // namespace coppice
