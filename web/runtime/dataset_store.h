// Loads and prepares a document's data, and caches the last result.
#pragma once

#include "document/loaded_data.h"
#include "runtime/frame_budget.h"

namespace coppice {

class DatasetStore {
 public:
  const LoadedData& load(const UndoableState& state);
  // Returns the result of the last load(). The reference stays valid, and later loads update it.
  [[nodiscard]] const LoadedData& get_data() const { return data_; }

  // Ranks the columns incrementally, which trees need before their first split. Returns true once all are
  // ranked.
  bool rank_columns(FrameBudget& budget);

 private:
  struct CacheKey {
    DataSpec data;
    SplitSpec split;
    Seed seed = 0;
    std::shared_ptr<const Table> main, validation, test;

    bool operator==(const CacheKey&) const = default;
  };

  std::optional<CacheKey> key_;
  LoadedData data_;
  std::size_t ranked_column_count_ = 0;
};

}  // namespace coppice
