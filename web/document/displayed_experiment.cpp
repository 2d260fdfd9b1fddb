#include "document/displayed_experiment.h"

#include "experiment/combine_methods.h"
#include "experiment/used_columns.h"
#include "support/indices.h"

namespace coppice {
namespace {

// Returns the voting or stacking spec, without members, that combines by `method`.
ModelSpec make_rule_spec(const VotingConfig& config, std::optional<CombineMethod> method) {
  if (method == CombineMethod::Stacking) return config.stacking;
  ModelSpec rule{ModelType::Voting, config.custom_ensemble.overrides};
  if (method) rule.overrides[Setting::Combine] = std::string(get_method_key(*method));
  if (config.stacking.overrides.contains(Setting::Folds))
    rule.overrides[Setting::Folds] = config.stacking.overrides.at(Setting::Folds);
  return rule;
}

// Returns nullopt if the screen shows the ensemble's own vote, or a committee, whose spec has the rule.
std::optional<VoteSpec> make_displayed_vote(const Document& document, const Schema& schema) {
  const VotingConfig& config = document.voting;
  if (document.screen != Screen::Voting || config.source == MemberSource::Custom ||
      !document.can_members_vote())
    return std::nullopt;
  std::optional<CombineMethod> method = document.view.comparison_method;
  if (method && !std::ranges::contains(get_combine_methods(schema.task), *method)) method.reset();
  if (!method && config.get_overrides().empty()) return std::nullopt;
  const CombineMethod weighted_method =
      schema.is_regression() ? CombineMethod::WeightedMean : CombineMethod::Weighted;
  return VoteSpec{adapt_to_schema(make_rule_spec(config, method.value_or(weighted_method)), schema),
                  config.get_overrides()};
}

// Copies the settings of a voting or stacking spec, and selects its rule.
void display_rule(Document& document, const ModelSpec& rule) {
  VotingConfig& config = document.voting;
  if (rule.type == ModelType::Voting) config.custom_ensemble.overrides = rule.overrides;
  config.stacking = {
      .type = ModelType::Stacking, .overrides = rule.overrides, .meta_override = rule.meta_override};
  std::erase_if(config.stacking.overrides,
                [](const auto& entry) { return !get_info(entry.first).applies_to(ModelType::Stacking); });
  if (rule.type == ModelType::Stacking) {
    document.view.comparison_method = CombineMethod::Stacking;
  } else if (const Choice* method =
                 rule.overrides.contains(Setting::Combine)
                     ? get_info(Setting::Combine).find_choice(rule.overrides.at(Setting::Combine))
                     : nullptr) {
    document.view.comparison_method = std::get<CombineMethod>(method->value);
  }
}

}  // namespace

ModelSpec make_displayed_model_spec(const Document& document) {
  const VotingConfig& config = document.voting;
  if (document.screen != Screen::Voting) return document.get_model_spec();
  if (config.source != MemberSource::Custom) {
    ModelSpec ensemble = document.get_model_spec();
    ensemble.overrides.erase(Setting::Cutoff);  // the rules select the class
    return ensemble;
  }
  const ModelSpec& committee = config.custom_ensemble;
  const MemberOverrides& overrides = config.get_overrides();
  ModelSpec model = make_rule_spec(config, document.view.comparison_method);
  for (std::uint32_t member = 0; member < committee.members.size(); ++member) {
    if (overrides.disabled_members.contains(member)) continue;
    model.members.push_back(committee.members[member]);
    model.weights.push_back(overrides.get_weight(member, 1));
    model.seed_indices.push_back(member < committee.seed_indices.size() ? committee.seed_indices[member]
                                                                        : member);
  }
  if (model.members.empty()) model.members = committee.members;
  replace_all_zero_weights(model.weights);
  if (overrides.weights.empty()) model.weights.clear();
  if (std::ranges::equal(model.seed_indices, make_index_range(model.members.size())))
    model.seed_indices.clear();
  return model;
}

Experiment make_displayed_experiment(const Document& document, const Schema* schema) {
  Experiment experiment{document.data, document.split, make_displayed_model_spec(document), document.seed,
                        document.tables};
  remove_unused_tables(experiment);
  if (schema == nullptr) return experiment;
  experiment.model = adapt_to_schema(experiment.model, *schema);
  experiment.vote = make_displayed_vote(document, *schema);
  return experiment;
}

void display_experiment(Document& document, const Experiment& experiment) {
  const ModelSpec& model = experiment.model;
  VotingConfig& config = document.voting;
  document.screen = get_screen_for_model(model.type);
  // The Voting screen applies neither of these to a committee.
  if (document.screen == Screen::Voting && !experiment.vote &&
      (model.overrides.contains(Setting::Cutoff) || model.overrides.contains(Setting::ClassWeight))) {
    document.screen = Screen::Evaluate;
    document.evaluated_source = ModelSource::Other;
  }
  if (model.type == ModelType::Decorate) config.source = MemberSource::Decorate;
  if (document.screen != Screen::Voting || model.type == ModelType::Decorate) {
    document.get_model_spec() = model;
  } else if (has_member_list(model.type)) {
    config.custom_ensemble = {
        .type = ModelType::Voting, .members = model.members, .seed_indices = model.seed_indices};
    for (std::size_t member = 0; member < model.weights.size(); ++member)
      config.get_overrides().weights[member] = model.weights[member];
    display_rule(document, model);
  } else {
    config.custom_ensemble = {.type = ModelType::Voting, .members = {model}};
  }
  document.is_tree_type_explicit = document.tree.type != ModelType::Cart;
  document.get_playhead() = {};
  if (!experiment.vote) return;
  if (document.screen == Screen::Bagging) config.source = MemberSource::Bagging;
  if (document.screen == Screen::Boosting) config.source = MemberSource::Boosting;
  document.screen = Screen::Voting;
  display_rule(document, experiment.vote->rule);
  std::map<std::size_t, double> own_weights =
      std::exchange(config.get_overrides(), experiment.vote->overrides).weights;
  config.get_overrides().weights.merge(own_weights);
}

Screen get_screen_for_model(ModelType type) {
  switch (get_descriptor(type).family) {
    case ModelFamily::Tree:
      return Screen::Tree;
    case ModelFamily::Bagging:
      return Screen::Bagging;
    case ModelFamily::Boosting:
      return Screen::Boosting;
    case ModelFamily::Learner:
    case ModelFamily::Voting:
      break;
  }
  return Screen::Voting;
}

}  // namespace coppice
