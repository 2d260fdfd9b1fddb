#include "document/action.h"

#include "document/dataset_defaults.h"
#include "figures/scatter.h"

namespace coppice {
namespace {

// Matches features and categories by name. Returns an empty row if no value has a match.
std::vector<double> convert_custom_row(std::span<const double> row, const Schema& previous,
                                       const Schema& schema) {
  if (row.size() != previous.features.size()) return {};
  std::vector<double> converted;
  for (const Feature& feature : schema.features) {
    const auto match = std::ranges::find(previous.features, feature.name, &Feature::name);
    double value = match != previous.features.end() && match->categorical == feature.categorical
                       ? row[match - previous.features.begin()]
                       : kMissing;
    if (feature.categorical && !is_missing(value)) {
      const auto category =
          std::ranges::find(feature.categories, match->categories[static_cast<std::size_t>(value)]);
      value = category != feature.categories.end() ? category - feature.categories.begin() : kMissing;
    }
    converted.push_back(value);
  }
  return std::ranges::all_of(converted, is_missing) ? std::vector<double>() : converted;
}

// A retrained model is always displayed in full, so that the scores are those of `coppice run`.
void reset_screen_view_state(Document& document, Screen screen) {
  ViewState& view = document.view;
  if (screen == document.screen) view.set_open_member(std::nullopt);
  view.get_playhead(screen) = {};
  if (screen != Screen::Tree) return;
  view.side_by_side_collapse_states = {};
  view.quiz_answers.clear();
  view.reset_tree_playhead();
}

// Row and node IDs do not survive a change of data, and axes do not survive a change of features.
void reset_data_view_state(Document& document, const Schema& previous, const Schema& schema) {
  ViewState& view = document.view;
  if (!std::ranges::equal(previous.features, schema.features, {}, &Feature::name, &Feature::name))
    view.axes.reset();
  view.selection = {.custom_row = convert_custom_row(view.selection.custom_row, previous, schema)};
  view.set_open_member(std::nullopt);
  view.playheads.fill({});
  reset_screen_view_state(document, Screen::Tree);
}

void reset_model_view_state(Document& document, UndoableState previous, const Schema& schema) {
  // A manual split keeps its node's ID and is not part of the quiz, so only the playhead is stale.
  if (std::exchange(previous.tree.splits, document.tree.splits) != document.tree.splits)
    document.view.reset_tree_playhead();
  for (const auto& [screen, spec] : {std::pair(Screen::Tree, &UndoableState::tree),
                                     {Screen::Bagging, &UndoableState::bagging},
                                     {Screen::Boosting, &UndoableState::boosting}}) {
    if (adapt_to_schema(previous.*spec, schema) != adapt_to_schema(document.*spec, schema))
      reset_screen_view_state(document, screen);
  }
  if (VotingMemberSpec(previous, schema) != VotingMemberSpec(document, schema) ||
      previous.voting.overrides_by_source != document.voting.overrides_by_source ||
      previous.voting.custom_ensemble != document.voting.custom_ensemble ||
      previous.voting.stacking != document.voting.stacking)
    document.view.get_playhead(Screen::Voting) = {};
  if (previous.compare != document.compare) document.view.get_playhead(Screen::Compare) = {};
}

// When another table is selected, stores the previous one's typed row and restores its own.
void exchange_custom_row(Workspace& workspace, const Document& previous, const Schema& previous_schema,
                         const Schema& schema) {
  Document& document = workspace.document;
  const std::pair previous_key(previous.data.file, previous.data.builtin_id);
  const std::pair key(document.data.file, document.data.builtin_id);
  if (key == previous_key) return;
  workspace.custom_rows.erase(previous_key);
  if (!previous.view.selection.custom_row.empty())
    workspace.custom_rows[previous_key] = {previous.view.selection.custom_row, previous_schema};
  if (const auto stored = workspace.custom_rows.find(key); stored != workspace.custom_rows.end())
    document.view.selection.custom_row =
        convert_custom_row(stored->second.first, stored->second.second, schema);
}

// Returns the number of quiz answers and typed values, which are work that undo does not restore.
std::size_t count_view_inputs(const ViewState& view) {
  return view.quiz_answers.size() + view.selection.custom_row.size() -
         std::ranges::count_if(view.selection.custom_row, is_missing);
}

// An edit, a step or another split may have removed the class, and only valid data lets the user choose
// another.
void drop_stale_positive_class(Document& document, const DataLoader& load_data) {
  if (!document.data.positive_class || load_data(document).is_valid() || load_data(document).is_pending)
    return;
  const std::optional<std::string> name = std::exchange(document.data.positive_class, std::nullopt);
  if (!load_data(document).is_valid()) document.data.positive_class = name;
}

// The initial committee's members would get only a row or two of a textbook's table, so an unchanged
// committee follows the table.
void select_default_committee(VotingConfig& config, std::size_t row_count, std::size_t previous_row_count) {
  const auto make_committee = [](std::size_t count) {
    return count < kMinWeakCommitteeRows ? make_default_voting_spec() : make_weak_committee_spec();
  };
  if (config.custom_ensemble == make_committee(previous_row_count) &&
      config.overrides_by_source[std::to_underlying(MemberSource::Custom)].empty())
    config.custom_ensemble = make_committee(row_count);
}

// Resets out-of-range view state, because links are untrusted.
void validate_view_state(Document& document, const Dataset& data) {
  ViewState& view = document.view;
  const std::vector<Feature>& features = data.schema.features;
  if (view.axes &&
      (std::max(view.axes->x, view.axes->y.value_or(0)) >= features.size() || view.axes->y == view.axes->x))
    view.axes.reset();
  if (view.selection.row >= count_dataset_rows(data)) view.selection.row.reset();
  if (view.boosted_class >= data.schema.get_output_count()) view.boosted_class = 0;
  const auto is_valid_value = [](double value, const Feature& feature) {
    return is_missing(value) || !feature.categorical ||
           NumberRange{0, feature.categories.size() - 1.0, true}.contains(value);
  };
  if (!std::ranges::equal(view.selection.custom_row, features, is_valid_value))
    view.selection.custom_row.clear();
  if (document.screen != Screen::Bagging && document.screen != Screen::Boosting) view.open_member.reset();
}

}  // namespace

void apply_action(Workspace& workspace, const Action& action, const DataLoader& load_data,
                  Language language) {
  Document& document = workspace.document;
  if (action.locked_by && !document.active_assignment.is_open(*action.locked_by)) {
    workspace.message = {action.locked_by == Area::Data ? "message.data_locked"_t : "message.locked"_t, true};
    return;
  }
  const Document previous = document;
  const std::shared_ptr<const PreparedData> previous_data = load_data(document).prepared;

  if (workspace.message) workspace.message->is_from_earlier_action = true;

  action.run({workspace, load_data, language});

  drop_stale_positive_class(document, load_data);

  // A message describes the state in which it appeared.
  const bool has_changed = static_cast<const UndoableState&>(previous) != document;
  if (has_changed && workspace.message && workspace.message->is_from_earlier_action &&
      !workspace.failed_import)
    workspace.message.reset();
  const LoadedData& data = load_data(document);
  if (!data.is_valid() && !data.is_pending) return;
  // A pending dataset's arrival is no action, so the view state is reset when it is selected.
  static const Schema kEmptySchema;
  const Schema& schema = data.is_pending ? kEmptySchema : data.prepared->schema;
  if (std::exchange(workspace.needs_default_tree_type, false)) {
    if (!document.is_tree_type_explicit) document.tree.type = get_default_tree_type(schema);
    // Every dataset that needs a download is large.
    select_default_committee(document.voting, data.is_pending ? SIZE_MAX : data.prepared->train.size(),
                             previous_data->train.size());
  }
  const std::size_t input_count = count_view_inputs(document.view);
  if (!action.restores_view_state) {
    if (data.prepared != previous_data || (data.is_pending && document.data != previous.data)) {
      reset_data_view_state(document, previous_data->schema, schema);
      exchange_custom_row(workspace, previous, previous_data->schema, schema);
    } else if (has_changed) {
      reset_model_view_state(document, previous, schema);
    }
  }
  if (count_view_inputs(document.view) < input_count) workspace.archived_documents.push_back(previous);
  if (!data.is_pending) validate_view_state(document, *data.prepared);
}

}  // namespace coppice
