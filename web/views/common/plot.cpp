#include "views/common/plot.h"

#include "document/bundled_lessons.h"

#include "data/value_format.h"
#include "document/dataset_defaults.h"
#include "experiment/tree_format.h"
#include "features/common/common_charts.h"
#include "features/tree/tree_explanation.h"
#include "support/indices.h"
#include "widgets/scroll.h"

namespace coppice {
namespace {

// Says how the unplotted features are set, and lets the user change that.
void draw_slice_caption(Card& card, Rect row_rect) {
  const FeatureSlice& slice = *card.context.app.get_slice();
  const auto format_caption = [&](std::size_t max_count) {
    return describe_slice(card.context.get_schema(), slice, card.context.app.get_slice_anchor(), max_count);
  };
  SelectProps menu{card.id + ".slice",
                   "plot.other_features"_t,
                   {},
                   [] {
                     return std::vector<MenuOption>{{"plot.nearest_rows"_t, {}, "plot.nearest_rows.help"_t},
                                                    {"plot.slice"_t, {}, "plot.slice.help"_t}};
                   },
                   std::to_underlying(card.context.view.options.region_method),
                   true};
  for (std::size_t count = 4;
       count-- > 0 && (menu.value_text.empty() || menu.measure_width(card.ui) > row_rect.get_width());)
    menu.value_text = format_caption(count);
  row_rect = row_rect.take_left(std::min(menu.measure_width(card.ui), row_rect.get_width()));
  if (Ui::is_hovered(row_rect))
    card.ui.set_tooltip(slice.cell_rows.empty() ? format_caption(24) : "plot.nearest_rows.help"_t);
  card.ui.draw_with_lock(!slice.y_feature, [&] {
    if (const auto index = draw_select(card.ui, row_rect, menu))
      card.context.set_card_option(&CardOptions::region_method, static_cast<RegionMethod>(*index));
  });
}

void draw_feature_input(Card& card, Rect row_rect, std::size_t feature_index) {
  const std::vector<double>& row = card.context.view.selection.custom_row;
  const auto set_value = [&](double value) {
    SetCustomRow action{row};
    action.values[feature_index] = value;
    card.context.emit(action);
  };
  const Feature& feature = card.context.get_schema().features[feature_index];
  const std::string id = card.id + ".feature." + std::to_string(feature_index);
  card.ui.draw_label(row_rect.take_left(0.42F * row_rect.get_width(), 8), feature.name, kCaptionStyle);
  if (feature.categorical) {
    const auto make_options = [&] {
      std::vector<MenuOption> category_options;
      category_options.reserve(feature.categories.size() + 1);
      for (const std::string& category : feature.categories) category_options.push_back({category});
      category_options.push_back({"new_row.unknown"_t});
      return category_options;
    };
    const bool is_unknown = is_missing(row[feature_index]);
    const auto selected_index = draw_select(
        card.ui, row_rect,
        {id, feature.name,
         is_unknown ? "new_row.unknown"_t : format_feature_value(feature, row[feature_index]), make_options,
         is_unknown ? feature.categories.size() : static_cast<std::size_t>(row[feature_index])});
    if (selected_index) set_value(*selected_index < feature.categories.size() ? *selected_index : kMissing);
    return;
  }
  auto typed_text =
      draw_text_field(card.ui, row_rect,
                      {id, feature.name,
                       is_missing(row[feature_index]) ? "" : format_value(feature.format, row[feature_index]),
                       "new_row.unknown"_t});
  if (!typed_text) return;
  const std::optional<double> number = parse_user_value(feature.format, *typed_text);
  if (number || typed_text->empty() || typed_text == "?") {
    set_value(number.value_or(kMissing));
  } else {
    card.context.emit(ShowMessage{"new_row.not_a_number"_t(*typed_text, feature.name), true});
  }
}

// Returns the held-out rows to list, or DataSplit::Train for all rows.
DataSplit draw_row_filter(Card& card) {
  const Dataset& data = card.context.app.get_data();
  std::vector filters{RowFilter::All};
  if (!data.test.empty()) filters.push_back(RowFilter::Test);
  if (!data.validation.empty()) filters.push_back(RowFilter::Validation);
  const auto get_split = [](RowFilter filter) {
    return filter == RowFilter::Test  ? DataSplit::Test
           : filter == RowFilter::All ? DataSplit::Train
                                      : DataSplit::Validation;
  };
  RowFilter current = card.context.view.options.listed_rows;
  // Unlabeled test rows are there to be predicted, and an explanation starts with the first test row.
  const bool is_explaining = card.id == "explained.rows";
  if (!std::ranges::contains(filters, current))
    current =
        !data.test.empty() && (!data.test.has_targets() || is_explaining) ? RowFilter::Test : RowFilter::All;
  if (filters.size() == 1) return DataSplit::Train;
  std::vector<LocalizedText> labels{"rows.all"_t};
  for (const RowFilter filter : std::span(filters).subspan(1))
    labels.push_back(format_split_name(get_split(filter)));
  const SelectProps menu = make_select_props(card.id + ".part", "report.rows"_t, labels,
                                             std::ranges::find(filters, current) - filters.begin(), true);
  if (const auto index = draw_select(card.ui, card.allocate_toolbar_rect(menu.measure_width(card.ui)), menu))
    card.context.set_card_option(&CardOptions::listed_rows, filters[*index]);
  return get_split(current);
}

}  // namespace

void handle_row_interaction(Card& card, const FigureResponse& response) {
  if (response.hovered && response.hovered->kind == HitRegion::Kind::Row)
    card.ui.set_tooltip(describe_row(card.context.app.get_data(), response.hovered->id));
  if (response.clicked && response.clicked->kind == HitRegion::Kind::Row)
    card.context.emit(ToggleRow{response.clicked->id});
}

Rect draw_plot_footer(Card& card, bool has_caption) {
  const std::size_t feature_count = card.context.get_schema().features.size();
  const Document& document = card.context.document;
  const bool is_plain = is_simple_view(document) || is_presenting(document) || document.layout.is_embedded ||
                        card.id.starts_with("reason");
  const Rect axis_menus_rect = card.body.take_bottom(feature_count > (is_plain ? 2U : 1U) ? 22 : 0);
  if (has_caption && feature_count > (card.context.app.get_slice()->y_feature ? 2U : 1U))
    draw_slice_caption(card, card.body.take_bottom(20));
  return axis_menus_rect;
}

void draw_axis_menus(Card& card, Rect row_rect, const FeatureSlice& slice) {
  if (row_rect.get_height() == 0) return;
  const std::vector<Feature>& features = card.context.get_schema().features;
  PlotAxes axes{slice.x_feature, slice.y_feature};
  const auto draw_axis_select = [&](bool is_y_axis) {
    const auto make_options = [&] {
      std::vector<MenuOption> names;
      names.reserve(features.size() + 1);
      for (const Feature& feature : features) names.push_back({feature.name});
      if (is_y_axis) names.push_back({"plot.target_axis"_t(card.context.get_schema().target)});
      return names;
    };
    const SelectProps menu{
        card.id + (is_y_axis ? ".y" : ".x"),
        is_y_axis ? "plot.up"_t : "plot.across"_t,
        LocalizedText::join({is_y_axis ? "↑" : "→", (is_y_axis ? slice.y_axis : slice.x_axis).title}, " "),
        make_options,
        is_y_axis ? axes.y.value_or(features.size()) : axes.x,
        true};
    return draw_select(
        card.ui,
        row_rect.take_left(std::min(menu.measure_width(card.ui), row_rect.get_width() / (is_y_axis ? 1 : 2)),
                           2),
        menu);
  };
  const auto selected_x = draw_axis_select(false);
  const auto selected_y = draw_axis_select(true);
  if (!selected_x && !selected_y) return;
  // Selecting the other axis's feature swaps the two.
  if (selected_x) axes = {*selected_x, selected_x == axes.y ? std::optional(axes.x) : axes.y};
  if (selected_y && (selected_y != axes.x || axes.y))
    axes = {selected_y == axes.x ? axes.y.value_or(0) : axes.x,
            *selected_y < features.size() ? selected_y : std::nullopt};
  card.context.emit(SetAxes{axes});
}

std::optional<HitRegion> draw_plot(Card& card, const PlotOptions& plot) {
  const Rect axis_menus_rect = draw_plot_footer(card, plot.is_slice);
  Figure figure = card.make_figure();
  add_plot(figure, card.body, card.context.app.get_data(), *card.context.app.get_slice(), plot,
           card.context.view.selection);
  const FigureResponse response = card.draw(figure, card.body);
  handle_row_interaction(card, response);
  draw_axis_menus(card, axis_menus_rect, *card.context.app.get_slice());
  return response.clicked && response.clicked->kind != HitRegion::Kind::Row ? response.clicked : std::nullopt;
}

void draw_prediction_table(Card& card, std::optional<std::span<const RowId>> rows,
                           const PredictSplit& predict_split) {
  const Selection& selection = card.context.view.selection;
  const Dataset& data = card.context.app.get_data();
  std::vector<RowId> split_rows;
  if (const DataSplit data_split = rows ? DataSplit::Train : draw_row_filter(card);
      data_split != DataSplit::Train) {
    split_rows = make_index_range(get_split_rows(data, data_split).size());
    for (RowId& id : split_rows) id += get_first_row_id(data, data_split);
    rows = split_rows;
    card.subject = format_split_name(data_split);
  }
  // The card has room for one probability.
  const std::size_t class_count = data.schema.classes.size();
  const std::vector<std::uint32_t> probability_classes =
      card.is_exporting()
          ? make_index_range(class_count)
          : std::vector(
                class_count == 2 || (class_count > 2 && card.context.document.screen == Screen::Evaluate) ? 1
                                                                                                          : 0,
                data.schema.positive_class);
  TableModel table_model =
      make_row_table(data, rows, predict_split, probability_classes, card.is_exporting());
  table_model.selected_row = selection.row;
  if (rows && selection.row) {
    const auto match = std::ranges::find(*rows, *selection.row);
    table_model.selected_row =
        match != rows->end() ? std::optional<std::size_t>(match - rows->begin()) : std::nullopt;
  }
  if (const auto row = card.draw(table_model, card.body).row)
    card.context.emit(ToggleRow{rows ? (*rows)[*row] : static_cast<RowId>(*row)});
}

LocalizedText format_prediction_message(const Schema& schema, std::span<const double> outputs,
                                        double prediction) {
  const LocalizedText prediction_text = format_prediction(schema, prediction);
  return "new_row.prediction"_t(
      !schema.is_regression() && prediction >= 0
          ? "text.with_share"_t(prediction_text,
                                format_percent(outputs[static_cast<std::size_t>(prediction)]))
          : prediction_text);
}

void draw_new_row_form(
    Card& card, const std::function<std::vector<LocalizedText>(std::span<const double>)>& explain_row) {
  constexpr float kRowHeight = 34;
  const Selection& selection = card.context.view.selection;
  const Dataset& data = card.context.app.get_data();
  if (selection.custom_row.empty()) {
    const ButtonProps start_button{card.id + ".start", "new_row.start"_t, ButtonProps::Kind::Primary};
    card.draw_note(card.body, "new_row.about"_t);
    if (!draw_button(card.ui,
                     card.body.take_top(kControlHeight).take_left(start_button.measure_width(card.ui)),
                     start_button))
      return;
    const std::span<const double> selected_row_values = get_selected_values(data, selection);
    card.context.emit(SetCustomRow{
        selected_row_values.empty() ? compute_median_row(data)
                                    : std::vector(selected_row_values.begin(), selected_row_values.end())});
    return;
  }
  card.draw_calculation_step(card.body, {explain_row(selection.custom_row)});
  Rect footer_rect = card.body.take_bottom(24, 2);
  draw_scroll_area(card.ui, card.id, card.body, [&](Rect available_rect) {
    for (std::size_t feature_index = 0; feature_index < selection.custom_row.size(); ++feature_index) {
      const Rect row_rect = available_rect.take_top(kRowHeight - 4, 4);
      if (row_rect.inset(0, -kRowHeight).intersects(card.body))
        draw_feature_input(card, row_rect, feature_index);
    }
    return kRowHeight * selection.custom_row.size();
  });
  if (draw_button_at_right(card.ui, footer_rect,
                           {card.id + ".clear", "new_row.clear"_t, ButtonProps::Kind::Flat, Icon::Close}))
    card.context.emit(SetCustomRow{});
}

std::optional<SelectProps> make_analyzed_rows_select(const ViewContext& context, const std::string& id) {
  const std::vector<DataSplit> splits = list_scored_splits(context.app.get_data());
  if (splits.size() == 1) return std::nullopt;
  std::vector<LocalizedText> labels(splits.size());
  std::ranges::transform(splits, labels.begin(), format_split_name);
  const DataSplit current = context.view.options.get_analyzed_split(context.app.get_data());
  return make_select_props(id, "evaluate.rows"_t, labels,
                           std::ranges::find(splits, current) - splits.begin());
}

void select_analyzed_rows(const ViewContext& context, std::size_t option_index) {
  context.set_card_option(&CardOptions::analyzed_split,
                          list_scored_splits(context.app.get_data())[option_index]);
}

void draw_error_analysis(Card& card, const PredictSplit& predict_split) {
  const Dataset& data = card.context.app.get_data();
  if (std::optional<SelectProps> menu = make_analyzed_rows_select(card.context, card.id + ".part")) {
    menu->is_flat = true;
    if (const auto index =
            draw_select(card.ui, card.allocate_toolbar_rect(menu->measure_width(card.ui)), *menu))
      select_analyzed_rows(card.context, *index);
  }
  const DataSplit data_split = card.context.view.options.get_analyzed_split(data);
  card.subject = format_split_name(data_split);
  const DataMatrix& rows = get_split_rows(data, data_split);
  const std::span<const double> predictions = predict_split(data_split).predictions;
  if (predictions.size() != rows.size() || is_missing(predictions[0]))
    return card.draw_placeholder("page.no_members"_t);

  Figure figure = card.make_figure();
  if (data.schema.is_regression()) {
    add_residual_plot(figure, card.body, predictions, rows.targets, get_first_row_id(data, data_split),
                      card.context.view.selection.row);
  } else {
    const std::vector<std::string>& classes = data.schema.classes;
    const ConfusionMatrix confusion(classes.size(), predictions, rows.targets);
    card.draw_note(card.body, describe_counted_rows(data, data_split, confusion), kTickStyle);
    add_confusion_matrix(figure, card.body, classes, confusion.get_counts());
    card.register_table_export([&] { return make_confusion_table(classes, confusion.get_counts()); });
  }
  handle_row_interaction(card, card.draw(figure, card.body));
}

}  // namespace coppice
