#include "grading/answer_key.h"

#include "document/lesson_state.h"
#include "document/loaded_data.h"
#include "export/run_report.h"
#include "grading/answer_details.h"
#include "import/builtin_datasets.h"

namespace coppice {
namespace {

struct StepResults {
  std::unique_ptr<Run> run;
  Json results;
};

Result<StepResults> run_step(const Lesson& lesson, std::size_t step, const std::string& student_id) {
  const std::string& state = lesson.steps[lesson.find_state_step(step)].state;
  if (state.empty()) return make_failure("path.no_state"_t);
  Result<Experiment> experiment = parse_experiment(state);
  COPPICE_TRY(experiment);
  // The rows come from the document, so that they are those on the student's screen.
  const Document document = load_step_document(lesson, step, student_id);
  std::tie(experiment->data, experiment->split, experiment->seed) =
      std::tie(document.data, document.split, document.seed);
  const std::shared_ptr<const Table> table =
      document.data.file.empty() ? std::make_shared<Table>(load_builtin_table(document.data, document.seed))
                                 : document.tables.at(document.data.file);
  Result<std::unique_ptr<Run>> run = Run::start(*experiment, get_input_tables(document, *table));
  COPPICE_TRY(run);
  if (EnsembleRun* ensemble_run = (*run)->get_ensemble_run())
    ensemble_run->run_locally(Deadline::make_unlimited());
  COPPICE_TRY((*run)->finish());
  std::string json;
  write_run_json(**run, {.is_full = true}, [&](std::string_view chunk) { json += chunk; });
  return StepResults{std::move(*run), Json::parse(json)};
}

}  // namespace

AnswerKey compute_answer_key(const Lesson& lesson, const std::string& student_id) {
  AnswerKey key(lesson.steps.size());
  std::optional<std::size_t> trained_step;
  Result<StepResults> trained = make_failure({});
  for (const std::size_t step : lesson.list_question_steps()) {
    const std::string& path = lesson.get_question(step).answer_path;
    if (path.empty()) continue;
    if (std::exchange(trained_step, lesson.find_state_step(step)) != lesson.find_state_step(step))
      trained = run_step(lesson, step, student_id);
    const Result<PathValue> found =
        trained ? resolve_answer_path(trained->results, path) : make_failure(trained.error());
    if (!found) {
      key[step] = {.path = path, .description = path, .error = found.error()};
      continue;
    }
    key[step] = make_expected_answer(trained->results, *found);
    key[step].path = path;
    if (!path.ends_with("/#")) add_answer_details(*trained->run, found->keys, key[step]);
  }
  return key;
}

std::vector<ExpectedAnswer> find_step_values(const Lesson& lesson, std::size_t step,
                                             const std::string& student_id, const std::string& text,
                                             const std::string& focus) {
  const Result<StepResults> trained = run_step(lesson, step, student_id);
  return trained ? find_displayed_values(trained->results, text, focus) : std::vector<ExpectedAnswer>();
}

}  // namespace coppice
