#include "experiment/combine_methods.h"

namespace coppice {
namespace {

// `method` must be a choice of Setting::Combine.
const Choice& get_combine_choice(CombineMethod method) {
  return *std::ranges::find(get_info(Setting::Combine).choices, method,
                            [](const Choice& choice) { return std::get<CombineMethod>(choice.value); });
}

}  // namespace

std::vector<CombineMethod> get_combine_methods(Task task) {
  std::vector<CombineMethod> methods;
  for (const Choice& choice : get_info(Setting::Combine).choices) {
    if (choice.task == task) methods.push_back(std::get<CombineMethod>(choice.value));
  }
  methods.push_back(CombineMethod::Stacking);
  return methods;
}

LocalizedText get_method_label(CombineMethod method) {
  return method == CombineMethod::Stacking ? "Stacking" : get_combine_choice(method).label;
}

std::string_view get_method_key(CombineMethod method) {
  return method == CombineMethod::Stacking ? "stacking" : get_combine_choice(method).name;
}

std::vector<std::string_view> list_method_keys() {
  std::vector<std::string_view> keys;
  while (keys.size() <= std::to_underlying(CombineMethod::Max))
    keys.push_back(get_method_key(static_cast<CombineMethod>(keys.size())));
  return keys;
}

}  // namespace coppice
