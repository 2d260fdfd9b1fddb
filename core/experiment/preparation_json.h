// Reads and writes the key `data.steps`.
#pragma once

#include "data/preparation.h"
#include "support/json_writer.h"

namespace coppice {

class JsonObjectReader;

// Returns the key of the first field that `step` requires and lacks, or an empty string.
std::string_view find_missing_step_field(const PreparationStep& step);

std::vector<PreparationStep> read_preparation_steps(JsonObjectReader& reader);
void write_preparation_steps(JsonWriter& json, std::span<const PreparationStep> steps);

}  // namespace coppice
