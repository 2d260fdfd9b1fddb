#include "features/data/data_screen.h"

#include "features/data/column_summary.h"
#include "features/data/preparation_format.h"
#include "import/builtin_datasets.h"
#include "support/text_lists.h"

namespace coppice {
namespace {

bool is_column_used(const Schema& schema, const Column& column) {
  return column.name == schema.target || std::ranges::contains(schema.features, column.name, &Feature::name);
}

}  // namespace

Status DataScreen::refresh() {
  if (context_.data.is_valid()) context_.slice.refresh(*context_.data.prepared, context_.document, nullptr);
  return {};
}

const Histogram* DataScreen::compute_histogram(std::size_t feature_index) const {
  const auto count_rows = [&](const Deadline&) {
    return histograms_.try_emplace(feature_index, *context_.data.prepared, feature_index).second;
  };
  return histograms_.contains(feature_index) || context_.budget.run_low_priority_task(count_rows)
             ? &histograms_.at(feature_index)
             : nullptr;
}

void DataScreen::write_target_distribution(CardWriter& writer) const {
  if (!context_.data.is_valid()) return writer.add_placeholder("data.no_plot"_t);
  const Dataset& data = *context_.data.prepared;
  if (data.schema.is_regression())
    return writer.add_figure(data.schema.target, CardWriter::kChartSize,
                             [&](Figure& figure, const Rect& rect) {
                               add_histogram(figure, rect, Histogram(data, std::nullopt));
                             });
  if (!class_balance_) class_balance_ = make_class_balance_table(data);
  writer.add_table(*class_balance_);
}

ScreenContent DataScreen::make_content() {
  const Document& document = context_.document;
  if (document.active_assignment.is_hidden(Area::Data))
    return {.card_grid = make_placeholder_grid("brief.is_hidden"_t), .write_summary = [](CardWriter& writer) {
              writer.add_heading(2, "screen.data"_t);
              writer.add_paragraph("brief.is_hidden"_t);
            }};

  std::vector<Tab> table_tabs{{"main", "data.table"_t}};
  if (!document.data.test_file.empty()) table_tabs.push_back({"test", "data.test_file"_t});
  if (!document.data.validation_file.empty()) table_tabs.push_back({"validation", "data.validation_file"_t});
  // A student with their own rows must see those first.
  if (!document.data.steps.empty())
    table_tabs.insert(
        document.data.steps[0].kind == PreparationStep::Kind::Sample ? table_tabs.begin() : table_tabs.end(),
        {"prepared", "prepare.result"_t});
  const Tab steps_tab{"steps", document.data.steps.empty()
                                   ? "prepare.title"_t
                                   : "prepare.title_counted"_t(document.data.steps.size())};
  const Tab columns_tab{"columns", "data.columns"_t, [this](CardWriter& writer) { write_columns(writer); }};
  const LoadedData& data = context_.data;
  const bool is_regression = data.is_valid() && data.prepared->schema.is_regression();
  const std::vector<Tab> plot_tabs{{"scatter", "data.scatter"_t},
                                   {"histograms", "data.histograms"_t},
                                   {"target", is_regression ? "data.role_target"_t : "data.classes"_t,
                                    [this](CardWriter& writer) { write_target_distribution(writer); }},
                                   {"paint", "data.paint"_t}};
  const std::size_t notice_count = (data.is_valid() ? data.prepared->notices : data.table->notices).size();
  const Tab notes_tab{"notes", notice_count > 0 ? "data.notes_counted"_t(notice_count) : "data.notes"_t};
  const bool has_source = data.table->import_info.source.file != 0;
  return {.card_grid = {{0.58F,
                         {{"tables", 0.56F, table_tabs},
                          {.id = "plane", .width = 0.44F, .tabs = plot_tabs, .is_tall = true}}},
                        {0.42F,
                         {{"columns", 0.66F, {columns_tab, steps_tab}},
                          {.id = "reading",
                           .width = 0.34F,
                           .tabs = {notes_tab, {"reading", "data.reading"_t}},
                           .default_tab_id = has_source ? "reading" : ""}}}},
          .write_summary = [this](CardWriter& writer) { write_summary(writer); }};
}

void DataScreen::write_summary(CardWriter& writer) const {
  const Document& document = context_.document;
  const Dataset& data = *context_.data.prepared;
  writer.add_heading(2, "text.pair"_t("screen.data"_t, format_table_title(document.data)));
  if (const BuiltinDataset* dataset = find_builtin_dataset(document.data.builtin_id))
    writer.add_paragraph(join_sentences({dataset->description, dataset->credit}));
  writer.add_paragraph("export.data"_t(data.schema.target, data.schema.features.size(), data.train.size(),
                                       data.validation.size(), data.test.size(), document.seed));
  if (!document.data.validation_file.empty())
    writer.add_paragraph("text.pair"_t("data.validation_file"_t, document.data.validation_file));
  if (!document.data.test_file.empty())
    writer.add_paragraph("text.pair"_t("data.test_file"_t, document.data.test_file));
  std::size_t step_number = 0;
  for (const PreparationStep& step : document.data.steps)
    writer.add_paragraph(
        "prepare.numbered"_t(++step_number, describe_preparation_step(step, *context_.data.table)));
  std::vector<LocalizedText> unused_names;
  for (const Column& column : context_.data.prepared_table->columns) {
    if (!is_column_used(data.schema, column)) unused_names.emplace_back(column.name);
  }
  if (!unused_names.empty())
    writer.add_paragraph("export.unused_columns"_t(LocalizedText::join(unused_names, "text.list"_t)));
  if (document.data.label_noise > 0)
    writer.add_paragraph("text.pair"_t("data.label_noise"_t, format_percent(document.data.label_noise)));
  for (const LocalizedText& notice : data.notices) writer.add_paragraph(notice);
}

void DataScreen::write_columns(CardWriter& writer) const {
  std::vector<std::vector<TableCell>> rows;
  for (const Column& column : context_.data.prepared_table->columns) {
    if (!is_column_used(context_.get_schema(), column)) continue;
    const ColumnSummary summary(column);
    rows.push_back({{column.name}, TableCell::from_count(summary.missing_count), {summary.description}});
  }
  writer.add_table(TableModel::from_rows(
      {{"inspect.column"_t, Align::Left}, {"inspect.missing"_t}, {"inspect.values"_t, Align::Left}},
      std::move(rows)));
}

}  // namespace coppice
