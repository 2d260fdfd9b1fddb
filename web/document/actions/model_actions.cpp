#include "document/actions/model_actions.h"

namespace coppice {
namespace {

bool uses_validation_rows(const ModelSpec& spec, const Schema& schema) {
  const auto params = resolve_model_params(adapt_to_schema(spec, schema), schema);
  return params && needs_validation_rows(**params);
}

}  // namespace

void SetModelType::apply(const ActionContext& context) const {
  ModelSpec& spec = context.document.get_model_spec();
  spec.type = type;
  spec.overrides.erase(Setting::Criterion);
  context.document.is_tree_type_explicit |= is_tree(type);
}

void SetModelSpec::apply(const ActionContext& context) const {
  const LoadedData& data = context.get_data();
  if (data.is_valid() && should_add_validation_rows(context.document, *data.prepared, spec)) {
    context.document.split.validation.fraction = 0.25;
    context.workspace.message = {"message.validation_added"_t};
  }
  context.document.get_model_spec() = spec;
}

void SetPruningAlpha::apply(const ActionContext& context) const {
  context.document.tree.overrides[Setting::Alpha] = alpha;
}

void SetManualSplit::apply(const ActionContext& context) const {
  std::vector<ManualSplitSpec>& splits = context.document.tree.splits;
  const auto existing = std::ranges::find(splits, split.path, &ManualSplitSpec::path);
  if (existing != splits.end() && existing->feature == split.feature) {
    *existing = split;
  } else {
    const std::size_t other_count = splits.size() - (existing != splits.end() ? 1 : 0);
    RemoveManualSplits{split.path}.apply(context);
    if (splits.size() < other_count)
      context.workspace.message = {"message.splits_removed"_t(other_count - splits.size())};
    splits.push_back(split);
  }
  context.view.selection.clear();
  context.view.selection.node = node;
}

void RemoveManualSplits::apply(const ActionContext& context) const {
  std::erase_if(context.document.tree.splits,
                [&](const ManualSplitSpec& split) { return std::ranges::starts_with(split.path, path); });
  if (path.empty()) context.view.selection.clear();
}

void SetMemberSource::apply(const ActionContext& context) const { context.document.voting.source = source; }

void RemoveMember::apply(const ActionContext& context) const { context.document.voting.remove_member(index); }

void SetCombineSettings::apply(const ActionContext& context) const {
  context.document.voting.custom_ensemble.overrides = rule_settings;
  context.document.voting.stacking = stacking;
}

void SetMemberEnabled::apply(const ActionContext& context) const {
  std::set<std::size_t>& disabled_members = context.document.voting.get_overrides().disabled_members;
  is_enabled ? void(disabled_members.erase(index)) : void(disabled_members.insert(index));
}

void SetMemberWeight::apply(const ActionContext& context) const {
  context.document.voting.get_overrides().weights[index] = weight;
}

void ResetMemberWeights::apply(const ActionContext& context) const {
  context.document.voting.get_overrides().weights.clear();
}

void SetIndependentVoters::apply(const ActionContext& context) const {
  context.document.voting.voter_count = count;
  context.document.voting.voter_error_rate = error_rate;
}

void PinModel::apply(const ActionContext& context) const {
  context.document.compare.pinned_models.push_back(spec);
}

void UnpinModel::apply(const ActionContext& context) const {
  ComparisonConfig& config = context.document.compare;
  for (std::size_t& paired_index : config.paired_indices) {
    if (paired_index >= index) paired_index = paired_index > index ? paired_index - 1 : kMaxPinnedModels;
  }
  config.pinned_models.erase(config.pinned_models.begin() + static_cast<std::ptrdiff_t>(index));
  if (config.grid_model_index > 0 && config.grid_model_index >= index) --config.grid_model_index;
}

void SetComparisonConfig::apply(const ActionContext& context) const { context.document.compare = config; }

bool should_add_validation_rows(const Document& document, const Dataset& data, const ModelSpec& spec) {
  return data.validation.empty() && document.active_assignment.is_open(Area::Data) &&
         uses_validation_rows(spec, data.schema) &&
         !uses_validation_rows(document.get_model_spec(), data.schema);
}

}  // namespace coppice
