#include "document/document.h"

#include "import/builtin_datasets.h"

namespace coppice {

std::optional<ModelSource> find_model_source(Screen screen) {
  if (screen == Screen::Tree) return ModelSource::Tree;
  if (screen == Screen::Bagging) return ModelSource::Bagging;
  return screen == Screen::Boosting ? std::optional(ModelSource::Boosting) : std::nullopt;
}

TableChoices UndoableState::get_table_choices() const {
  TableChoices choices{data, split, tree.splits, voting.overrides_by_source};
  choices.member_overrides[std::to_underlying(MemberSource::Custom)] = {};
  return choices;
}

void UndoableState::set_table_choices(TableChoices choices) {
  constexpr auto kCustom = std::to_underlying(MemberSource::Custom);
  choices.member_overrides[kCustom] = voting.overrides_by_source[kCustom];
  data = std::move(choices.data);
  split = std::move(choices.split);
  tree.splits = std::move(choices.manual_splits);
  voting.overrides_by_source = std::move(choices.member_overrides);
}

void Document::reset_target_options() {
  data.task.reset();
  data.classes.clear();
  data.positive_class.reset();
}

void Document::set_target(const std::string& name) {
  data.target = name;
  reset_target_options();
  if (data.features) std::erase(*data.features, name);
}

void Document::switch_screen(Screen next) {
  visited_screens.insert(std::exchange(screen, next));
  teacher.edited_step.reset();
  view.maximized_card.clear();
  if (view.open_member) view.set_open_member(std::nullopt);
}

VotingMemberSpec::VotingMemberSpec(const UndoableState& state, const Schema& schema)
    : ensemble(adapt_to_schema(state.get_voting_spec(), schema)) {
  for (const Setting setting :
       {Setting::Threshold, Setting::VetoClass, Setting::K, Setting::Combine, Setting::Cutoff})
    ensemble.overrides.erase(setting);
  const SettingValue folds = state.voting.stacking.get_value(Setting::Folds, schema.task);
  fold_count =
      std::holds_alternative<double>(folds) ? static_cast<std::uint32_t>(std::get<double>(folds)) : kNoLimit;
}

Document make_initial_document(bool is_simple) {
  Document document;
  document.voting.custom_ensemble = make_weak_committee_spec();
  if (!is_simple) return document;
  document.data = {.builtin_id = "penguins-2"};
  document.view.is_simple = true;
  document.view.get_playhead(Screen::Tree) = {2};
  return document;
}

LocalizedText format_table_title(const DataSpec& data) {
  const BuiltinDataset* dataset = find_builtin_dataset(data.builtin_id);
  return dataset != nullptr ? dataset->title : data.file;
}

Glossary get_table_glossary(const DataSpec& data) {
  const BuiltinDataset* dataset = find_builtin_dataset(data.builtin_id);
  const bool has_only_samples = std::ranges::count(data.steps, PreparationStep::Kind::Sample,
                                                   &PreparationStep::kind) == std::ssize(data.steps);
  return dataset != nullptr && has_only_samples && data.test_file.empty() && data.validation_file.empty()
             ? dataset->glossary
             : Glossary();
}

}  // namespace coppice
