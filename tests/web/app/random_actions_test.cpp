// Dispatches seeded random actions, and checks three invariants after each: round trip, no silent loss and
// one result. The test binary's --rand-seed option selects other seeds.
#include <ranges>

#include "web/action_generator.h"
#include "web/autosave_helpers.h"
#include "web/text_card_writer.h"

namespace coppice {
namespace {

void check_view_state_range(const App& app) {
  if (app.get_valid_schema() == nullptr) return;
  const Document& document = app.get_document();
  const ViewState& view = document.view;
  const std::size_t feature_count = app.get_data().schema.features.size();
  if (view.axes) CHECK(std::max(view.axes->x, view.axes->y.value_or(0)) < feature_count);
  CHECK(view.selection.row.value_or(0) < count_dataset_rows(app.get_data()));
  CHECK(view.selection.candidate_feature.value_or(0) < feature_count);
  CHECK((view.selection.custom_row.empty() || view.selection.custom_row.size() == feature_count));
  CHECK(view.boosted_class < app.get_data().schema.get_output_count());
  if (view.open_member) CHECK((document.screen == Screen::Bagging || document.screen == Screen::Boosting));
  if (const TreeViewModel* tree = app.get_screen()->get_displayed_tree())
    CHECK(tree->get_focused_node(view.selection, document.get_playhead()) <
          tree->get_displayed_tree().size());
}

void check_text_is_finite(const std::string& text) {
  std::string word;
  for (const char character : text) {
    if (character >= 'a' && character <= 'z') {
      word += character;
    } else if (const std::string completed = std::exchange(word, {});
               completed == "nan" || completed == "inf") {
      FAIL_CHECK("The screen displays ", completed, ":\n", text);
      return;
    }
  }
}

std::string format_screen(const App& app, bool includes_cards) {
  const ScreenContent content = app.make_content();
  TextCardWriter writer;
  writer.add_scores_and_narration(content);
  writer.add_paragraph(content.score_caption.text);
  if (includes_cards) writer.add_cards(content);
  return writer.output;
}

// Tables are compared by their cells.
bool has_same_state(UndoableState a, const UndoableState& b) {
  const bool has_same_tables =
      std::ranges::equal(a.tables, b.tables, [](const auto& left, const auto& right) {
        return left.first == right.first && left.second->has_same_cells(*right.second);
      });
  a.tables = b.tables;
  return has_same_tables && a == b;
}

// `recipient` is reused, because constructing an App loads the default dataset. A project file is the
// autosaved project with its tables appended.
void check_round_trip(const App& app, HeadlessApp& recipient, bool compares_cards) {
  const Document& document = app.get_document();
  const auto open = [&](const std::string& json, bool compares_screen) {
    CAPTURE(json);
    CHECK(recipient.open_project(json, ""));
    if (!compares_screen) return;
    recipient.run_until_idle();
    CHECK(format_screen(recipient, true) == format_screen(app, true));
  };
  open(serialize_project_file(app), compares_cards);
  CHECK(has_same_state(recipient.get_document(), document));
  CHECK(serialize_for_autosave(recipient) == serialize_for_autosave(app));

  const std::string full_link =
      write_project(document, app.get_valid_schema(), ProjectPurpose::SharingAllColumns);
  open(full_link, false);
  Document expected = make_shared_document(document);
  if (const Schema* schema = app.get_valid_schema()) store_used_columns(expected.data, *schema);
  CHECK(has_same_state(recipient.get_document(), expected));

  // The Data screen lists the unused columns, which a link omits by default.
  open(serialize_for_sharing(app),
       compares_cards && document.screen != Screen::Data && app.get_valid_schema() != nullptr);
  CHECK(serialize_for_sharing(recipient) == serialize_for_sharing(app));
}

// A reload restores the document and every undo state.
void check_reload(const App& app, HeadlessApp& recipient) {
  AutosaveSerializer serializer;
  const Json snapshot = take_snapshot(serializer, app);
  std::vector projects{add_placeholders(snapshot)};
  for (const Json& state : snapshot["undo"]) projects.insert(projects.begin(), add_placeholders(state));
  CHECK(serializer.open_snapshot(recipient, projects, projects.size() - 1, "") ==
        AutosaveSerializer::OpenResult::Complete);
  CHECK(serialize_for_autosave(recipient) == serialize_for_autosave(app));
  const UndoHistory& history = app.get_workspace().history;
  const UndoHistory::States& restored = recipient.get_workspace().history.get_states();
  CHECK(std::ranges::equal(restored, history.get_states() | std::views::take(history.get_current_index() + 1),
                           [](const auto& a, const auto& b) { return *a == *b; }));
}

std::set<std::string> list_changed_parts(const Document& before, Document after) {
  std::set<std::string> parts;
  const auto compare = [&](const char* part, const auto& previous, auto& current) {
    if (std::exchange(current, previous) != previous) parts.insert(part);
  };
  compare("table", before.data.file, after.data.file);
  compare("table", before.data.builtin_id, after.data.builtin_id);
  compare("table", before.inactive_choices, after.inactive_choices);
  compare("data", before.data, after.data);
  compare("split", before.split, after.split);
  compare("seed", before.seed, after.seed);
  compare("cells", before.tables, after.tables);
  compare("splits", before.tree.splits, after.tree.splits);
  compare("overrides", before.voting.overrides_by_source, after.voting.overrides_by_source);
  compare("manual votes", before.voting.manual_votes, after.voting.manual_votes);
  compare("manual votes", before.voting.largest_manual_votes, after.voting.largest_manual_votes);
  compare("voting", before.voting, after.voting);
  compare("compare", before.compare, after.compare);
  compare("assignment", before.draft_assignment, after.draft_assignment);
  compare("assignment", before.active_assignment, after.active_assignment);
  if (!after.is_tree_type_explicit) compare("default tree type", before.tree.type, after.tree.type);
  compare("active model", before.is_tree_type_explicit, after.is_tree_type_explicit);
  for (const auto& [part, spec] : {std::pair("tree", &UndoableState::tree),
                                   {"bagging", &UndoableState::bagging},
                                   {"boosting", &UndoableState::boosting},
                                   {"other model", &UndoableState::other_model}})
    compare(
        &(before.*spec) == &before.get_model_spec() && spec != &UndoableState::tree ? "active model" : part,
        before.*spec, after.*spec);
  if (static_cast<const UndoableState&>(before) != after) parts.insert("unlisted");
  return parts;
}

std::size_t count_typed_values(const Document& document) {
  return std::ranges::count(document.view.selection.custom_row, false, is_missing);
}

// Dispatches `action`, and checks that it changes only what it names and that what it discards is reachable.
void check_no_silent_loss(App& app, const NamedAction& action) {
  const Document before = app.get_document();
  const std::size_t archived_count = app.get_workspace().archived_documents.size();
  app.dispatch(action.action);
  app.dispatch(RecordUndoStep{});
  const Document& after = app.get_document();
  std::set<std::string> named_parts = action.named_parts;
  if (named_parts.contains("active model") && &before.get_model_spec() == &before.tree)
    named_parts.insert("tree");
  if (named_parts.contains("tree")) named_parts.insert("default tree type");

  const std::set<std::string> changed_parts = list_changed_parts(before, after);
  if (!named_parts.contains("any")) {
    for (const std::string& part : changed_parts) CHECK_MESSAGE(named_parts.contains(part), part);
  }
  UndoHistory history = app.get_workspace().history;
  CHECK((static_cast<const UndoableState&>(before) == after ||
         (history.can_redo() && UndoHistory(history).redo() == before) ||
         (history.can_undo() && history.undo() == before)));

  // Undo does not restore these, and closed tables must outlast the undo history.
  const bool has_discarded_work =
      after.view.quiz_answers.size() < before.view.quiz_answers.size() ||
      (after.draft_assignment.title.empty() && !before.draft_assignment.title.empty()) ||
      after.lesson_answers.size() < before.lesson_answers.size() ||
      (count_typed_values(after) < count_typed_values(before) && !named_parts.contains("custom row")) ||
      (after.tables.size() < before.tables.size() && !named_parts.contains("any"));
  if (has_discarded_work) {
    const std::vector<Document>& archived = app.get_workspace().archived_documents;
    CHECK((archived.size() > archived_count && archived.back() == before));
  }
}

// The scores on the page are those of the link, unless the page says that they are partial.
void check_one_result(App& app) {
  const Document& document = app.get_document();
  const ScreenContent content = app.make_content();
  if (!content.scores.empty() && !content.score_caption.is_partial) {
    const auto run = unwrap(run_project(serialize_for_sharing(app)));
    CHECK(describe_scores(*run).to_english() == format_score_tiles(app));
  }
  if (document.screen != Screen::Voting || app.get_screen() == nullptr || document.get_playhead().step)
    return;
  VotingViewModel* view_model = app.get_screen<VotingScreen>()->get_view_model();
  const std::optional<CombineMethod> method = document.view.comparison_method;
  if (view_model == nullptr || !method || view_model->get_active_members().members.empty() ||
      !app.get_workspace().paused_job_ids.empty() ||
      !std::ranges::contains(get_combine_methods(app.get_data().schema.task), method))
    return;
  const std::optional<Score> score = view_model->compute_score(method.value_or(CombineMethod()), app.budget);
  const auto run = run_project(serialize_for_sharing(app));
  CAPTURE(serialize_for_sharing(app));
  CHECK(score.has_value() == run.has_value());
  if (score && run)
    CHECK(is_close(score_model((*run)->get_model(), app.get_data().schema, view_model->get_evaluation_rows())
                       .get_error(),
                   score->get_error()));
}

void run_random_actions(const Action& first_action, Seed seed) {
  constexpr int kActionCount = 100;
  const auto app = make_idle_app(make_small_document());
  HeadlessApp recipient;
  const UndoableState first_state = static_cast<const UndoableState&>(app->get_document());
  app->dispatch(first_action);
  app->dispatch(RecordUndoStep{});
  ActionGenerator generator(*app, seed);
  for (int index = 0; index < kActionCount; ++index) {
    INFO("seed ", seed, ", action ", index);
    app->run_until_idle();
    const bool compares_cards = index % 4 == 0 && app->get_workspace().paused_job_ids.empty();
    check_text_is_finite(format_screen(*app, index % 4 == 0));
    check_view_state_range(*app);
    check_round_trip(*app, recipient, compares_cards);
    if (index % 33 == 0) check_reload(*app, recipient);
    check_one_result(*app);
    check_no_silent_loss(*app, generator.generate_action(app->make_content()));
  }
  while (app->get_workspace().history.can_undo()) app->dispatch(Undo{});
  CAPTURE(seed);
  CHECK(app->get_document() == first_state);
}

TEST_CASE("random actions round-trip, lose no work and give one result") {
  constexpr Seed kSeedCount = 4;
  const Seed first_seed = kSeedCount * doctest::getContextOptions()->rand_seed;
  const std::vector<Action> first_actions{SelectBuiltinDataset{"moons"}, SelectBuiltinDataset{"sine"},
                                          SelectBuiltinDataset{"watermelon-missing"}, CreateTable{0}};
  for (Seed seed = first_seed; seed < first_seed + kSeedCount; ++seed)
    run_random_actions(first_actions[seed % first_actions.size()], seed);
}

}  // namespace
}  // namespace coppice
