#include "app/run_controller.h"

#include "document/table_editor.h"
#include "export/comparison_report.h"
#include "features/common/share_summary.h"
#include "import/read_table.h"

namespace coppice {

Status RunController::open_experiment(const std::string& json, bool from_link) {
  Result<Experiment> parsed = parse_experiment(json);
  COPPICE_TRY(parsed);
  experiment_ = std::move(*parsed);
  if (experiment_.is_project) project_json_ = json;
  return list_files(from_link);
}

Status RunController::open_comparison(const std::string& json, bool from_link) {
  Result<Comparison> parsed = parse_comparison(json);
  COPPICE_TRY(parsed);
  experiment_ = std::move(parsed->experiment);
  comparison_ = std::move(parsed->config);
  return list_files(from_link);
}

Status RunController::list_files(bool from_link) {
  const DataSpec& data = experiment_.data;
  if (!data.builtin_id.empty())
    main_table_ = std::make_shared<Table>(load_builtin_table(data, experiment_.seed));
  for (const PendingFile& file :
       {PendingFile{&data.test_file, &test_table_}, PendingFile{&data.validation_file, &validation_table_},
        PendingFile{&data.file, &main_table_}}) {
    if (file.name->empty()) continue;
    if (!experiment_.is_project && !from_link) {
      pending_files_.push_back(file);
    } else if (experiment_.tables.contains(*file.name)) {
      *file.table = experiment_.tables[*file.name];
    } else {
      return make_failure("project.no_table"_t(*file.name));
    }
  }
  return {};
}

std::string RunController::get_next_file_name() const {
  return pending_files_.empty() ? "" : *pending_files_.back().name;
}

Status RunController::add_file(const Result<RawTable>& raw_table) {
  const PendingFile file = pending_files_.back();
  const ImportOptions& options = get_next_reading().import_options;
  pending_files_.pop_back();
  Result<Table> table = raw_table.and_then([&](const RawTable& cells) {
    return file.table == &main_table_ ? read_table(cells, options)
                                      : read_holdout_table(cells, *main_table_, options);
  });
  if (!table) return make_failure("file.cause"_t(*file.name, table.error()));
  if (file.table == &main_table_) {
    if (const LocalizedText notice = apply_default_target(experiment_.data, *table); !notice.empty())
      table->notices.push_back(notice);
    if (const LocalizedText names = apply_default_features(experiment_.data, *table); !names.empty())
      table->notices.push_back("notice.left_out"_t(names));
  }
  *file.table = std::make_shared<Table>(std::move(*table));
  return {};
}

Status RunController::validate() const {
  const auto params =
      prepare_data(get_tables(), experiment_.data, experiment_.split, experiment_.seed)
          .and_then([&](const auto& data) { return resolve_experiment_params(experiment_, data->schema); });
  COPPICE_TRY(params);
  return {};
}

std::string RunController::serialize_project() const {
  if (!project_json_.empty()) return project_json_;
  Experiment self_contained = experiment_;
  if (const auto data = prepare_data(get_tables(), experiment_.data, experiment_.split, experiment_.seed))
    store_used_columns(self_contained.data, (*data)->schema);
  for (const auto& [name, table] : {std::pair(&self_contained.data.file, main_table_),
                                    {&self_contained.data.validation_file, validation_table_},
                                    {&self_contained.data.test_file, test_table_}}) {
    if (name->empty()) continue;
    *name = make_unique_name(self_contained.tables, name->substr(name->find_last_of("/\\") + 1));
    self_contained.tables[*name] = table;
  }
  return write_json_to_string([&](JsonWriter& json) {
    json.begin_object();
    write_experiment_fields(json, self_contained);
    json.end_object();
  });
}

Status RunController::start_run() {
  if (comparison_)
    return ComparisonStudy::start({experiment_, *comparison_}, get_tables()).transform([this](auto study) {
      study_ = std::move(study);
    });
  return Run::start(experiment_, get_tables()).transform([this](auto run) { run_ = std::move(run); });
}

Job* RunController::find_job() const {
  return study_ ? static_cast<Job*>(&study_->get_current_run()) : run_->get_ensemble_run();
}

bool RunController::has_independent_tasks() const {
  return find_job() != nullptr && find_job()->has_independent_tasks();
}

bool RunController::run_locally(double milliseconds) {
  return find_job() == nullptr || (milliseconds > 0 && find_job()->run_locally(Deadline(milliseconds)));
}

bool RunController::merge_result(const std::string& serialized_results) {
  find_job()->merge_result(serialized_results);
  return find_job()->is_finished();
}

Result<bool> RunController::start_next_job() { return study_ ? study_->start_next_run() : false; }

Result<LocalizedText> RunController::describe_scores() {
  COPPICE_TRY(run_->finish());
  return coppice::describe_scores(*run_);
}

Status RunController::write_results(bool json, RunReportOptions options, const Sink& sink) {
  if (study_) {
    (json ? write_comparison_json : write_comparison_text)(*study_, sink);
    return {};
  }
  COPPICE_TRY(run_->finish());
  (json ? write_run_json : write_run_text)(*run_, options, sink);
  return {};
}

Result<SklearnScript> RunController::make_script(Language language) {
  COPPICE_TRY(run_->finish());
  return make_sklearn_script(*run_, experiment_.seed, language);
}

}  // namespace coppice
