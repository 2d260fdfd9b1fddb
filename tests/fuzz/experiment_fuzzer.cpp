// Parses arbitrary bytes as an experiment and as a vote table. Accepted input must round-trip through
// serialization.
#include "experiment/experiment.h"
#include "experiment/vote_table.h"
#include "fuzz/fuzz_targets.h"

namespace coppice {
namespace {

std::string serialize_experiment(const Experiment& experiment) {
  return write_json_to_string([&](JsonWriter& json) {
    json.begin_object();
    write_experiment_fields(json, experiment);
    json.end_object();
  });
}

void check_experiment_round_trip(std::string_view text) {
  const Result<Experiment> experiment = parse_experiment(text);
  if (!experiment) return require(!experiment.error().to_english().empty());
  const Result<Experiment> reparsed = parse_experiment(serialize_experiment(*experiment));
  require(reparsed && reparsed->data == experiment->data && reparsed->split == experiment->split &&
          reparsed->model == experiment->model &&
          serialize_experiment(*reparsed) == serialize_experiment(*experiment));
}

void check_vote_table_round_trip(std::string_view text) {
  const Result<VoteTable> table = parse_vote_table(text);
  if (!table) return require(!table.error().to_english().empty());
  const Result<VoteTable> reparsed =
      parse_vote_table(write_json_to_string([&](JsonWriter& json) { write_vote_table(json, *table); }));
  require(reparsed && *reparsed == *table);
  for (const auto write : {write_votes_json, write_votes_text}) write(*table, [](std::string_view) {});
}

}  // namespace

void fuzz_experiment(std::string_view bytes) {
  check_experiment_round_trip(bytes);
  check_vote_table_round_trip(bytes);
}

}  // namespace coppice
