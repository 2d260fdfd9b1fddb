#include "features/tree/tree_screen.h"

#include "document/actions/view_actions.h"
#include "experiment/tree_format.h"
#include "features/common/setting_format.h"
#include "features/tree/tree_cards.h"
#include "tree/difference.h"

namespace coppice {
namespace {

ModelSpec copy_without_alpha(ModelSpec spec) {
  spec.overrides.erase(Setting::Alpha);
  return spec;
}

// One least-squares fit is the smallest slice of a model tree's training, so it must not freeze the page.
Status check_linear_leaf_cost(const ModelSpec& spec, const Dataset& data) {
  constexpr double kMaxNanoseconds = 1e9;
  if (!resolve_or_default(adapt_to_schema(spec, data.schema), data.schema)->tree.linear_leaves) return {};
  const std::size_t regressor_count = std::ranges::count(data.schema.features, false, &Feature::categorical);
  const double row_count = data.train.size();
  if (row_count * regressor_count * std::min<double>(regressor_count, row_count) <= kMaxNanoseconds)
    return {};
  return make_failure("error.model_tree_too_slow"_t(data.train.size(), regressor_count));
}

}  // namespace

std::vector<LocalizedText> get_tree_mode_labels() {
  return {"growing.watch"_t, "growing.by_hand"_t, "growing.quiz"_t, "growing.side_by_side"_t};
}

Status TreeScreen::refresh() {
  const TreeMode mode = context_.document.view.tree_mode;
  displayed_tree_ = nullptr;
  comparison_trees_.clear();
  COPPICE_TRY(check_linear_leaf_cost(context_.document.tree, *context_.data.prepared));
  if (mode == TreeMode::SideBySide) {
    refresh_comparison_trees();
    return {};
  }
  ModelSpec spec = context_.document.tree;
  // The quiz uses the tree without manual splits.
  if (mode == TreeMode::Quiz) spec.splits.clear();
  displayed_tree_ = &refresh_tree(cached_tree_, spec);
  mode == TreeMode::Manual ? displayed_tree_->display_manual_splits()
                           : display_playhead_step(*displayed_tree_);
  return displayed_tree_->get_status();
}

TreeViewModel& TreeScreen::refresh_tree(CachedTree& cached, const ModelSpec& requested_spec) {
  const std::shared_ptr<const PreparedData>& data = context_.data.prepared;
  const ModelSpec spec = adapt_to_schema(requested_spec, data->schema);
  if (!cached.view_model || spec != cached.spec) {
    const FitRequest request =
        data->make_fit_request(resolve_or_default(spec, data->schema), context_.document.seed);
    auto next = std::make_unique<TreeViewModel>(data, std::get<TreeFitInput>(make_fit_task(request)));
    std::unique_ptr<TreeViewModel> previous;
    if (cached.view_model && copy_without_alpha(spec) == copy_without_alpha(cached.spec)) {
      next->copy_path_errors_from(*cached.view_model);
      previous = std::move(cached.view_model->is_finished() ? cached.view_model : cached.previous_view_model);
    }
    cached = {spec, std::move(next), std::move(previous)};
    job_id_ = generate_unique_id();
    slice_count_ = 0;
    context_.budget.is_suspended |= context_.budget.is_exhausted();
  }
  if (!cached.view_model->is_finished() && !context_.scheduler.is_paused(job_id_)) {
    cached.view_model->advance_fit(context_.budget);
    ++slice_count_;
  }
  if (cached.view_model->is_finished() || context_.scheduler.is_paused(job_id_))
    cached.previous_view_model.reset();
  return cached.previous_view_model ? *cached.previous_view_model : *cached.view_model;
}

std::optional<TrainingProgress> TreeScreen::get_progress() const {
  // The controls would only flicker for a shorter fit.
  constexpr std::size_t kMinSliceCount = 10;
  const TreeViewModel* tree = displayed_tree_ != nullptr ? cached_tree_.view_model.get() : nullptr;
  for (const ComparisonTree& other : comparison_trees_) {
    if (tree == nullptr || tree->is_finished()) tree = other.view_model;
  }
  if (tree == nullptr || tree->is_finished() || slice_count_ < kMinSliceCount) return std::nullopt;
  const double fraction = tree->estimate_growth_progress();
  const auto format_percent = [](double value) {
    return "steps.growing"_t(static_cast<std::size_t>(100 * value));
  };
  return TrainingProgress{job_id_, context_.scheduler.is_paused(job_id_), fraction,
                          tree->is_grown() ? "steps.pruning"_t : format_percent(fraction), format_percent(1)};
}

void TreeScreen::refresh_comparison_trees() {
  const ModelSpec selected = adapt_to_schema(context_.document.tree, context_.get_schema());
  const std::array types{ModelType::Id3, selected.type == ModelType::J48 ? ModelType::J48 : ModelType::C45,
                         ModelType::Cart};
  for (std::size_t index = 0; index < types.size(); ++index) {
    ModelSpec spec{types[index], context_.document.tree.overrides};
    if (is_duplicate_type(spec.type, context_.get_schema().task)) continue;
    spec.overrides.erase(Setting::Criterion);
    TreeViewModel& view_model = refresh_tree(cached_comparison_trees_[index], spec);
    display_playhead_step(view_model);
    comparison_trees_.push_back({index, spec.type, &view_model});
  }
  for (ComparisonTree& tree : comparison_trees_) {
    for (const ComparisonTree& other : comparison_trees_) {
      if (const auto difference = find_first_difference(tree.view_model->get_displayed_tree(),
                                                        other.view_model->get_displayed_tree()))
        tree.first_differing_node =
            std::min(tree.first_differing_node.value_or(difference->a), difference->a);
    }
  }
}

void TreeScreen::display_playhead_step(TreeViewModel& view_model) const {
  view_model.display_step(context_.document.get_playhead().get_clamped_step(view_model.get_step_count()));
}

ScreenContent TreeScreen::make_content() {
  ScreenContent content = displayed_tree_ != nullptr ? make_tree_content(context_, *displayed_tree_)
                          : !comparison_trees_.empty()
                              ? make_side_by_side_content()
                              : ScreenContent{.card_grid = make_placeholder_grid("page.no_tree"_t)};
  if (displayed_tree_ != nullptr && cached_tree_.previous_view_model) {
    content.is_stale = true;
    for (ScoreTile& score : content.scores) score.value = "…";
  }
  if (is_simple_view(context_.document)) return content;
  content.mode_selector = {
      "growing", get_tree_mode_labels(), std::to_underlying(context_.document.view.tree_mode),
      [](std::size_t index) -> Action { return SetTreeMode{static_cast<TreeMode>(index)}; }};
  return content;
}

ScreenContent TreeScreen::make_side_by_side_content() const {
  const Schema& schema = context_.get_schema();
  const float width = 1.0F / comparison_trees_.size();
  ScreenContent content{.card_grid = {{0.62F}, {0.38F}}};
  StepBarProps steps{.counter_format = "steps.step"_t, .narration = "side_by_side.same"_t};
  std::vector<LocalizedText> differences;
  for (const auto& [index, type, view_model, node] : comparison_trees_) {
    const LocalizedText name = get_model_label(type, schema.task);
    if (const Tree& tree = view_model->get_displayed_tree(); node)
      differences.push_back(tree.is_leaf(*node)
                                ? "side_by_side.stops"_t(name)
                                : "side_by_side.asks"_t(name, format_split(schema, tree.get_split(*node))));
    const std::string id = "rival" + std::to_string(index);
    content.card_grid[0].cards.push_back({id, width, {{"diagram", name}}});
    content.card_grid[1].cards.push_back(
        {id + "_why",
         width,
         {view_model->prepare_explanation(node.value_or(kRoot), context_.budget)
              ? make_split_candidates_tab(*view_model, node.value_or(kRoot))
              : make_searching_tab()},
         true});
    content.card_grid[1].cards.back().subject = name;
    steps.step_count = std::max(steps.step_count, view_model->get_step_count());
    steps.is_complete &= view_model->is_finished();
  }
  if (!differences.empty())
    steps.narration = "side_by_side.differ"_t(LocalizedText::join(differences, "text.comma"_t));
  content.steps = steps;
  return content;
}

}  // namespace coppice
