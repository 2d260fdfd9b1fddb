#pragma once

#include "experiment/model_spec.h"

namespace coppice {

// The argument of a SettingInfo's functions: one setting's value, with its model and dataset.
struct SettingContext {
  const SettingInfo& setting;
  SettingValue value;
  const ModelSpec& spec;
  const Schema& schema;

  [[nodiscard]] const ModelDescriptor& get_model() const { return get_descriptor(spec.type); }
  // Null unless `value` is a number.
  [[nodiscard]] const double* find_number() const { return std::get_if<double>(&value); }
  // These two read another setting of the same model.
  [[nodiscard]] double get_number(Setting other) const {
    return std::get<double>(spec.get_value(other, schema.task));
  }
  [[nodiscard]] bool has_choice(Setting other, const char* name) const {
    return spec.get_value(other, schema.task) == SettingValue(name);
  }

  // Each overload converts `value` to the type of `field`.
  void assign_to(double& field) const { field = std::get<double>(value); }
  void assign_to(std::optional<double>& field) const {
    field = find_number() != nullptr ? std::optional(*find_number()) : std::nullopt;
  }
  void assign_to(std::uint32_t& field) const { field = find_number() != nullptr ? *find_number() : kNoLimit; }
  void assign_to(bool& field) const {
    const Choice* choice = setting.find_choice(value);
    field = choice != nullptr ? std::get<bool>(choice->value) : std::get<bool>(value);
  }
  template <class Enum>
    requires std::is_enum_v<Enum>
  void assign_to(Enum& field) const {
    field = std::get<Enum>(setting.find_choice(value)->value);
  }
};

}  // namespace coppice
