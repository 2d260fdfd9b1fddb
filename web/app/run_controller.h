// Loads and runs one experiment for the command line and the API. It works in steps, so that the shell can
// read files and await workers between them.
#pragma once

#include "experiment/comparison_study.h"
#include "export/run_report.h"
#include "export/sklearn_script.h"
#include "import/raw_table.h"
#include "support/json_writer.h"

namespace coppice {

class RunController {
 public:
  RunController() = default;
  // Not copyable, because `pending_files_` points to members.
  RunController(const RunController&) = delete;
  RunController& operator=(const RunController&) = delete;

  // If `from_link` is set, table names never resolve to local files, even if `json` is not marked as a
  // project.
  Status open_experiment(const std::string& json, bool from_link);
  // The same for `coppice compare`.
  Status open_comparison(const std::string& json, bool from_link);
  // The name of the file that add_file() expects; empty once all are loaded.
  [[nodiscard]] std::string get_next_file_name() const;
  // Requires that get_next_file_name() is not empty.
  [[nodiscard]] SplitOptions get_next_split_options() const { return get_next_reading().split_options; }
  Status add_file(const Result<RawTable>& raw_table);

  // Prepares the data and validates the model parameters without training.
  [[nodiscard]] Status validate() const;
  // Serializes the experiment with its tables embedded. Table names are base names, so that local directory
  // paths do not leak.
  [[nodiscard]] std::string serialize_project() const;

  Status start_run();
  [[nodiscard]] bool has_independent_tasks() const;
  // Requires that run_locally() has returned false.
  [[nodiscard]] const Job& get_job() const { return *find_job(); }
  // run_locally() and merge_result() return true once training has finished.
  bool run_locally(double milliseconds);
  bool merge_result(const std::string& serialized_results);
  // A comparison has several jobs. Call once one has finished; returns false if it was the last.
  Result<bool> start_next_job();
  // Call these once all training has finished.
  Result<LocalizedText> describe_scores();
  Status write_results(bool json, RunReportOptions options, const Sink& sink);
  Result<SklearnScript> make_script(Language language);

 private:
  struct PendingFile {
    const std::string* name;
    std::shared_ptr<const Table>* table;
  };

  Status list_files(bool from_link);
  // Null for a single model, which start_run() fits.
  [[nodiscard]] Job* find_job() const;
  [[nodiscard]] const ReadingSpec& get_next_reading() const {
    return pending_files_.back().table == &test_table_ ? experiment_.test_reading : experiment_.reading;
  }
  [[nodiscard]] InputTables get_tables() const {
    return {main_table_.get(), validation_table_.get(), test_table_.get()};
  }

  Experiment experiment_;
  std::string project_json_;
  std::shared_ptr<const Table> main_table_, validation_table_, test_table_;
  std::vector<PendingFile> pending_files_;  // a stack: the last element is loaded next
  std::unique_ptr<Run> run_;
  std::optional<ComparisonConfig> comparison_;
  std::unique_ptr<ComparisonStudy> study_;  // in place of `run_`
};

}  // namespace coppice
