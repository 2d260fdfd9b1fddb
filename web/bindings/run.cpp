#include <emscripten/bind.h>

#include "app/run_controller.h"
#include "bindings/raw_table.h"
#include "bindings/sink.h"
#include "bindings/worker_job.h"
#include "document/shared_project.h"

namespace coppice {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(JsSplitOptions);

std::string open_experiment(RunController& controller, const std::string& json, bool from_link,
                            bool is_comparison) {
  return status_to_js(is_comparison ? controller.open_comparison(json, from_link)
                                    : controller.open_experiment(json, from_link));
}
JsSplitOptions get_next_split_options(const RunController& controller) {
  return JsSplitOptions(emscripten::val(controller.get_next_split_options()));
}
std::string add_file(RunController& controller, const JsSplitFile& split) {
  return status_to_js(controller.add_file(raw_table_from_js(split)));
}
std::string validate_experiment(const RunController& controller) {
  return status_to_js(controller.validate());
}
std::string start_run(RunController& controller) { return status_to_js(controller.start_run()); }
JsJobSpec get_run_job_spec(const RunController& controller) { return job_spec_to_js(controller.get_job()); }
bool merge_run_result(RunController& controller, const JsInputBytes& serialized_results) {
  return controller.merge_result(copy_from_js(serialized_results));
}
std::string write_results(RunController& controller, bool json, bool full, bool explains,
                          const JsWrite& write) {
  return status_to_js(controller.write_results(json, {full, explains}, sink_from_js(write)));
}

struct NextJob {
  bool exists = false;
  std::string error;
};
NextJob start_next_job(RunController& controller) {
  const Result<bool> exists = controller.start_next_job();
  return {exists.value_or(false), status_to_js(exists.transform([](bool) {}))};
}

// Trains the opened experiment. Calls `write` with the script and then with its CSV file, which may be empty.
std::string write_sklearn_script(RunController& controller, const std::string& language_code,
                                 const JsWrite& write) {
  const Language language = find_language(language_code).value_or(Language::English);
  const Result<SklearnScript> script = controller.start_run().and_then([&] {
    controller.run_locally(kInfinity);
    return controller.make_script(language);
  });
  return status_to_js(script.transform([&](const SklearnScript& files) {
    sink_from_js(write)(files.python);
    sink_from_js(write)(files.csv);
  }),
                      language);
}

// Trains the model of `project` and returns its scores as a sentence, or why there are none.
std::string score_project(const std::string& project, const std::string& language_code) {
  RunController controller;
  const Result<LocalizedText> scores = controller.open_experiment(project, true)
                                           .and_then([&] { return controller.start_run(); })
                                           .and_then([&] {
                                             controller.run_locally(kInfinity);
                                             return controller.describe_scores();
                                           });
  return (scores ? *scores : scores.error())
      .translate(find_language(language_code).value_or(Language::English));
}

// Calls `write` once. Returns an error message, or an empty string on success.
std::string write_shared_project(const std::string& project, const SharingOptions& options,
                                 const JsWrite& write) {
  return status_to_js(make_shared_project(project, options).transform(sink_from_js(write)));
}

}  // namespace

EMSCRIPTEN_BINDINGS(run) {
  emscripten::value_object<SharingOptions>("SharingOptions")
      .field("includesUnusedColumns", &SharingOptions::includes_unused_columns)
      .field("includesDraftAssignment", &SharingOptions::includes_draft_assignment);
  emscripten::register_type<JsSplitOptions>(R"(import("../../shell/import/split-file.ts").SplitOptions)");
  emscripten::value_object<SplitOptions>("SplitOptions")
      .field("encoding", &SplitOptions::encoding)
      .field("separator", &SplitOptions::separator)
      .field("sheet", &SplitOptions::sheet);
  emscripten::value_object<NextJob>("NextJob")
      .field("exists", &NextJob::exists)
      .field("error", &NextJob::error);
  emscripten::function("writeSharedProject(project, options, write)", &write_shared_project);
  emscripten::function("scoreProject(project, languageCode)", &score_project);
  emscripten::class_<RunController>("RunController")
      .constructor<>()
      .function("openExperiment(json, fromLink, isComparison)", &open_experiment)
      .function("validate", &validate_experiment)
      .function("serializeProject", &RunController::serialize_project)
      .function("getNextFileName", &RunController::get_next_file_name)
      .function("getNextSplitOptions", &get_next_split_options)
      .function("addFile(split)", &add_file)
      .function("startRun", &start_run)
      .function("hasIndependentTasks", &RunController::has_independent_tasks)
      .function("runLocally(milliseconds)", &RunController::run_locally)
      .function("getJobSpec", &get_run_job_spec)
      .function("mergeResult(serializedResults)", &merge_run_result)
      .function("startNextJob", &start_next_job)
      .function("writeSklearnScript(languageCode, write)", &write_sklearn_script)
      .function("writeResults(json, full, explains, write)", &write_results);
}

}  // namespace coppice
