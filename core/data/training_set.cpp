#include "data/training_set.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "support/indices.h"
#include "support/numbers.h"

namespace coppice {
namespace {

struct RankKey {
  std::uint32_t prefix;
  std::uint32_t row;
};

// The top 32 bits of `value`, transformed so that unsigned order matches numeric order.
std::uint32_t make_sortable_prefix(double value) {
  const auto bits = static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(value + 0.0) >> 32);
  return (bits >> 31) != 0 ? ~bits : bits | 0x80000000U;
}

void radix_sort(std::vector<RankKey>& keys) {
  constexpr int kPassCount = 4;
  std::array<std::array<std::uint32_t, 256>, kPassCount> bucket_offsets{};
  for (const RankKey& key : keys) {
    for (int pass = 0; pass < kPassCount; ++pass) ++bucket_offsets[pass][(key.prefix >> (8 * pass)) & 255];
  }
  std::vector<RankKey> buffer(keys.size());
  for (int pass = 0; pass < kPassCount; ++pass) {
    auto& offsets = bucket_offsets[pass];
    if (std::ranges::contains(offsets, keys.size())) continue;  // all keys have the same byte in this pass
    std::exclusive_scan(offsets.begin(), offsets.end(), offsets.begin(), 0U);
    for (const RankKey& key : keys) buffer[offsets[(key.prefix >> (8 * pass)) & 255]++] = key;
    keys.swap(buffer);
  }
}

// Returns the non-missing rows by ascending value: a radix sort by prefix, then a comparison sort within
// each run of equal prefixes.
std::vector<RankKey> sort_rows_by_value(const std::vector<double>& values) {
  std::vector<RankKey> keys;
  keys.reserve(values.size());
  for (std::uint32_t row = 0; row < values.size(); ++row) {
    if (!is_missing(values[row])) keys.push_back({make_sortable_prefix(values[row]), row});
  }
  radix_sort(keys);
  const auto get_key_value = [&](const RankKey& key) { return values[key.row]; };
  for (auto run_begin = keys.begin(); run_begin != keys.end();) {
    auto run_end = run_begin + 1;
    while (run_end != keys.end() && run_end->prefix == run_begin->prefix) ++run_end;
    if (!std::ranges::is_sorted(run_begin, run_end, {}, get_key_value))
      std::ranges::sort(run_begin, run_end, {}, get_key_value);
    run_begin = run_end;
  }
  return keys;
}

RankedColumn rank_column(const DataMatrix& rows, const Feature& feature, std::size_t feature_index) {
  std::vector<double> values(rows.size());
  for (std::size_t row = 0; row < values.size(); ++row) values[row] = rows.get_value(row, feature_index);

  RankedColumn column;
  column.codes.resize(values.size());
  if (!feature.categorical) {
    const std::vector<RankKey> keys = sort_rows_by_value(values);
    column.sorted_rows.reserve(values.size());
    column.sorted_rows.resize(keys.size());
    std::vector<double> distinct(keys.size());
    std::uint32_t distinct_count = 0;
    double previous_value = kMissing;
    for (std::size_t index = 0; index < keys.size(); ++index) {
      const std::uint32_t row = column.sorted_rows[index] = keys[index].row;
      distinct[distinct_count] = values[row];
      distinct_count += static_cast<std::uint32_t>(values[row] != previous_value);
      previous_value = values[row];
      column.codes[row] = distinct_count - 1;
    }
    column.min_values.assign(distinct.begin(), distinct.begin() + distinct_count);
  }
  column.code_count = feature.categorical ? feature.train_category_count : column.min_values.size();
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (is_missing(values[row])) {
      column.codes[row] = column.code_count;
      column.has_missing = true;
      if (!feature.categorical) column.sorted_rows.push_back(row);
    } else if (feature.categorical) {
      column.codes[row] = static_cast<std::uint32_t>(values[row]);
    }
  }
  return column;
}

RankedColumn bin_column(const RankedColumn& exact, std::uint32_t max_bins) {
  std::vector<std::uint32_t> code_row_counts(exact.code_count + 1);
  for (const std::uint32_t code : exact.codes) ++code_row_counts[code];

  RankedColumn binned{.has_missing = exact.has_missing};
  std::vector<std::uint32_t> code_to_bin(exact.code_count + 1);
  std::size_t remaining_rows = exact.codes.size() - code_row_counts.back();
  // Recompute the target size from the remaining rows, so that one frequent value does not leave later bins
  // underfilled.
  for (std::uint32_t code = 0; code < exact.code_count; ++binned.code_count) {
    const std::size_t remaining_bins = max_bins - binned.code_count;
    const std::size_t target_row_count = (remaining_rows + remaining_bins - 1) / remaining_bins;
    std::size_t bin_row_count = 0;
    binned.min_values.push_back(exact.min_values[code]);
    do {
      bin_row_count += code_row_counts[code];
      code_to_bin[code++] = binned.code_count;
    } while (code < exact.code_count && bin_row_count + code_row_counts[code] <= target_row_count);
    binned.bin_max_values.push_back(exact.min_values[code - 1]);
    remaining_rows -= bin_row_count;
  }
  code_to_bin.back() = binned.code_count;
  binned.codes = exact.codes;
  for (std::uint32_t& code : binned.codes) code = code_to_bin[code];
  return binned;
}

