#include "data/declared_order.h"

#include <unordered_map>

#include "support/indices.h"

namespace coppice {

DeclaredOrder make_declared_order(std::span<const std::string> declared_names,
                                  std::span<const std::string> categories, std::size_t train_category_count) {
  DeclaredOrder order;
  if (declared_names.empty()) return order;
  std::unordered_map<std::string, std::size_t> index_by_name;
  const auto add_name = [&](const std::string& name) {
    if (index_by_name.emplace(name, order.names.size()).second) order.names.push_back(name);
  };
  for (const std::string& name : declared_names) add_name(name);
  for (const std::string& name : categories.first(train_category_count)) add_name(name);
  for (const std::string& name : categories) {
    const auto entry = index_by_name.find(name);
    order.indices.push_back(entry != index_by_name.end() ? entry->second : DeclaredOrder::kUndeclared);
  }
  return order;
}

void apply_declared_class_order(Dataset& dataset) {
  DeclaredOrder& order = dataset.schema.declared_class_order;
  if (order.names.empty()) return;
  for (DataMatrix* rows : {&dataset.train, &dataset.validation, &dataset.test}) {
    for (double& target : rows->targets) {
      if (target >= 0) target = order.indices[static_cast<std::size_t>(target)];
    }
  }
  dataset.schema.positive_class = order.indices[dataset.schema.positive_class];
  dataset.schema.classes = order.names;
  order.indices = make_index_range(order.names.size());
}

}  // namespace coppice
