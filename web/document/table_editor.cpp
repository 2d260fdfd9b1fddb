#include "document/table_editor.h"

#include "data/table_edit.h"
#include "experiment/default_columns.h"
#include "support/strings.h"

namespace coppice {

using Kind = TableEdit::Kind;

const Table& TableEditor::get_table(TableRole role) const {
  return role == TableRole::Main ? *main_ : *document_->tables.at(get_file_name(document_->data, role));
}

void TableEditor::replace_table(TableRole role, Table table) {
  DataSpec& data = document_->data;
  std::string& name = get_file_name(data, role);
  if (name.empty()) {
    name = make_unique_name(document_->tables, copy_name_);
    data.builtin_id.clear();
    data.size = DataSpec().size;
    data.noise = DataSpec().noise;
  }
  document_->tables[name] = std::make_shared<Table>(std::move(table));
  if (role == TableRole::Main) main_ = document_->tables[name];
}

Status TableEditor::edit_table(TableRole role, std::span<const TableEdit> edits) {
  Table table = get_table(role);
  for (const TableEdit& edit : edits) COPPICE_TRY(apply_edit(table, edit));
  replace_table(role, std::move(table));
  return {};
}

Status TableEditor::edit_column(std::size_t column, TableEdit edit) {
  const std::string name = main_->columns[column].name;
  // Edit a copy of every table before replacing any, so that a failure changes nothing.
  std::vector<std::pair<TableRole, Table>> copies;
  for (const TableRole role : get_used_roles()) {
    const std::optional<std::size_t> index = get_table(role).find_column(name);
    if (!index) continue;
    edit.column = *index;
    COPPICE_TRY(apply_edit(copies.emplace_back(role, get_table(role)).second, edit));
  }
  for (auto& [role, table] : copies) replace_table(role, std::move(table));
  return {};
}

std::vector<TableRole> TableEditor::get_used_roles() const {
  std::vector roles{TableRole::Main};
  for (const TableRole role : {TableRole::Test, TableRole::Validation}) {
    if (!get_file_name(document_->data, role).empty()) roles.push_back(role);
  }
  return roles;
}

LocalizedText TableEditor::set_cell(TableRole role, std::size_t row, std::size_t column,
                                    const std::string& text) {
  const Column& previous = get_table(role).columns[column];
  const bool was_numeric = !previous.is_categorical() && previous.count_missing() < previous.values.size();
  const bool was_text = previous.is_categorical() && !is_missing(previous.values[row]) &&
                        !parse_user_number(previous.format_cell(row));
  std::ignore = edit_table(role, {{{Kind::SetCell, row, column, text}}});
  if (const std::string name = get_table(role).columns[column].name;
      was_text && convert_to_numeric_if_possible(name))
    return "edit.now_numbers"_t(name);
  const Column edited = get_table(role).columns[column];
  if (edited.name == get_target_name()) update_class_order();
  match_column_types(role);
  return was_numeric && edited.is_categorical() ? "edit.now_categories"_t(edited.name, text)
                                                : LocalizedText();
}

Status TableEditor::add_row(TableRole role, const std::vector<std::string>& cells) {
  std::vector<TableEdit> edits{{Kind::AddRow}};
  for (std::size_t column = 0; column < cells.size(); ++column)
    edits.push_back({Kind::SetCell, get_table(role).row_count, column, cells[column]});
  COPPICE_TRY(edit_table(role, edits));
  update_class_order();
  return {};
}

bool TableEditor::convert_to_numeric_if_possible(const std::string& name) {
  const std::optional<std::size_t> index = main_->find_column(name);
  if (!index || main_->columns[*index].categories.empty() || !edit_column(*index, {Kind::ToNumeric}))
    return false;
  if (name == get_target_name()) document_->reset_target_options();
  return true;
}

Status TableEditor::paste_cells(TableRole role, std::size_t first_row, std::size_t first_column,
                                const std::vector<std::vector<std::string>>& rows) {
  const Table& table = get_table(role);
  std::vector<TableEdit> edits;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (first_column + rows[row].size() > table.columns.size())
      return make_failure("edit.paste_too_wide"_t(rows[row].size(), table.columns.size() - first_column));
    if (first_row + row >= table.row_count) edits.push_back({Kind::AddRow});
    for (std::size_t column = 0; column < rows[row].size(); ++column)
      edits.push_back({Kind::SetCell, first_row + row, first_column + column, rows[row][column]});
  }
  COPPICE_TRY(edit_table(role, edits));
  match_column_types(role);
  update_class_order();
  return {};
}

