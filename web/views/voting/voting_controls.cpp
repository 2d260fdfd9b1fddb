// Sidebar controls for the voting members and the parameters of the combine methods.
#include "views/common/setting_controls.h"
#include "views/voting/voting.h"

namespace coppice {
namespace {

void draw_voting_member_list(ViewContext& context, Form& form) {
  constexpr std::size_t kMaxMembers = 40;
  ModelSpec spec = context.document.voting.custom_ensemble;
  const auto format_name = [&](std::size_t index, const ModelSpec& member) {
    return LocalizedText::join(
        {"#" + std::to_string(index + 1), format_model_name(member, context.get_schema().task)}, " ");
  };
  if (const auto removed_index =
          draw_model_list(form, {"committee", "voting.add"_t, kMaxMembers, format_name}, spec.members,
                          context.get_schema())) {
    context.emit(RemoveMember{*removed_index});
  } else if (spec != context.document.voting.custom_ensemble) {
    context.emit(SetModelSpec{spec});
  }
}

}  // namespace

void draw_voting_controls(ViewContext& context, Form& form) {
  const VotingConfig& config = context.document.voting;
  const Schema& schema = context.get_schema();
  std::vector<LocalizedText> sources{"source.committee"_t, "source.bagging"_t, "source.boosting"_t,
                                     "source.two_phase"_t,
                                     schema.is_regression() ? "source.decorate_substitute"_t : "DECORATE"};
  if (schema.is_regression() && config.source != MemberSource::Decorate) sources.pop_back();
  form.draw_heading("voting.heading", "voting.who"_t);
  if (const auto selected_index = draw_select(context.ui, form.allocate_row(kControlHeight),
                                              make_select_props("voting.source", "voting.who"_t, sources,
                                                                static_cast<std::size_t>(config.source)))) {
    context.emit(SetMemberSource{static_cast<MemberSource>(*selected_index)});
  }
  if (config.source == MemberSource::Custom) {
    draw_voting_member_list(context, form);
  } else {
    const std::array notes{LocalizedText(), "source.same_as_screen"_t("Bagging"),
                           "source.same_as_screen"_t("Boosting"), "source.two_phase.help"_t,
                           schema.is_regression() ? explain_substitution(ModelType::Decorate, schema)
                                                  : "source.decorate.help"_t};
    form.draw_note("voting.about", notes[static_cast<std::size_t>(config.source)], kTickStyle);
    draw_active_model_settings(context, form);
  }

  ModelSpec rules{ModelType::Voting, config.custom_ensemble.overrides};
  ModelSpec stacking = config.stacking;
  form.draw_heading("voting.rules.heading", "voting.rules"_t);
  if (!schema.is_regression()) {
    for (const Setting setting : {Setting::Threshold, Setting::VetoClass, Setting::K})
      draw_setting_control(form, "rules", rules, setting, schema);
  }
  if (form.draw_disclosure("stacking", "Stacking")) draw_model_settings(form, "stacking", stacking, schema);
  if (rules.overrides != config.custom_ensemble.overrides || stacking != config.stacking)
    context.emit(SetCombineSettings{rules.overrides, stacking});
}

}  // namespace coppice
