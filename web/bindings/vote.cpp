#include <emscripten/bind.h>

#include "bindings/sink.h"
#include "experiment/vote_table.h"

namespace coppice {
namespace {

// Returns an error message, or an empty string on success.
std::string run_vote(const std::string& table, bool json, const JsWrite& write) {
  const auto write_votes = json ? write_votes_json : write_votes_text;
  return status_to_js(parse_vote_table(table).transform(
      [&](const VoteTable& parsed) { write_votes(parsed, sink_from_js(write)); }));
}

}  // namespace

EMSCRIPTEN_BINDINGS(vote) { emscripten::function("runVote(table, json, write)", &run_vote); }

}  // namespace coppice
