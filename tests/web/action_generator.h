// Generates seeded random actions that the views could emit.
#pragma once

#include "document/bundled_lessons.h"
#include "document/dataset_defaults.h"
#include "web/app_helpers.h"

namespace coppice {

template <class Payload, class... Others>
constexpr bool kIsAnyOf = (std::is_same_v<Payload, Others> || ...);

// Returns the parts of the document that a `Payload` may change; see list_changed_parts().
template <class Payload>
std::set<std::string> list_named_parts() {
  if (kIsAnyOf<Payload, Undo, Redo, GoToLessonStep>) return {"any"};
  if (kIsAnyOf<Payload, SelectBuiltinDataset, SelectTable>)
    return {"table", "data", "split", "splits", "overrides", "tree"};
  if (kIsAnyOf<Payload, OpenTable, CreateTable, CloseTable>)
    return {"table", "cells", "data", "split", "splits", "overrides", "tree"};
  // The first edit of a built-in dataset copies it. The first valid rows of a new table select the tree type.
  if (kIsAnyOf<Payload, SetCell, AddRow, AddColumn, RemoveColumn, SetColumnType>)
    return {"table", "cells", "data", "default tree type"};
  if (kIsAnyOf<Payload, RenameColumn>) return {"table", "cells", "data", "splits", "default tree type"};
  if (kIsAnyOf<Payload, RemoveRow>) return {"table", "cells", "data", "split", "default tree type"};
  if (kIsAnyOf<Payload, SetTarget, SetDataSpec, SetFeatureEnabled, AddPreparationStep, RemovePreparationStep>)
    return {"data", "default tree type"};
  if (kIsAnyOf<Payload, SetHoldOut>) return {"data", "split", "default tree type"};
  if (kIsAnyOf<Payload, SetPositiveClass>) return {"data"};
  if (kIsAnyOf<Payload, SetSeed>) return {"seed"};
  if (kIsAnyOf<Payload, SetModelType, SetPruningAlpha, SetCutoff>) return {"active model"};
  if (kIsAnyOf<Payload, SetModelSpec>) return {"active model", "split"};
  if (kIsAnyOf<Payload, SetManualSplit, RemoveManualSplits>) return {"splits"};
  if (kIsAnyOf<Payload, SetMemberSource, SetCombineSettings, SetIndependentVoters>) return {"voting"};
  if (kIsAnyOf<Payload, RemoveMember>) return {"voting", "overrides"};
  if (kIsAnyOf<Payload, SetMemberEnabled, SetMemberWeight>) return {"overrides"};
  if (kIsAnyOf<Payload, SetManualVotes, ResizeManualVotes, SetManualClasses>) return {"manual votes"};
  if (kIsAnyOf<Payload, PinModel, UnpinModel, SetComparisonConfig>) return {"compare"};
  if (kIsAnyOf<Payload, SetDraftAssignment>) return {"assignment"};
  if (kIsAnyOf<Payload, SetCustomRow>) return {"custom row"};
  return {};
}

struct NamedAction {
  template <class Payload>
  NamedAction(const Payload& payload) : action(payload), named_parts(list_named_parts<Payload>()) {}
  NamedAction(Action view_action, std::set<std::string> parts)
      : action(std::move(view_action)), named_parts(std::move(parts)) {}

  Action action;
  std::set<std::string> named_parts;
};

// Each list_*() method returns the actions of one kind that are valid now, with random arguments. Braced
// lists are evaluated in order, so every compiler generates the same sequence.
class ActionGenerator {
 public:
  ActionGenerator(const App& app, Seed seed) : app_(&app), random_(seed) {}

  NamedAction generate_action(const ScreenContent& content) {
    const std::size_t kind = draw_index(10);
    if (kind == 0) return SwitchScreen{static_cast<Screen>(draw_index(kScreenNames.size()))};
    if (kind == 1) return draw_item(list_document_actions());
    if (kind == 2) return draw_item(list_data_actions());
    if (kind == 3 || app_->get_valid_schema() == nullptr) return draw_item(list_table_actions());
    if (kind == 4) return SwitchScreen{static_cast<Screen>(1 + draw_index(6))};
    return draw_item(kind < 7 ? list_model_actions() : list_view_actions(content));
  }