void TableEditor::match_column_types(TableRole role) {
  for (std::size_t index = 0; index < main_->columns.size(); ++index) {
    const auto is_categorical = [&](TableRole other) {
      const std::optional<std::size_t> match = get_table(other).find_column(main_->columns[index].name);
      return match ? std::optional(get_table(other).columns[*match].is_categorical()) : std::nullopt;
    };
    if (is_categorical(role) != true) continue;
    if (main_->columns[index].name == get_target_name()) document_->data.task.reset();
    if (std::ranges::contains(get_used_roles(), false, is_categorical))
      std::ignore = edit_column(index, {Kind::ToCategorical});
  }
}

void TableEditor::update_class_order() {
  // A step may compute the classes from other values.
  if (!document_->data.steps.empty()) document_->data.classes.clear();
  if (const auto column = main_->find_column(get_target_name()))
    adapt_class_order(document_->data.classes, main_->columns[*column]);
}

void TableEditor::remove_row(TableRole role, std::size_t row) {
  std::ignore = edit_table(role, {{{Kind::RemoveRow, row}}});
  if (role != TableRole::Main) return;
  update_class_order();
  for (HoldOutSpec* holdout : {&document_->split.test, &document_->split.validation}) {
    std::erase(holdout->row_numbers, row + 1);
    for (std::uint32_t& number : holdout->row_numbers) number -= number > row ? 1 : 0;
    holdout->after_row -= holdout->after_row > row ? 1 : 0;
  }
}

Status TableEditor::add_column() {
  // If the target is the last column, insert before it so that it stays last.
  const std::size_t index = main_->columns.size() - (main_->columns.back().name == get_target_name() ? 1 : 0);
  COPPICE_TRY(edit_table(TableRole::Main, {{{.kind = Kind::AddColumn, .column = index}}}));
  const std::string name = main_->columns[index].name;
  for (const TableRole role : get_used_roles()) {
    if (!get_table(role).find_column(name))
      std::ignore = edit_table(role, {{{Kind::AddColumn, 0, get_table(role).columns.size(), name}}});
  }
  if (auto& features = document_->data.features) features->push_back(name);
  return {};
}

void TableEditor::remove_column(std::size_t column) {
  const std::string name = main_->columns[column].name;
  DataSpec& data = document_->data;
  const bool was_target = name == get_target_name();
  std::ignore = edit_column(column, {Kind::RemoveColumn});
  std::erase(data.categorical, name);
  if (data.features) std::erase(*data.features, name);
  if (was_target) document_->set_target(main_->columns.back().name);
}

Status TableEditor::rename_column(std::size_t column, const std::string& name) {
  const auto is_name_taken = [&](TableRole role) { return get_table(role).find_column(name).has_value(); };
  if (std::ranges::any_of(get_used_roles(), is_name_taken)) return make_failure("edit.bad_name"_t);
  const std::string old_name = main_->columns[column].name;
  COPPICE_TRY(edit_column(column, {.kind = Kind::RenameColumn, .text = name}));
  TableChoices choices = document_->get_table_choices();
  choices.rename_columns({{old_name, name}});
  document_->set_table_choices(choices);
  return {};
}

