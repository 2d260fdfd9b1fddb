#include "experiment/dataset_split.h"

#include <algorithm>

#include "support/numbers.h"

namespace coppice {
namespace {

using Stratum = std::vector<std::uint32_t>;

// Pops up to `count` rows from `strata` in proportion to their sizes (largest remainder method). Each stratum
// keeps at least one training row.
std::vector<std::uint32_t> take_stratified_sample(std::vector<Stratum>& strata, std::size_t count) {
  double total_count = 0;
  for (const Stratum& stratum : strata) total_count += stratum.size();
  std::vector<double> quotas;
  quotas.reserve(strata.size());
  for (const Stratum& stratum : strata) quotas.push_back(count * (stratum.size() / total_count));
  std::vector<std::uint32_t> sampled_rows;
  while (sampled_rows.size() < count) {
    std::optional<std::size_t> selected_index;
    for (std::size_t index = 0; index < strata.size(); ++index) {
      if (strata[index].size() > 1 && (!selected_index || quotas[index] > quotas[*selected_index]))
        selected_index = index;
    }
    if (!selected_index) break;
    sampled_rows.push_back(strata[*selected_index].back());
    strata[*selected_index].pop_back();
    quotas[*selected_index] -= 1;
  }
  return sampled_rows;
}

std::unexpected<LocalizedText> make_empty_train_error(const SplitSpec& split) {
  std::vector<LocalizedText> keys;
  for (const auto& [hold_out, key] :
       {std::pair(&split.test, "split.test"), {&split.validation, "split.validation"}}) {
    if (hold_out->is_enabled()) keys.emplace_back(std::string(key) + hold_out->get_key_suffix());
  }
  return make_failure("error.nothing_to_train"_t(LocalizedText::join(keys, "text.or"_t)));
}

}  // namespace

Result<SplitIndices> split_dataset(std::span<const double> targets, Task task, const SplitSpec& split,
                                   Seed seed) {
  if (split.test.fraction + split.validation.fraction >= 1) return make_empty_train_error(split);
  SplitIndices indices;
  const std::array hold_outs{std::tuple(&split.test, &indices.test, "split.test_rows"),
                             std::tuple(&split.validation, &indices.validation, "split.validation_rows")};

  std::vector<bool> is_assigned(targets.size());
  for (const auto& [spec, split_rows, key] : hold_outs) {
    for (const std::uint32_t row_number : spec->row_numbers) {
      if (row_number > targets.size())
        return make_failure("error.no_such_row"_t(key, row_number, targets.size()));
      if (is_assigned[row_number - 1]) return make_failure("error.listed_twice"_t(key, row_number));
      is_assigned[row_number - 1] = true;
      if (!is_missing(targets[row_number - 1])) split_rows->push_back(row_number - 1);
    }
  }

  // If both splits set `after_row`, the larger value gets the end of the table and the smaller gets the rows
  // between the two.
  for (std::uint32_t row = 0; row < targets.size(); ++row) {
    const auto get_start_row = [row](const HoldOutSpec& hold_out) {
      return row >= hold_out.after_row ? hold_out.after_row : 0;
    };
    if (is_assigned[row] || std::max(get_start_row(split.test), get_start_row(split.validation)) == 0)
      continue;
    is_assigned[row] = true;
    if (!is_missing(targets[row]))
      (get_start_row(split.test) >= get_start_row(split.validation) ? indices.test : indices.validation)
          .push_back(row);
  }

  std::vector<Stratum> strata;
  std::size_t labeled_count = 0;
  for (std::uint32_t row = 0; row < targets.size(); ++row) {
    if (is_missing(targets[row])) continue;
    ++labeled_count;
    if (is_assigned[row]) continue;
    const std::size_t stratum = task == Task::Classification ? static_cast<std::size_t>(targets[row]) : 0;
    if (strata.size() <= stratum) strata.resize(stratum + 1);
    strata[stratum].push_back(row);
  }
  Random random(derive_seed(seed, SeedUse::Split));
  for (Stratum& stratum : strata) random.shuffle(std::span(stratum));
  for (const auto& [spec, split_rows, key] : hold_outs) {
    if (spec->fraction > 0)
      *split_rows = take_stratified_sample(
          strata, std::max<std::size_t>(1, std::llround(spec->fraction * labeled_count)));
  }
  for (const Stratum& stratum : strata)
    indices.train.insert(indices.train.end(), stratum.begin(), stratum.end());
  if (indices.train.empty()) return make_empty_train_error(split);
  for (auto* split_rows : {&indices.train, &indices.validation, &indices.test})
    std::ranges::sort(*split_rows);
  return indices;
}

}  // namespace coppice