 private:
  std::uint32_t draw_index(std::size_t count) { return random_.next_int(count); }
  bool draw_flag() { return draw_index(2) == 0; }
  template <class Item>
  Item draw_item(const std::vector<Item>& items) {
    return items[draw_index(items.size())];
  }
  std::string draw_text() {
    return draw_item<std::string>({"", "0", "1", "2", "-1", "0.5", "1e300", "甲", "%s%n"});
  }

  // Importing the same `file_id` again may read its first row differently.
  std::shared_ptr<const Table> import_file(std::uint32_t file_id) {
    Table table = unwrap(read_table(parse_simple_csv("x,c,y\n1,p,a\n2,,b\n,q,c\n4,q,a\n5,p,b\n6,p,c\n"),
                                    {.has_header = draw_index(4) > 0}));
    table.import_info.source.file = file_id;
    table.notices.clear();  // a project does not keep them
    return std::make_shared<Table>(std::move(table));
  }

  std::vector<NamedAction> list_document_actions() {
    return {Undo{},
            Undo{},
            Redo{},
            DismissMessage{},
            ShowMessage{"text"},
            LeaveLesson{draw_flag()},
            GoToLessonStep{{get_bundled_lessons()[0].id, draw_index(get_bundled_lessons()[0].steps.size())}},
            SetLessonAnswer{{draw_text()}},
            SetDraftAssignment{{.title = draw_text(), .access = {}}},
            ReportImportFailure{{"file"}, "cause"}};
  }

  std::vector<NamedAction> list_data_actions() {
    const Document& document = app_->get_document();
    const std::shared_ptr<const Table>& table = app_->get_loaded_data().table;
    DataSpec noisy_data = document.data;
    noisy_data.label_noise = 0.1 * draw_index(3);
    std::vector<NamedAction> actions{
        SelectBuiltinDataset{
            draw_item<std::string>({"weather", "watermelon-missing", "ten-values", "ten-points"})},
        SetTarget{table->columns[draw_index(table->columns.size())].name},
        SetDataSpec{noisy_data},
        SetSeed{draw_index(9)},
        SetHoldOut{draw_flag() ? TableRole::Test : TableRole::Validation, {.fraction = 0.2 * draw_index(3)}},
        OpenTable{"opened", TableRole::Main, import_file(++file_count_)},
        OpenTable{"opened", TableRole::Main, import_file(std::max(file_count_, 1U))},
        OpenTable{"holdout", draw_flag() ? TableRole::Test : TableRole::Validation,
                  std::make_shared<Table>(Table{table->columns, table->row_count})},
        CreateTable{4 * draw_index(2)}};
    for (const auto& entry : document.tables) actions.emplace_back(SelectTable{entry.first});
    if (!document.data.file.empty()) actions.emplace_back(CloseTable{});
    return actions;
  }

  std::vector<NamedAction> list_table_actions() {
    const Table& table = *app_->get_loaded_data().table;
    const std::size_t column = draw_index(table.columns.size());
    std::vector<std::string> cells(table.columns.size());
    for (std::string& cell : cells) cell = std::to_string(draw_index(3));
    std::vector<NamedAction> actions{
        AddRow{TableRole::Main}, AddRow{TableRole::Main, cells}, AddColumn{},
        RenameColumn{column, draw_text()},
        SetColumnType{column, draw_flag() ? ColumnType::Numeric : ColumnType::Categorical}};
    // Makes invalid data likely to become valid again.
    if (app_->get_valid_schema() == nullptr) actions.insert(actions.end(), 4, AddRow{TableRole::Main, cells});
    if (table.columns[column].name != app_->get_loaded_data().get_target_name(app_->get_document().data))
      actions.emplace_back(SetFeatureEnabled{column, draw_flag()});
    if (table.columns.size() > 1) actions.emplace_back(RemoveColumn{column});
    using enum PreparationStep::Kind;
    const std::string& name = table.columns[column].name;
    actions.emplace_back(
        AddPreparationStep{{draw_item<PreparationStep::Kind>({DropMissing, Cut, Log, Fill}), {name}}});
    actions.emplace_back(AddPreparationStep{{.kind = Formula, .formula = name + " * 2", .name = "doubled"}});
    if (const std::size_t step_count = app_->get_document().data.steps.size())
      actions.insert(actions.end(), 2, RemovePreparationStep{draw_index(step_count)});
    if (table.row_count > 0)
      actions.insert(actions.end(),
                     {SetCell{TableRole::Main, draw_index(table.row_count), column, draw_text()},
                      RemoveRow{TableRole::Main, draw_index(table.row_count)}});
    return actions;
  }

