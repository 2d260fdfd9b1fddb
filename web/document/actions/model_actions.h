// Actions that configure the models, the vote and the comparison.
#pragma once

#include "document/action.h"

namespace coppice {

// Sets the active screen's model type, and resets the criterion to its default.
struct SetModelType {
  static constexpr Area kLockedBy = Area::Model;
  ModelType type;
  void apply(const ActionContext& context) const;
};

// Replaces the active screen's model spec. Holds out validation rows if `spec` newly requires them.
struct SetModelSpec {
  static constexpr Area kLockedBy = Area::Model;
  ModelSpec spec;
  void apply(const ActionContext& context) const;
};

struct SetPruningAlpha {
  static constexpr Area kLockedBy = Area::Model;
  double alpha;
  void apply(const ActionContext& context) const;
};

// Splits `node`, and removes the manual splits below it unless only the threshold changed. Manual splits are
// the student's work, so no assignment locks them.
struct SetManualSplit {
  ManualSplitSpec split;
  NodeId node;
  void apply(const ActionContext& context) const;
};

// Removes the manual splits at and below `path`.
struct RemoveManualSplits {
  std::vector<std::uint32_t> path;
  void apply(const ActionContext& context) const;
};

struct SetMemberSource {
  static constexpr Area kLockedBy = Area::Model;
  MemberSource source;
  void apply(const ActionContext& context) const;
};

struct RemoveMember {
  static constexpr Area kLockedBy = Area::Model;
  std::size_t index;
  void apply(const ActionContext& context) const;
};

// Replaces the settings of the voting rules and the stacking spec.
struct SetCombineSettings {
  static constexpr Area kLockedBy = Area::Model;
  decltype(ModelSpec::overrides) rule_settings;
  ModelSpec stacking;
  void apply(const ActionContext& context) const;
};

struct SetMemberEnabled {
  std::size_t index;
  bool is_enabled;
  void apply(const ActionContext& context) const;
};

struct SetMemberWeight {
  std::size_t index;
  double weight;
  void apply(const ActionContext& context) const;
};

struct ResetMemberWeights {
  void apply(const ActionContext& context) const;
};

struct SetIndependentVoters {
  std::size_t count;
  std::optional<double> error_rate;
  void apply(const ActionContext& context) const;
};

struct PinModel {
  static constexpr Area kLockedBy = Area::Model;
  ModelSpec spec;
  void apply(const ActionContext& context) const;
};

struct UnpinModel {
  static constexpr Area kLockedBy = Area::Model;
  std::size_t index;
  void apply(const ActionContext& context) const;
};

struct SetComparisonConfig {
  static constexpr Area kLockedBy = Area::Model;
  ComparisonConfig config;
  void apply(const ActionContext& context) const;
};

// Returns whether SetModelSpec{spec} would hold out validation rows.
bool should_add_validation_rows(const Document& document, const Dataset& data, const ModelSpec& spec);

}  // namespace coppice