BinTable make_bin_table(const TrainingSet& data, std::uint32_t max_bins) {
  constexpr std::uint32_t kBinsPerBlock = 2100;
  constexpr std::uint32_t kMinRowsPerBin = 4;
  const std::size_t row_count = data.get_rows().size();
  BinTable table{.feature_bins = std::vector<BinTable::Range>(data.get_schema().features.size())};
  std::vector<std::uint32_t> binned_features;
  for (std::uint32_t feature = 0; feature < table.feature_bins.size(); ++feature) {
    const std::uint32_t feature_bin_count = data.get_ranked_column(feature, max_bins).code_count + 1;
    // A constant column can only split missing from non-missing rows.
    if (feature_bin_count <= 2 && !data.get_ranked_column(feature).has_missing) continue;
    if (feature_bin_count > kBinsPerBlock / 2 || feature_bin_count > row_count / kMinRowsPerBin) continue;
    if (table.blocks.empty() ||
        table.bin_count + feature_bin_count > table.blocks.back().first_bin + kBinsPerBlock)
      table.blocks.push_back({.first_bin = table.bin_count});
    ++table.blocks.back().feature_count;
    table.feature_bins[feature] = {table.bin_count, feature_bin_count};
    table.bin_count += feature_bin_count;
    binned_features.push_back(feature);
  }
  for (BinTable::Block& block : table.blocks) {
    block.histogram_offsets.resize(row_count * block.feature_count);
    for (std::size_t index = 0; index < block.feature_count; ++index) {
      const std::uint32_t feature = binned_features[table.feature_count++];
      const std::uint32_t bin_offset = table.feature_bins[feature].first - block.first_bin;
      const std::vector<std::uint32_t>& codes = data.get_ranked_column(feature, max_bins).codes;
      for (std::size_t row = 0; row < row_count; ++row)
        block.histogram_offsets[row * block.feature_count + index] = 2 * (bin_offset + codes[row]);
    }
  }
  return table;
}

}  // namespace

std::uint32_t RankedColumn::find_first_code_above(double threshold) const {
  return std::ranges::upper_bound(min_values, threshold) - min_values.begin();
}

TrainingSet::TrainingSet(const Schema& schema, const DataMatrix& rows, const DataMatrix* validation)
    : schema_(&schema),
      rows_(&rows),
      inputs_(PredictionInput(rows).scan_for_missing()),
      validation_(validation),
      exact_columns_(schema.features.size()) {}

const RankedColumn& TrainingSet::get_ranked_column(std::size_t feature, std::uint32_t max_bins) const {
  std::optional<RankedColumn>& exact = exact_columns_[feature];
  if (!exact) exact = rank_column(*rows_, schema_->features[feature], feature);
  if (max_bins == 0 || exact->min_values.size() <= max_bins) return *exact;
  const auto [entry, inserted] = binned_columns_.try_emplace({feature, max_bins});
  if (inserted) entry->second = bin_column(*exact, max_bins);
  return entry->second;
}

const BinTable& TrainingSet::get_bin_table(std::uint32_t max_bins) const {
  const auto [entry, inserted] = bin_tables_.try_emplace(max_bins);
  if (inserted) entry->second = make_bin_table(*this, max_bins);
  return entry->second;
}

const CodeMatrix& TrainingSet::get_code_matrix() const {
  if (!code_matrix_.codes.empty()) return code_matrix_;
  code_matrix_.codes.resize(rows_->values.size());
  for (std::size_t feature = 0; feature < exact_columns_.size(); ++feature) {
    const RankedColumn& column = get_ranked_column(feature);
    code_matrix_.max_code = std::max(code_matrix_.max_code, column.code_count);
    for (std::size_t row = 0; row < column.codes.size(); ++row)
      code_matrix_.codes[row * exact_columns_.size() + feature] = column.codes[row];
  }
  return code_matrix_;
}

const std::vector<double>& TrainingSet::get_transposed_values() const {
  if (!transposed_values_.empty()) return transposed_values_;
  transposed_values_.resize(rows_->values.size());
  for (std::size_t row = 0, row_count = rows_->size(); row < row_count; ++row) {
    for (std::size_t feature = 0; feature < exact_columns_.size(); ++feature)
      transposed_values_[feature * row_count + row] = rows_->get_value(row, feature);
  }
  return transposed_values_;
}

RowSample RowSample::from_all_rows(const TrainingSet& data) {
  const std::size_t row_count = data.get_rows().size();
  return {std::vector<std::uint32_t>(row_count, 1), std::vector<double>(row_count, 1),
          make_index_range(data.get_schema().features.size())};
}

}  // namespace coppice
