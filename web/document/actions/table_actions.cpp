#include "document/actions/table_actions.h"

#include "data/value_format.h"
#include "support/numbers.h"

namespace coppice {
namespace {

std::string make_copy_name(const ActionContext& context) {
  return "data.copy_name"_t(format_table_title(context.document.data)).translate(context.language);
}

TableEditor make_editor(const ActionContext& context) {
  AdoptTranslatedNames().apply(context);
  return {context.document, context.get_data().table, make_copy_name(context)};
}

// Whether the first row is all text, while the second has a number.
bool starts_with_header(const std::vector<std::vector<std::string>>& rows) {
  const auto is_value = [](const std::string& cell) {
    return parse_user_number(cell) || !detect_value_format(cell).empty();
  };
  return rows.size() > 1 && std::ranges::none_of(rows[0], is_value) && std::ranges::any_of(rows[1], is_value);
}

}  // namespace

void AdoptTranslatedNames::apply(const ActionContext& context) const {
  const Glossary glossary = get_table_glossary(context.document.data);
  if (glossary.names.empty() || context.language == Language::English) return;
  const auto translate_names = [&](std::vector<std::string> names) {
    for (std::string& name : names) name = glossary.translate(name, context.language);
    return names;
  };
  Table table = *context.get_data().table;
  std::map<std::string, std::string> new_names;
  for (Column& column : table.columns) {
    column = rename_categories(column, translate_names(column.categories));
    column.name = new_names[column.name] = glossary.translate(column.name, context.language);
  }
  TableChoices choices = context.document.get_table_choices();
  choices.rename_columns(new_names);
  choices.data.classes = translate_names(choices.data.classes);
  choices.data.builtin_id.clear();
  choices.data.file = make_unique_name(context.document.tables, make_copy_name(context));
  context.document.tables[choices.data.file] = std::make_shared<Table>(std::move(table));
  context.document.set_table_choices(choices);
}

void SetCell::apply(const ActionContext& context) const {
  const LocalizedText notice = make_editor(context).set_cell(role, row, column, text);
  if (!notice.empty()) context.workspace.message = {notice};
}

void PasteCells::apply(const ActionContext& context) const {
  std::vector<std::vector<std::string>> rows{{""}};
  for (const char character : text) {
    if (character == '\n') rows.emplace_back();
    character == '\n' || character == '\t' ? void(rows.back().emplace_back())
                                           : rows.back().back().push_back(character);
  }
  TableEditor editor = make_editor(context);
  const Table& table = *context.get_data().table;
  const bool is_blank =
      role == TableRole::Main && std::ranges::all_of(table.columns, [&](const Column& other) {
        return other.count_missing() == table.row_count;
      });
  if (is_blank && row == 0 && starts_with_header(rows)) {
    for (std::size_t index = 0; index < rows[0].size(); ++index) {
      if (column + index >= context.get_data().table->columns.size()) break;
      std::ignore = editor.rename_column(column + index, rows[0][index]);
    }
    rows.erase(rows.begin());
  }
  context.report_status(editor.paste_cells(role, row, column, rows));
}

void AddRow::apply(const ActionContext& context) const {
  context.report_status(make_editor(context).add_row(role, cells));
}

void RemoveRow::apply(const ActionContext& context) const { make_editor(context).remove_row(role, row); }

void AddColumn::apply(const ActionContext& context) const {
  context.report_status(make_editor(context).add_column());
}

void RemoveColumn::apply(const ActionContext& context) const { make_editor(context).remove_column(column); }

void RenameColumn::apply(const ActionContext& context) const {
  context.report_status(make_editor(context).rename_column(column, name));
}

void SetColumnType::apply(const ActionContext& context) const {
  context.report_status(make_editor(context).set_type(column, type));
}

void SetFeatureEnabled::apply(const ActionContext& context) const {
  TableEditor(context.document, context.get_data().prepared_table, "")
      .set_feature_enabled(column, is_enabled);
}

}  // namespace coppice
