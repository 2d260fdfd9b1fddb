// What the user is looking at. It is saved with the document, but undo does not restore it.
#pragma once

#include "document/screen.h"
#include "experiment/combine_methods.h"
#include "experiment/cross_validation.h"
#include "figures/scatter.h"
#include "figures/tree_layout.h"

namespace coppice {

enum class TreeMode : std::uint8_t { Playback, Manual, Quiz, SideBySide };
enum class VotingMode : std::uint8_t { CombineMethods, Diversity, Manual, Reasons };
enum class BoostingMode : std::uint8_t { Rounds, Formula };
enum class LessonsMode : std::uint8_t { Library, Editor, Gradebook };
enum class EvaluateMode : std::uint8_t { Scores, Explanation };
enum class CompareMode : std::uint8_t { Scores, GridSearch, LearningCurve, BiasVariance, SideBySide };
inline constexpr std::array<std::string_view, 5> kCompareModeNames{"scores", "sweep", "learning",
                                                                   "bias_variance", "side_by_side"};

// `Automatic` lists the test rows if they are unlabeled, and otherwise all rows.
enum class RowFilter : std::uint8_t { Automatic, All, Test, Validation };
enum class ImportanceKind : std::uint8_t { Gain, Permutation };

// How a plot sets the features that are not on its axes.
enum class RegionMethod : std::uint8_t { NearestRows, Slice };

// The choices that are made inside a card.
struct CardOptions {
  RowFilter listed_rows = RowFilter::Automatic;
  DataSplit analyzed_split = DataSplit::Test;
  Metric explained_metric = Metric::Accuracy;
  ImportanceKind importance = ImportanceKind::Gain;
  std::size_t diversity_measure = 0;  // an index into PairwiseMeasures
  ScoreKind grid_search_score = ScoreKind::CrossValidated;
  RegionMethod region_method = RegionMethod::NearestRows;
  bool hides_pruned = false;
  std::array<CombineMethod, 3> mapped_methods{CombineMethod::Plurality, CombineMethod::Stacking,
                                              CombineMethod::Threshold};

  // Returns `analyzed_split` if `data` has such rows with targets, and otherwise the first that it has.
  [[nodiscard]] DataSplit get_analyzed_split(const Dataset& data) const;
};

// Those of the test, validation and training rows that have targets.
std::vector<DataSplit> list_scored_splits(const Dataset& data);

struct Playhead {
  std::optional<std::size_t> step;  // unset: the last step, even while training adds steps

  [[nodiscard]] std::size_t get_clamped_step(std::size_t step_count) const {
    return std::min(step.value_or(step_count), step_count);
  }
};

// The selection shared by the tree diagram, the plot and the row table.
struct Selection {
  std::optional<NodeId> node;
  std::optional<RowId> row;
  std::vector<double> custom_row;  // feature values entered by the user; `row` takes precedence
  std::optional<std::uint32_t> candidate_feature;  // the feature whose gain is displayed

  // Keeps `custom_row`, which is the user's work.
  void clear() { *this = {.custom_row = std::move(custom_row)}; }
};

struct PlotAxes {
  std::size_t x = 0;
  std::optional<std::size_t> y;

  bool operator==(const PlotAxes&) const = default;
};

// Identifies a tree in an ensemble. `submodel_index` is the class in a multiclass round, or the member of a
// nested ensemble.
struct MemberIndex {
  std::size_t index = 0;
  std::size_t submodel_index = 0;

  bool operator==(const MemberIndex&) const = default;
};

struct ViewState {
  bool is_simple = false;  // see is_simple_view()
  TreeMode tree_mode = TreeMode::Playback;
  BoostingMode boosting_mode = BoostingMode::Rounds;
  VotingMode voting_mode = VotingMode::CombineMethods;
  EvaluateMode evaluate_mode = EvaluateMode::Scores;
  CompareMode compare_mode = CompareMode::Scores;
  LessonsMode lessons_mode = LessonsMode::Library;
  CardOptions options;
  std::map<std::string, std::string> tabs;  // the selected tab's ID, by card ID
  std::set<std::string> toggled_series;     // "CARD.TAB/SERIES" for each that the user has hidden or shown

  // The Tree, Bagging and Boosting screens start at step 3, so they show a partial model with steps left to
  // play.
  std::array<Playhead, kScreenNames.size()> playheads{{{}, {3}, {3}, {3}}};
  std::optional<MemberIndex> open_member;
  Playhead member_playhead;
  std::size_t boosted_class = 0;
  Selection selection;
  std::optional<PlotAxes> axes;
  CollapseState collapse_state;
  std::array<CollapseState, 3> side_by_side_collapse_states;
  std::string maximized_card;
  std::optional<CombineMethod> comparison_method;
  std::vector<std::optional<std::uint32_t>> quiz_answers;  // per split: the feature that the student chose

  [[nodiscard]] Playhead& get_playhead(Screen screen) { return playheads[std::to_underlying(screen)]; }
  [[nodiscard]] std::string get_tab(const std::string& card_id) const {
    return tabs.contains(card_id) ? tabs.at(card_id) : "";
  }
  // Moves the Tree screen's playhead to the next question in quiz mode, and otherwise to the end.
  void reset_tree_playhead();
  // Also clears the state that refers to the nodes of the previous tree.
  void set_open_member(std::optional<MemberIndex> member);
};

// Calls `visit(key, field, names)` for each field that projects store by name under "tabs". `names` is
// indexed by the field's value.
void visit_named_choices(auto& view, auto visit) {
  using Names = std::vector<std::string_view>;
  visit("growing", view.tree_mode, Names{"watch", "by_hand", "quiz", "side_by_side"});
  visit("voting", view.voting_mode, Names{"rules", "diversity", "by_hand", "reasons"});
  visit("layout", view.is_simple, Names{"full", "simple"});
  visit("boosting", view.boosting_mode, Names{"rounds", "formula"});
  visit("course", view.lessons_mode, Names{"library", "editor", "gradebook"});
  visit("regions", view.options.region_method, Names{"nearest_rows", "slice"});
  visit("pruned", view.options.hides_pruned, Names{"shown", "hidden"});
  for (const auto& [key, index] : {std::pair("map1", 0), {"map2", 1}, {"map3", 2}})
    visit(key, view.options.mapped_methods[index], list_method_keys());
  visit("compare", view.compare_mode, Names(kCompareModeNames.begin(), kCompareModeNames.end()));
  visit("rows", view.options.listed_rows, Names{"", "all", "test", "validation"});
  visit("errors", view.options.analyzed_split, Names{"train", "test", "out_of_bag", "validation"});
  visit("evaluate", view.evaluate_mode, Names{"scores", "explanation"});
  visit("metric", view.options.explained_metric, list_metric_names());
  visit("bag_quality.importance", view.options.importance, Names{"gain", "permutation"});
  visit("pair_measure", view.options.diversity_measure,
        Names{"disagreement", "double_fault", "q", "correlation", "kappa"});
  visit("sweep_score", view.options.grid_search_score,
        Names{"train", "validation", "test", "cross_validated"});
}

}  // namespace coppice
