#pragma once

#include "data/preparation.h"

namespace coppice {

LocalizedText get_step_kind_label(PreparationStep::Kind kind);
LocalizedText get_statistic_label(PreparationStep::Statistic statistic);
// `table` has the step's columns, for the format of its threshold.
LocalizedText describe_preparation_step(const PreparationStep& step, const Table& table);
// Splits `text` at its commas, except for those inside one of `known_levels`. Drops repeats.
std::vector<std::string> parse_level_list(std::string_view text, std::span<const std::string> known_levels);

}  // namespace coppice