Status TableEditor::set_type(std::size_t column, ColumnType type) {
  const Column& current = main_->columns[column];
  const std::string name = current.name;
  const bool is_categorical = current.is_categorical();
  if (type == ColumnType::Numeric && is_categorical) COPPICE_TRY(edit_column(column, {Kind::ToNumeric}));
  if (name == get_target_name()) document_->reset_target_options();
  std::erase(document_->data.categorical, name);
  if (type == ColumnType::Categorical && !is_categorical) document_->data.categorical.push_back(name);
  return {};
}

void TableEditor::set_target(const std::string& name) {
  const std::optional<std::size_t> previous = main_->find_column(get_target_name());
  if (previous && main_->columns[*previous].name == name) return;
  document_->set_target(name);
  DataSpec& data = document_->data;
  if (!data.features) return;
  // Without a feature list, the previous target and the columns that revealed it become features, and those
  // that reveal the new target do not. Keep that true with one.
  const std::vector<std::string> names = main_->list_column_names();
  if (previous) {
    if (main_->columns[*previous].is_default_feature()) set_feature_enabled(*previous, true);
    const std::vector<DerivedColumn> derived_columns = list_derived_columns(data.steps);
    for (const std::string& leaking_name : list_leaking_columns(data.steps, names, names[*previous])) {
      const std::optional<std::size_t> index = main_->find_column(leaking_name);
      if (index && leaking_name != name &&
          !std::ranges::contains(derived_columns, std::optional(leaking_name), &DerivedColumn::source))
        set_feature_enabled(*index, true);
    }
  }
  for (const std::string& leaking_name : list_leaking_columns(data.steps, names, name)) {
    if (data.features) std::erase(*data.features, leaking_name);
  }
}

void TableEditor::set_feature_enabled(std::size_t column, bool is_enabled) {
  std::vector<std::string> features = list_features(document_->data, *main_, get_target_name());
  // Feature order breaks ties, so preserve it. A re-enabled column is inserted before the first feature
  // that follows it in the table.
  std::erase(features, main_->columns[column].name);
  const auto next = std::ranges::find(
      features, true, [&](const std::string& name) { return main_->find_column(name) > column; });
  if (is_enabled) features.insert(next, main_->columns[column].name);
  document_->data.features = features;
}

std::string add_name_suffix(const std::string& base_name, int number) {
  return base_name + " (" + std::to_string(number) + ")";
}

std::string make_unique_name(const TableMap& tables, const std::string& base_name) {
  std::string name = base_name;
  for (int number = 2; tables.contains(name); ++number) name = add_name_suffix(base_name, number);
  return name;
}

Table make_empty_table(std::size_t empty_row_count, const std::string& target) {
  const std::vector missing_values(empty_row_count, kMissing);
  return {{{.name = "x1", .values = missing_values},
           {.name = "x2", .values = missing_values},
           {.name = target, .values = missing_values}},
          empty_row_count};
}

Result<std::vector<std::uint32_t>> parse_row_list(const std::string& text, std::size_t max_row_number) {
  std::set<std::uint32_t> numbers;
  for (const std::string& token : split_string(text, {",", "，", "、", ";", " "})) {
    const std::vector<std::string> bounds = split_string(token, {"-", "–", "~"});
    const double first = bounds.empty() ? 0 : parse_user_number(bounds.front()).value_or(0);
    const double last = bounds.empty() ? 0 : parse_user_number(bounds.back()).value_or(0);
    const NumberRange allowed{1, static_cast<double>(max_row_number), true};
    if (bounds.size() > 2 || !allowed.contains(first) || !allowed.contains(last) || last < first)
      return make_failure("edit.bad_rows"_t(token, max_row_number));
    for (auto number = static_cast<std::uint32_t>(first); number <= last; ++number) numbers.insert(number);
  }
  return std::vector(numbers.begin(), numbers.end());
}

std::string format_row_list(std::span<const std::uint32_t> numbers) {
  std::string text;
  for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
    while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
    if (last == first + 1) last = first;
    text += (first > 0 ? ", " : "") + std::to_string(numbers[first]) +
            (last > first ? "-" + std::to_string(numbers[last]) : "");
  }
  return text;
}

}  // namespace coppice
