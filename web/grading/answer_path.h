// Paths into the output of `coppice run --json --full`, such as "tree/candidates/outlook/gain".
#pragma once

#include "grading/expected_answer.h"
#include "support/json.h"
#include "support/result.h"

namespace coppice {

using PathKeys = std::vector<std::string>;

struct PathValue {
  PathKeys keys;
  Json value;  // a number or a string
};

// A key may contain slashes, and a last "#" is the length of a list.
Result<PathValue> resolve_answer_path(const Json& results, std::string_view path);
LocalizedText describe_answer_path(const Json& results, const PathKeys& keys);
ExpectedAnswer make_expected_answer(const Json& results, const PathValue& found);

// Returns the values that the page could display as `text`, a number or a name. Those nearest to the path
// `focus` come first.
std::vector<ExpectedAnswer> find_displayed_values(const Json& results, const std::string& text,
                                                  const std::string& focus);

// Whether the path names a value of one row.
bool is_row_path(std::string_view path);

}  // namespace coppice
