#include "runtime/dataset_store.h"

#include "import/builtin_datasets.h"

namespace coppice {

const LoadedData& DatasetStore::load(const UndoableState& state) {
  const DataSpec& data = state.data;
  const auto find_table = [&](const std::string& name) {
    return name.empty() ? nullptr : state.tables.at(name);
  };
  const CacheKey key{data,
                     state.split,
                     state.seed,
                     find_table(data.file),
                     find_table(data.validation_file),
                     find_table(data.test_file)};
  const bool is_pending = is_dataset_pending(data.builtin_id);
  if (std::exchange(data_.is_pending, is_pending) == is_pending && key == key_) return data_;
  key_ = key;
  ranked_column_count_ = 0;
  data_.table = key.main ? key.main : std::make_shared<const Table>(load_builtin_table(data, key.seed));
  data_.prepared_table = data_.table;
  const InputTables tables{data_.table.get(), key.validation.get(), key.test.get()};
  const auto prepare_after_steps = [&](PreparedTables steps_result) {
    auto result =
        prepare_data(steps_result.get_input_tables(tables), steps_result.data, steps_result.split, key.seed);
    data_.prepared_table = std::make_shared<const Table>(std::move(steps_result.tables.front()));
    return result;
  };
  const auto prepared = data.steps.empty()
                            ? prepare_data(tables, data, key.split, key.seed)
                            : prepare_tables(tables, data, key.split, key.seed).and_then(prepare_after_steps);
  data_.error = prepared ? LocalizedText() : prepared.error();
  if (is_pending) data_.error = "data.downloading"_t;
  if (prepared) data_.prepared = *prepared;
  return data_;
}

bool DatasetStore::rank_columns(FrameBudget& budget) {
  const PreparedData& data = *data_.prepared;
  if (ranked_column_count_ == data.schema.features.size()) return true;
  return budget.run_task([&](const Deadline& deadline) {
    while (ranked_column_count_ < data.schema.features.size()) {
      std::ignore = data.training.get_ranked_column(ranked_column_count_++);
      if (deadline.is_expired()) return false;
    }
    return true;
  });
}

}  // namespace coppice
