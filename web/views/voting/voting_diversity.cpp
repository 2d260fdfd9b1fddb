// The Voting screen's diversity mode: per-member errors and pairwise diversity measures.
#include "features/voting/voting_charts.h"
#include "figures/heatmap.h"
#include "views/common/plot.h"
#include "views/voting/voting.h"
#include "widgets/scroll.h"

namespace coppice {
namespace {

// Returns the (row, column) of the `matrix` cell under the pointer.
std::pair<std::size_t, std::size_t> find_hovered_cell(const Rect& area, const Heatmap& matrix) {
  const auto to_index = [](float fraction, std::size_t count) {
    return std::min<std::size_t>(fraction * count, count - 1);
  };
  return {to_index((Ui::get_pointer_position().y - area.top) / area.get_height(), matrix.row_count),
          to_index((Ui::get_pointer_position().x - area.left) / area.get_width(), matrix.column_count)};
}

}  // namespace

void draw_member_error_matrix(Card& card, VotingViewModel& view_model) {
  const Schema& schema = card.context.get_schema();
  const std::vector<std::uint32_t>& members = view_model.get_active_members().members;
  const std::vector<double>& targets = view_model.get_evaluation_rows().targets;
  const MemberPredictionCache::CombinedResult* combined =
      view_model.compute_result(get_combine_methods(schema.task)[0], card.context.budget);
  if (combined == nullptr) return card.draw_placeholder(describe_missing_votes(view_model));
  const Colormap colormap =
      Colormap::make_diverging(2.5 * std::sqrt(view_model.get_member_score(members[0]).get_error()));
  const Heatmap matrix{members.size() + 1, targets.size(),
                       [&](std::size_t matrix_row, std::size_t row_index) {
                         const double prediction = matrix_row == 0
                                                       ? combined->predictions[row_index]
                                                       : view_model.get_prediction_cache().get_predictions(
                                                             members[matrix_row - 1])[row_index];
                         return schema.is_regression()             ? colormap(prediction - targets[row_index])
                                : prediction != targets[row_index] ? kErrorColor
                                : matrix_row == 0                  ? make_tint(kAccentColor, 0.3)
                                                                   : kAccentFillColor;
                       },
                       [&](std::size_t matrix_row) {
                         return matrix_row == 0 ? get_method_label(get_combine_methods(schema.task)[0])
                                                : view_model.format_member_name(members[matrix_row - 1]);
                       }};
  Figure figure = card.make_figure();
  Rect rect = card.body;
  add_legend(figure, rect,
             schema.is_regression() ? Legend{.colormap = colormap, .colormap_title = "diversity.too_high"_t}
                                    : Legend{.items = {{"round.wrong"_t, {kErrorColor, 1}},
                                                       {"round.right"_t, {kAccentFillColor, 1}}}});
  figure.add_label(rect.take_bottom(16, 2),
                   format_split_size(view_model.get_data(), view_model.get_evaluation_split()), kTickStyle,
                   Align::Center);
  rect.top += 4;
  const Rect area = add_heatmap(figure, rect, matrix);
  if (Ui::is_hovered(area))
    figure.hit_regions.push_back({HitRegion::Kind::Row,
                                  view_model.get_evaluation_row_id(find_hovered_cell(area, matrix).second),
                                  area});
  if (const auto id = card.context.view.selection.row;
      id && RowRef(view_model.get_data(), *id).rows == &view_model.get_evaluation_rows()) {
    const float width = area.get_width() / targets.size();
    figure.add_shape(
        RectShape{Rect::from_size({area.left + width * RowRef(view_model.get_data(), *id).index, area.top},
                                  width, area.get_height())
                      .inset(-1.5F),
                  kTransparent, kTextColor, 1, 1.5F});
  }
  handle_row_interaction(card, card.draw(figure, card.body));
}

void draw_diversity_measures(Card& card, VotingViewModel& view_model) {
  const VotingViewModel::PairwiseDiversity* pair_stats =
      view_model.compute_pairwise_diversity(card.context.budget);
  if (pair_stats == nullptr || !pair_stats->active_diversity)
    return card.draw_placeholder(describe_missing_votes(view_model));
  const TableModel table_model =
      make_diversity_table(*pair_stats->active_diversity, view_model.get_active_members().members.size());
  draw_scroll_area(card.ui, card.id, card.body, [&](Rect rect) {
    const float start_y = rect.top;
    card.draw(table_model, rect.take_top(compute_table_height(table_model), 4));
    card.draw_note(rect, "diversity.aside"_t, kTickStyle);
    return rect.top - start_y;
  });
}

void draw_diversity_heat_map(Card& card, VotingViewModel& view_model) {
  const VotingViewModel::PairwiseDiversity* pair_stats =
      view_model.compute_pairwise_diversity(card.context.budget);
  const std::vector<std::uint32_t>& members = view_model.get_active_members().members;
  if (pair_stats == nullptr) return card.draw_placeholder(describe_missing_votes(view_model));
  std::vector<LocalizedText> names;
  while (names.size() < PairwiseMeasures().size()) names.push_back(get_diversity_label(names.size()));
  const std::size_t measure_index = card.context.view.options.diversity_measure;
  const SelectProps menu =
      make_select_props(card.id + ".measure", "column.measure"_t, names, measure_index, true);
  if (const auto selected_index =
          draw_select(card.ui, card.allocate_toolbar_rect(menu.measure_width(card.ui)), menu))
    card.context.set_card_option(&CardOptions::diversity_measure, *selected_index);

  const auto get_measure = [&](std::size_t row, std::size_t column) {
    return pair_stats->get_measures(members[row], members[column])[measure_index];
  };
  double max_magnitude = 1e-9;
  for (std::size_t row = 0; row < members.size(); ++row) {
    for (std::size_t column = 0; column < row; ++column)
      max_magnitude = std::fmax(max_magnitude, std::abs(get_measure(row, column)));
  }
  const auto format_member_label = [&](std::size_t index) {
    return LocalizedText("#" + std::to_string(members[index] + 1));
  };
  const auto format_cell = [&](std::size_t row, std::size_t column) {
    return row == column
               ? LocalizedText()
               : TableCell::from_number(get_measure(row, column), format_fixed(get_measure(row, column), 2))
                     .text;
  };
  const auto get_cell_color = [&](std::size_t row, std::size_t column) {
    const double value = get_measure(row, column);
    return row == column || is_missing(value) ? kSubtleFillColor
                                              : make_tint(value < 0 ? get_class_color(1) : kAccentColor,
                                                          0.06 + 0.94 * std::abs(value) / max_magnitude);
  };
  const Heatmap matrix{members.size(),      members.size(),      get_cell_color,
                       format_member_label, format_member_label, format_cell};
  card.subject = names[measure_index];
  Figure figure = card.make_figure();
  const Rect area = add_heatmap(figure, card.body, matrix);
  card.register_table_export([&] {
    std::vector<TableColumn> columns{{names[measure_index]}};
    while (columns.size() <= members.size()) columns.push_back({format_member_label(columns.size() - 1)});
    return TableModel{columns, members.size(), [&](std::size_t row, std::size_t column) {
                        return column == 0 ? TableCell{format_member_label(row)}
                                           : TableCell::from_metric(get_measure(row, column - 1));
                      }};
  });
  card.draw(figure, card.body);
  if (!Ui::is_hovered(area)) return;
  const auto [row, column] = find_hovered_cell(area, matrix);
  if (row != column)
    card.ui.set_tooltip("diversity.pair"_t(view_model.format_member_name(members[row]),
                                           view_model.format_member_name(members[column]),
                                           names[measure_index], format_cell(row, column)));
}

void draw_kappa_error_diagram(Card& card, VotingViewModel& view_model) {
  constexpr std::size_t kKappaIndex = 4;
  const VotingViewModel::PairwiseDiversity* pair_stats =
      view_model.compute_pairwise_diversity(card.context.budget);
  const std::vector<std::uint32_t>& members = view_model.get_active_members().members;
  if (pair_stats == nullptr || members.size() < 2) return card.draw_placeholder("diversity.needs_two"_t);
  Figure figure = card.make_figure();
  const std::size_t stride = figure.compute_draw_stride(members.size() * (members.size() - 1) / 2);
  std::vector<double> kappas, errors;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> member_numbers;
  for (std::size_t a = 1; a < members.size(); ++a) {
    for (std::size_t b = a * 7 % stride; b < a; b += stride) {
      kappas.push_back(pair_stats->get_measures(members[a], members[b])[kKappaIndex]);
      errors.push_back((pair_stats->prediction_bits[members[a]].get_error() +
                        pair_stats->prediction_bits[members[b]].get_error()) /
                       2);
      member_numbers.emplace_back(members[b] + 1, members[a] + 1);
    }
  }
  Axis y_axis = Axis::from_values(errors, "diversity.pair_error"_t, 0.12);
  y_axis.tick_format = Axis::TickFormat::Percent;
  const PlotArea area = add_axes(figure, card.body.inset(4, 0),
                                 Axis::from_values(kappas, "diversity.kappa_axis"_t, 0.1), y_axis, true);
  for (std::uint32_t index = 0; index < kappas.size(); ++index) {
    if (is_missing(kappas[index])) continue;
    const Point center = area.to_pixel(kappas[index], errors[index]);
    figure.add_shape(MarkerShape{center, kappas.size() > 100 ? 2.2F : 4.5F, 0,
                                 kAccentColor.with_opacity(kappas.size() > 100 ? 0.35F : 0.75F)});
    const Rect hit_rect = Rect::from_center(center, 12, 12);
    if (hit_rect.contains(Ui::get_pointer_position()))
      figure.hit_regions.push_back(
          {HitRegion::Kind::Cell, index, hit_rect,
           "diversity.point"_t(member_numbers[index].first, member_numbers[index].second,
                               format_fixed(kappas[index], 3), format_percent(errors[index]))});
  }
  card.draw(figure, card.body);
}

}  // namespace coppice
