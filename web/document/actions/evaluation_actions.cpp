#include "document/actions/evaluation_actions.h"

#include "document/displayed_experiment.h"

namespace coppice {

void SetEvaluateMode::apply(const ActionContext& context) const {
  context.view.evaluate_mode = mode;
  context.view.maximized_card.clear();
}

void SetEvaluatedSource::apply(const ActionContext& context) const {
  context.document.evaluated_source = source;
}

void SetCutoff::apply(const ActionContext& context) const {
  auto& overrides = context.document.get_model_spec().overrides;
  probability ? void(overrides[Setting::Cutoff] = *probability) : void(overrides.erase(Setting::Cutoff));
}

void SetPositiveClass::apply(const ActionContext& context) const {
  context.document.data.positive_class = name;
}

void OpenModel::apply(const ActionContext& context) const {
  Document& document = context.document;
  if (!document.active_assignment.is_open(Area::Screens))
    return context.report_status(make_failure("message.locked"_t));
  document.switch_screen(Screen::Evaluate);
  if (is_evaluated || get_descriptor(spec.type).family == ModelFamily::Learner) {
    document.evaluated_source = ModelSource::Other;
    document.other_model = spec;
    return;
  }
  if (has_member_list(spec.type)) {
    document.voting.source = MemberSource::Custom;
    document.voting.get_overrides() = {};
  }
  const bool is_tree_type_explicit = document.is_tree_type_explicit || is_tree(spec.type);
  display_experiment(document, {.model = spec});
  document.is_tree_type_explicit = is_tree_type_explicit;
}

}  // namespace coppice
