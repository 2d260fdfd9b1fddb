#include "features/compare/compare_screen.h"

#include "document/actions/view_actions.h"
#include "features/common/common_cards.h"
#include "features/common/export_label.h"
#include "features/common/setting_format.h"
#include "features/compare/compare_charts.h"
#include "support/text_lists.h"

namespace coppice {
namespace {

CardSpec make_card(const char* id, float width, const LocalizedText& title, const WriteContent& write) {
  return {id, width, {{"only", title, write}}};
}

LocalizedText format_study_metric(const CompareViewModel& view_model) {
  return format_metric_name(view_model.get_metric(), view_model.get_data().schema);
}

LocalizedText describe_folds(const CompareViewModel& view_model) {
  const auto [fold_count, repeat_count] = view_model.get_folds();
  return join_sentences({"export.folds"_t(fold_count),
                         repeat_count > 1 ? "compare.repeated"_t(repeat_count) : LocalizedText()});
}

void write_pair_tests(CardWriter& writer, const CompareViewModel& view_model) {
  const std::vector<PairComparison> pairs = compare_pairs(view_model);
  if (pairs.empty())
    return writer.add_hint(view_model.get_evaluations().size() > 2 ? "evaluate.scoring"_t
                                                                   : "pair.needs_two"_t);
  writer.add_heading(3, "pair.title"_t);
  for (const PairComparison& pair : pairs)
    writer.add_statement(describe_t_test(pair.t_test, view_model.get_metric(),
                                         format_model_letter(pair.first), format_model_letter(pair.second)));
  writer.add_table(make_pair_table(view_model, pairs));
  writer.add_paragraph("pair.about"_t);
}

std::vector<CardRow> make_score_cards(const CompareViewModel& view_model, const Document& document) {
  const Dataset& data = view_model.get_data();
  const LocalizedText title = format_study_metric(view_model);
  const auto write_scores = [&, title](CardWriter& writer) {
    writer.add_heading(3, title);
    writer.add_paragraph(join_sentences({describe_folds(view_model), explain_undefined_folds(view_model)}));
    writer.add_table(make_comparison_table(view_model, !document.active_assignment.is_hidden(Area::Model)));
  };
  const auto write_folds = [&](CardWriter& writer) {
    if (view_model.get_model_scores(0).is_pooled(view_model.get_metric()))
      return writer.add_placeholder("compare.pooled"_t);
    writer.add_paragraph("compare.about_folds"_t);
    writer.add_figure("compare.each_fold"_t, {700, 70.0F + 36 * view_model.get_evaluations().size()},
                      [&](Figure& figure, const Rect& rect) { add_fold_plot(figure, rect, view_model); });
  };
  const auto write_roc = [&](CardWriter& writer) {
    writer.add_paragraph((data.test.has_targets() ? "compare.about_roc"_t : "compare.about_fold_roc"_t)(
        data.schema.classes[data.schema.positive_class]));
    writer.add_chart("ROC", make_overlaid_roc_chart(view_model));
  };
  CardSpec folds = make_card("folds", 0.52F, "compare.each_fold"_t, write_folds);
  folds.subject = title;
  folds.tabs.push_back({"table", "compare.fold_scores"_t,
                        [&](CardWriter& writer) { writer.add_table(make_fold_table(view_model)); }});
  if (!data.schema.is_regression()) folds.tabs.push_back({"roc", "ROC", write_roc});
  const CardSpec pairs{.id = "pairs",
                       .width = 0.48F,
                       .tabs = {{"only", "pair.title"_t,
                                 [&](CardWriter& writer) { write_pair_tests(writer, view_model); }, true}},
                       .subject = title};
  return {{0.4F, {make_card("comparison", 1, title, write_scores)}}, {0.6F, {folds, pairs}}};
}

std::vector<CardRow> make_grid_search_cards(const CompareViewModel& view_model, const Document& document) {
  const ComparisonConfig& config = document.compare;
  const Schema& schema = view_model.get_data().schema;
  const LocalizedText model_name =
      format_pinned_name(config.grid_model_index,
                         adapt_to_schema(config.pinned_models[config.grid_model_index], schema), schema.task);
  const auto write_curve = [&, model_name](CardWriter& writer) {
    writer.add_heading(3, "compare.sweep"_t);
    writer.add_report_note(join_sentences({"export.swept_model"_t(model_name), describe_folds(view_model)}));
    if (!view_model.get_grid_axes().empty())
      writer.add_chart("compare.cross_validated"_t,
                       make_grid_search_chart(view_model, ScoreKind::CrossValidated));
  };
  const auto write_table = [&](CardWriter& writer) {
    writer.add_paragraph(explain_grid_search_failures(view_model));
    if (std::ranges::contains(view_model.get_grid_axes(), DataSetting::TrainSize,
                              &ParamGridAxis::data_setting))
      writer.add_paragraph("compare.about_sizes"_t);
    writer.add_truncated_table(make_grid_search_table(view_model), kMaxGridAxisValues * kMaxGridAxisValues);
  };
  std::vector cards{make_card("sweep_curve", 0.5F, format_study_metric(view_model), write_curve),
                    make_card("sweep", 0.5F, "data.table"_t, write_table)};
  for (CardSpec& card : cards) card.subject = join_label_parts({"compare.sweep"_t, model_name});
  cards[1].subject = join_label_parts({cards[1].subject, format_study_metric(view_model)});
  return {{1, cards}};
}

std::vector<CardRow> make_learning_curve_cards(const CompareViewModel& view_model,
                                               const Document& /*document*/) {
  const auto write_curve = [&](CardWriter& writer) {
    const bool has_test_scores =
        std::ranges::contains(get_score_kinds(view_model.get_data()), ScoreKind::Test);
    writer.add_heading(3, "compare.learning"_t);
    writer.add_paragraph((has_test_scores ? "compare.about_learning"_t
                                          : "compare.about_learning_untested"_t)(kLearningCurveRepeats));
    writer.add_chart("compare.learning"_t, make_learning_curve_chart(view_model));
  };
  const auto write_table = [&](CardWriter& writer) {
    writer.add_table(make_learning_curve_table(view_model));
  };
  return {{1,
           {make_card("learning_curve", 0.62F, "compare.learning"_t, write_curve),
            make_card("learning", 0.38F, format_study_metric(view_model), write_table)}}};
}

std::vector<CardRow> make_bias_variance_cards(const CompareViewModel& view_model, const Document& document) {
  const ComparisonConfig& config = document.compare;
  const Schema& schema = view_model.get_data().schema;
  const LocalizedText fits_title = "compare.fits"_t(config.resample_count);
  const auto write_fits = [&, fits_title](CardWriter& writer) {
    writer.add_heading(3, "compare.bias_variance"_t);
    writer.add_paragraph(get_bootstrap_fits_note(view_model));
    writer.add_figure(fits_title, {900, 300.0F * std::ceil(config.pinned_models.size() / 3.0F)},
                      [&](Figure& figure, const Rect& rect) { add_overlaid_fits(figure, rect, view_model); });
  };
  const auto write_bars = [&](CardWriter& writer) {
    writer.add_figure(
        "compare.bias_variance"_t, {700, 90.0F + 36 * view_model.get_evaluations().size()},
        [&](Figure& figure, const Rect& rect) { add_bias_variance_bars(figure, rect, view_model); });
  };
  const auto write_table = [&](CardWriter& writer) {
    writer.add_paragraph(schema.is_regression() ? "compare.about_bias"_t : "compare.about_class_bias"_t);
    writer.add_table(make_bias_variance_table(view_model));
  };
  return {{0.6F, {make_card("fits", 1, fits_title, write_fits)}},
          {0.4F,
           {make_card("bias_bars", 0.5F, "compare.bias_variance"_t, write_bars),
            make_card("bias", 0.5F, "data.table"_t, write_table)}}};
}

}  // namespace

std::vector<Action> CompareScreen::list_report_modes(const Document& document) {
  std::set modes = document.visited_compare_modes;
  modes.insert({CompareMode::Scores, document.view.compare_mode});
  if (document.compare.grid_axes != ComparisonConfig().grid_axes) modes.insert(CompareMode::GridSearch);
  std::vector<Action> actions;
  actions.reserve(modes.size());
  for (const CompareMode mode : modes) actions.emplace_back(SetCompareMode{mode});
  return actions;
}

Status CompareScreen::refresh() {
  if (is_side_by_side()) {
    const ComparisonConfig& config = context_.document.compare;
    are_players_valid_ = false;
    for (std::size_t side = 0; side < players_.size(); ++side)
      COPPICE_TRY(players_[side].refresh(config.pinned_models[config.get_paired_index(side)]));
    are_players_valid_ = true;
    return {};
  }
  return view_model_.refresh(context_.slice.get_axes(view_model_.get_data(), context_.document.view));
}

ScreenContent CompareScreen::make_content() {
  const std::size_t mode_index = std::to_underlying(context_.document.view.compare_mode);
  constexpr std::array kCardLists{make_score_cards, make_grid_search_cards, make_learning_curve_cards,
                                  make_bias_variance_cards};
  ScreenContent content{
      .mode_selector = ModeSelector{"compare",
                                    {"compare.scores"_t, "compare.sweep"_t, "compare.learning"_t,
                                     "compare.bias_variance"_t, "growing.side_by_side"_t},
                                    mode_index,
                                    [](std::size_t index) -> Action {
                                      return SetCompareMode{static_cast<CompareMode>(index)};
                                    }},
      .write_summary = [this](CardWriter& writer) { write_summary(writer); }};
  is_side_by_side() ? add_side_by_side_content(content)
                    : void(content.card_grid = kCardLists[mode_index](view_model_, context_.document));
  return content;
}

void CompareScreen::add_side_by_side_content(ScreenContent& content) const {
  content.card_grid =
      are_players_valid_ ? std::vector<CardRow>(1) : make_placeholder_grid("page.preparing"_t);
  if (!are_players_valid_) return;
  const Schema& schema = context_.get_schema();
  for (std::size_t side = 0; side < players_.size(); ++side) {
    const std::size_t index = context_.document.compare.get_paired_index(side);
    const LocalizedText name = format_pinned_name(
        index, adapt_to_schema(context_.document.compare.pinned_models[index], schema), schema.task);
    const auto write_model = [this, side, name](CardWriter& writer) {
      writer.add_heading(3, "text.pair"_t(name, players_[side].format_score()));
      write_plot(writer, context_, players_[side].make_plot(false));
    };
    content.card_grid[0].cards.push_back(
        {"pair" + std::to_string(side), 0.5F, {{"plot", name, write_model}}});
  }
  content.steps = make_shared_steps(players_, join_sentences({"player.about"_t, describe_lines(players_)}));
}

void CompareScreen::write_summary(CardWriter& writer) const {
  const Schema& schema = context_.get_schema();
  const std::vector<ModelSpec>& models = context_.document.compare.pinned_models;
  writer.add_heading(2, get_screen_title(Screen::Compare));
  if (context_.document.active_assignment.is_hidden(Area::Model))
    return writer.add_paragraph("export.hidden_model"_t);
  for (std::size_t index = 0; index < models.size(); ++index) {
    const ModelSpec model = adapt_to_schema(models[index], schema);
    writer.add_paragraph("text.pair"_t("text.emphasis"_t(format_pinned_name(index, model, schema.task)),
                                       describe_model(model, schema)));
    writer.add_paragraph(join_sentences(explain_substitutions(models[index], schema)));
  }
}

LocalizedText get_bootstrap_fits_note(const CompareViewModel& view_model) {
  const Schema& schema = view_model.get_data().schema;
  return join_sentences({schema.is_regression() ? "compare.about_curves"_t : "compare.about_boundaries"_t,
                         describe_slice(schema, *view_model.get_slice(), SliceAnchor::Median, 3)});
}

}  // namespace coppice
