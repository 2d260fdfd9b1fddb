// Built-in datasets: CSV files and seeded generators.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "data/table.h"
#include "support/random.h"

namespace coppice {

enum class DatasetKind : std::uint8_t { Generated, Textbook, RealWorld };

struct GeneratorParams {
  std::size_t row_count = 260;
  double noise = 0.2;  // 0 to 1
  Seed seed = 1;
};

struct BuiltinDataset {
  std::string_view id;
  LocalizedText title;
  LocalizedText description;
  LocalizedText credit;                   // empty for a generator
  Table (*load)(const GeneratorParams&);  // null if the host provides the file
  DatasetKind kind;
  bool uses_noise = true;
  Glossary glossary;
};

// In menu order.
std::span<const BuiltinDataset> get_builtin_datasets();
const BuiltinDataset* find_builtin_dataset(std::string_view id);

// The largest files are not in the module, to keep the page's first download small.
void provide_dataset_file(const std::string& id, std::string csv);
// Returns whether `id` names a dataset whose file has not been provided yet.
bool is_dataset_pending(const std::string& id);

// The target is the last column. Only generators use `params`. A pending dataset has no rows.
Table load_builtin_dataset(const BuiltinDataset& dataset, const GeneratorParams& params);

}  // namespace coppice