  // Changes one setting, except those that make training slow.
  ModelSpec mutate_spec(ModelSpec spec) {
    std::vector<std::pair<Setting, SettingValue>> changes;
    const Schema& schema = app_->get_data().schema;
    for (const SettingInfo& setting : get_settings()) {
      if (!setting.applies_to(spec.type)) continue;
      SettingValue value = draw_flag();
      if (!setting.choices.empty()) {
        value = std::string(setting.choices[draw_index(setting.choices.size())].name);
      } else if (setting.kind != SettingInfo::Kind::Flag) {
        const double number = setting.range.is_integer ? draw_index(4) : 0.25 * draw_index(5);
        if (setting.kind != SettingInfo::Kind::Number || !setting.range.contains(number)) continue;
        value = number;
      }
      if (is_setting_compatible(spec, setting.id, value, schema)) changes.emplace_back(setting.id, value);
    }
    if (!changes.empty()) {
      const auto [setting, value] = draw_item(changes);
      spec.overrides[setting] = value;
    }
    return spec;
  }

  std::vector<NamedAction> list_model_actions() {
    using enum ModelType;
    const Document& document = app_->get_document();
    if (document.screen == Screen::Voting) {
      const std::size_t member_count = document.voting.custom_ensemble.members.size();
      VoteTable votes = document.voting.manual_votes;
      votes.members[0].weight = 1 + draw_index(3);
      std::vector<NamedAction> actions{
          SetMemberSource{static_cast<MemberSource>(draw_index(kMemberSourceNames.size()))},
          SetMemberEnabled{draw_index(member_count), draw_flag()},
          SetMemberWeight{draw_index(member_count), 1.0 * draw_index(3)},
          SetCombineSettings{{{Setting::K, 1.0 + draw_index(3)}}, mutate_spec(document.voting.stacking)},
          SetManualVotes{votes},
          ResizeManualVotes{1 + draw_index(4), 1 + draw_index(4)},
          SetManualClasses{draw_item<std::string>({"A,B,C", "B,A", "A,C", ""})},
          SetComparisonMethod{draw_item(get_combine_methods(app_->get_data().schema.task))},
          SetIndependentVoters{1 + draw_index(9), 0.25 * draw_index(5)}};
      if (member_count > 1 && document.voting.source == MemberSource::Custom)
        actions.emplace_back(RemoveMember{draw_index(member_count)});
      return actions;
    }
    if (document.screen == Screen::Compare) {
      ComparisonConfig config = document.compare;
      config.grid_model_index = draw_index(config.pinned_models.size());
      config.fold_count = 2 + draw_index(2);
      config.metric = static_cast<Metric>(draw_index(kMetricCount));
      if (config.pinned_models.size() == 1) return {PinModel{document.boosting}};
      return {SetComparisonConfig{config}, PinModel{document.tree},
              UnpinModel{draw_index(config.pinned_models.size())}};
    }
    if (document.screen == Screen::Evaluate) {
      const std::vector<std::string>& classes = app_->get_data().schema.classes;
      std::vector<NamedAction> actions{SetEvaluatedSource{static_cast<ModelSource>(draw_index(4))},
                                       SetModelSpec{mutate_spec(document.get_model_spec())}};
      if (!classes.empty()) actions.emplace_back(SetPositiveClass{draw_item(classes)});
      if (classes.size() == 2) actions.emplace_back(SetCutoff{0.25 * draw_index(5)});
      return actions;
    }
    std::vector types{Id3, C45, Cart, J48};
    if (document.screen == Screen::Bagging) types = {Bagging, RandomForest, ExtraTrees};
    if (document.screen == Screen::Boosting) types = {AdaBoost, GradientBoosting, XgBoost};
    const SetModelSpec set_spec{mutate_spec(document.get_model_spec())};
    std::vector<NamedAction> actions{SetModelType{draw_item(types)}, set_spec, set_spec};
    if (document.screen == Screen::Tree) actions.emplace_back(SetPruningAlpha{0.01 * draw_index(3)});
    return actions;
  }

