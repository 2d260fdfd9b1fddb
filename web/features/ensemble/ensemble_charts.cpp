#include "features/ensemble/ensemble_charts.h"

#include "ensemble/adaboost.h"

namespace coppice {
namespace {

void add_reference_line(LineChart& chart, const char* id, const LocalizedText& name, double error,
                        Color color) {
  if (!is_missing(error))
    chart.series.push_back({name, {error, error}, color, 6, {chart.x.min, chart.x.max}, 1.25F, {}, id});
}

// A stump is the full tree after its first split.
void add_reference_trees(EnsembleViewModel& view_model, FrameBudget& budget, LineChart& chart,
                         bool has_stump) {
  TreeViewModel* tree = view_model.get_single_tree();
  if (tree == nullptr) return;
  const DataSplit data_split = find_split(view_model.get_data(), view_model.get_data().get_scored_rows());
  const std::span<const double> growth_errors = tree->compute_growth_errors(data_split, budget);
  if (has_stump && growth_errors.size() > 1)
    add_reference_line(chart, "stump", "series.one_stump"_t, growth_errors[1], get_class_color(1));
  add_reference_line(chart, "tree", has_stump ? "series.full_tree"_t : "series.one_tree"_t,
                     tree->compute_displayed_error(data_split, budget), kMutedColor);
}

// These reach far above the ensemble's error, so they start hidden.
void add_member_series(EnsembleViewModel& view_model, FrameBudget& budget, LineChart& chart) {
  const Dataset& data = view_model.get_data();
  Series held_out_errors{
      "series.member_test_error"_t, {kMissing}, get_class_color(0), 0, {}, 1.25F, {}, "member_test", true};
  if (!data.test.has_targets()) held_out_errors.name = "series.member_validation_error"_t;
  if (&data.get_scored_rows() != &data.train) {
    held_out_errors.ys.append_range(view_model.compute_member_errors(budget));
    chart.series.push_back(std::move(held_out_errors));
  }
  if (data.schema.is_regression()) return;
  Series weighted_errors{
      "series.member_error"_t, {kMissing}, kVioletColor.with_opacity(0.7F), 0, {}, 1.25F, {}, "member", true};
  Series bound{.name = "series.bound"_t,
               .ys = {1},
               .color = kAccentColor,
               .dash_length = 2,
               .id = "bound",
               .is_hidden = true};
  for (const Member& member : view_model.get_members()) {
    weighted_errors.ys.push_back(member.error);
    bound.ys.push_back(std::isinf(member.weight) ? 0 : bound.ys.back() * member.z);
  }
  chart.series.insert(chart.series.begin(), {std::move(weighted_errors), std::move(bound)});
  chart.y_limit = 1;
}

TableModel make_weight_table(const Dataset& data, const RoundDetail& round) {
  const auto get_cell = [&data, &round](std::size_t index, std::size_t column) -> TableCell {
    const std::uint32_t row = round.row_order[index];
    if (column == 0) return TableCell::from_count(data.train.row_numbers[row]);
    if (column == 1) return make_prediction_cell(data.schema, data.train.targets[row]);
    if (column > 2)
      return TableCell::from_rounded((column == 3 ? round.state_before : round.state_after)[row]);
    if (data.schema.is_regression()) return TableCell::from_metric(round.losses[row]);
    return round.losses[row] > 0 ? TableCell{.text = "round.wrong"_t, .color = kErrorColor, .is_bold = true}
                                 : TableCell{"round.right"_t};
  };
  return {{{"column.row"_t, Align::Left},
           {data.schema.target, Align::Left, true},
           {data.schema.is_regression() ? "column.loss"_t : "column.member"_t},
           {"column.weight_before"_t},
           {"column.weight_after"_t}},
          round.row_order.size(),
          get_cell};
}

TableModel make_residual_table(const Dataset& data, const RoundDetail& round) {
  const auto& fit_input = std::get<TreeFitInput>(round.fit_task);
  const bool is_second_order = !fit_input.hessians.empty();
  std::vector<TableColumn> columns{{"column.row"_t, Align::Left},
                                   {data.schema.target, Align::Left, true},
                                   {"column.score_before"_t},
                                   {is_second_order ? "g" : "r"}};
  if (is_second_order) columns.push_back({"h"});
  columns.insert(columns.end(), {{"column.tree_says"_t}, {"column.score_after"_t}});
  const auto get_cell = [&data, &round, &fit_input, last_column = columns.size() - 1](
                            std::size_t index, std::size_t column) -> TableCell {
    const std::uint32_t row = round.row_order[index];
    const std::size_t score_index =
        row * (round.state_before.size() / data.train.size()) + round.member_index.submodel_index;
    if (column == 0) return TableCell::from_count(data.train.row_numbers[row]);
    if (column == 1) return make_prediction_cell(data.schema, data.train.targets[row]);
    if (column == 2 || column == last_column)
      return TableCell::from_metric((column == 2 ? round.state_before : round.state_after)[score_index]);
    return TableCell::from_metric(column == 3                 ? fit_input.targets[row]
                                  : column + 1 == last_column ? round.outputs[row]
                                                              : fit_input.hessians[row]);
  };
  return {std::move(columns), round.row_order.size(), get_cell};
}

}  // namespace

LineChart make_ensemble_error_chart(EnsembleViewModel& view_model, std::size_t member_count,
                                    FrameBudget& budget) {
  const Schema& schema = view_model.get_data().schema;
  const bool is_bagging = as_bagging(view_model.get_trainer()) != nullptr;
  LineChart chart = make_error_chart(schema, is_bagging ? "setting.size"_t : "chart.rounds"_t,
                                     view_model.get_members().size(), member_count);
  for (const DataSplit data_split :
       {DataSplit::Train, DataSplit::OutOfBag, DataSplit::Validation, DataSplit::Test}) {
    if (const StagedScores* scores = view_model.get_staged_predictions().compute_scores(data_split, budget))
      chart.series.push_back(make_split_series(data_split, scores->get_errors()));
  }
  chart.first_scaled_index = 1;  // the error without any member would flatten the rest
  const bool is_adaboost = as_adaboost(view_model.get_trainer()) != nullptr;
  if (is_adaboost && view_model.get_run().is_finished()) view_model.advance_single_tree(budget);
  add_reference_trees(view_model, budget, chart, is_adaboost);
  if (is_adaboost) add_member_series(view_model, budget, chart);
  return chart;
}

LineChart make_early_stopping_chart(EnsembleViewModel& view_model, std::size_t member_count) {
  const std::span<const double> losses = view_model.get_run().get_validation_losses();
  const Schema& schema = view_model.get_data().schema;
  LineChart chart = make_error_chart(schema, "chart.rounds"_t, losses.size(), member_count);
  if (view_model.is_additive() && !schema.is_regression()) {
    chart.y_title = "chart.log_loss"_t;
    chart.y_tick_format = Axis::TickFormat::Numbers;
  }
  chart.includes_zero = false;
  chart.series.push_back(make_split_series(DataSplit::Validation, {kMissing}));
  chart.series[0].ys.append_range(losses);
  if (const std::size_t best_round = view_model.get_members().size(); best_round > 0)
    chart.marks = {
        {static_cast<double>(best_round), losses[best_round - 1], "chart.best_round"_t(best_round)}};
  return chart;
}

LineChart make_log_loss_chart(EnsembleViewModel& view_model, std::size_t member_count, FrameBudget& budget) {
  LineChart chart = make_error_chart(view_model.get_data().schema, "chart.rounds"_t,
                                     view_model.get_members().size(), member_count);
  chart.y_title = "chart.log_loss"_t;
  chart.y_tick_format = Axis::TickFormat::Numbers;
  for (const DataSplit data_split : {DataSplit::Train, DataSplit::Validation, DataSplit::Test}) {
    if (const StagedScores* scores = view_model.get_staged_predictions().compute_scores(data_split, budget))
      chart.series.push_back(make_split_series(data_split, scores->get_log_losses()));
  }
  return chart;
}

TableModel make_round_table(const EnsembleViewModel& view_model, const RoundDetail& round) {
  return (view_model.is_additive() ? make_residual_table : make_weight_table)(view_model.get_data(), round);
}

}  // namespace coppice