  std::vector<NamedAction> list_view_actions(const ScreenContent& content) {
    const Dataset& data = app_->get_data();
    const std::size_t feature_count = data.schema.features.size();
    const std::size_t x_feature = draw_index(feature_count);
    const CardSpec card = draw_item(draw_item(content.card_grid).cards);
    std::vector<NamedAction> actions{
        SelectTab{card.id, draw_item(card.tabs).id},
        MaximizeCard{draw_flag() ? card.id : ""},
        SetCardOptions{{.analyzed_split =
                            draw_item<DataSplit>({DataSplit::Train, DataSplit::Validation, DataSplit::Test}),
                        .explained_metric = static_cast<Metric>(draw_index(kMetricCount)),
                        .diversity_measure = draw_index(5),
                        .region_method = static_cast<RegionMethod>(draw_index(2)),
                        .hides_pruned = draw_flag()}},
        SetSimpleView{draw_index(4) == 0},
        SetAxes{
            {x_feature, feature_count > 1 ? std::optional((x_feature + 1) % feature_count) : std::nullopt}},
        SetBoostedClass{draw_index(data.schema.get_output_count())},
        SetComparisonMethod{draw_item(get_combine_methods(data.schema.task))},
        ToggleRow{draw_index(count_dataset_rows(data))},
        SetCustomRow{compute_median_row(data)}};
    if (content.mode_selector)
      actions.insert(
          actions.end(), 5,
          {content.mode_selector->make_action(draw_index(content.mode_selector->labels.size())), {}});
    const std::size_t step_count = content.steps ? content.steps->step_count : 0;
    if (content.steps)
      actions.insert(actions.end(), {Seek{draw_index(step_count + 1)}, Play{step_count}, StopPlayback{},
                                     CyclePlaybackSpeed{}});
    if (const PendingJob* job = app_->get_active_job())
      actions.emplace_back(SetJobPaused{job->get_id(), draw_flag()});
    if (const Screen screen = app_->get_document().screen;
        screen == Screen::Bagging || screen == Screen::Boosting)
      actions.insert(actions.end(),
                     {OpenMember{MemberIndex{draw_index(3)}}, OpenMember{MemberIndex{}}, OpenMember{}});
    if (const TreeViewModel* tree = app_->get_screen()->get_displayed_tree())
      actions.append_range(list_tree_actions(*tree));
    return actions;
  }

  std::vector<NamedAction> list_tree_actions(const TreeViewModel& view_model) {
    const ViewState& view = app_->get_document().view;
    const Tree& tree = view_model.get_displayed_tree();
    const std::vector<Feature>& features = app_->get_data().schema.features;
    const std::uint32_t feature = draw_index(features.size());
    NodeId node = draw_index(tree.size());
    if (tree.is_pruned_descendant(node)) node = kRoot;
    std::vector<NamedAction> actions{SelectNode{node}, SelectCandidate{feature},
                                     SetCollapseState{{.expand_all = draw_flag()}}};
    if (view.open_member) return actions;
    if (view.tree_mode == TreeMode::Manual) {
      const std::vector<std::uint32_t> path = get_branch_path(tree, node);
      actions.insert(actions.end(), 6, SetManualSplit{{path, features[feature].name}, node});
      actions.insert(actions.end(), {SetManualSplit{{path}, node}, RemoveManualSplits{path},
                                     FinishManualTree{view_model.get_step_count()}});
    }
    if (view.tree_mode == TreeMode::Quiz &&
        tree.get_split_count() < view_model.get_full_tree().get_split_count())
      actions.insert(actions.end(), 6, AnswerQuiz{view_model.get_displayed_split_count(), feature});
    return actions;
  }

  const App* app_;
  Random random_;
  std::uint32_t file_count_ = 0;
};

}  // namespace coppice
