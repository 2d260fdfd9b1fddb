#include "core/import/table_helpers.h"
#include "data/table_serialization.h"
#include "support/numbers.h"
#include "support/random.h"

namespace coppice {
namespace {

Result<Column> convert_categories_to_numeric(std::vector<std::string> categories,
                                             std::vector<double> values) {
  return to_numeric({.name = "x",
                     .type = ColumnType::Categorical,
                     .categories = std::move(categories),
                     .values = std::move(values)});
}

}  // namespace

TEST_CASE("a numeric column round-trips through to_categorical and to_numeric") {
  Random random(3);
  Column column{.name = "x", .is_identifier = true, .values = {1.234, 5e-324, 1.7976931348623157e308}};
  for (int row = 0; row < 500; ++row)
    column.values.push_back(random.next_normal() * std::pow(10.0, random.next_normal() * 20));
  const Column restored = to_numeric(to_categorical(column)).value();
  CHECK(restored.values == column.values);
  CHECK((restored.name == "x" && restored.is_identifier && !restored.is_categorical() &&
         restored.categories.empty()));
  CHECK(join_cells(convert_categories_to_numeric({"1.234"}, {0, kMissing}).value()) == "1.234|");
}

TEST_CASE("to_numeric parses categories by the same rules as file cells") {
  CHECK(join_cells(convert_categories_to_numeric({"1,5", "1,234", "NA"}, {0, 1, 2}).value()) == "1.5|1.234|");
  CHECK(join_cells(convert_categories_to_numeric({"2", "no longer used"}, {0}).value()) == "2");
  CHECK(convert_categories_to_numeric({"2", "few", "more"}, {0, 0, 2, 1})
            .error()
            .to_english()
            .contains("row 3 holds “more”"));
  CHECK(convert_categories_to_numeric({"2", "1,234"}, {0, 1})
            .error()
            .to_english()
            .contains("row 2, the comma of “1,234”"));
}

TEST_CASE("a table round-trips through serialization") {
  const Table table = read_semicolon_csv("Title\nid;x;y\n1;1,5;是\n2;NA;?\n3;2;b");
  const Table restored = require_table(deserialize_table(serialize_table(table)));
  CHECK(join_column_names(restored) == "id|x|y");
  CHECK((restored.row_count == 3 && restored.has_header && restored.columns[0].is_identifier));
  CHECK(join_cells(restored.columns[1]) == "1.5||2");
  CHECK(join_cells(restored.columns[2]) == "是||b");
  CHECK(restored.notices.front().translate(find_language("zh").value_or(Language::English)) ==
        table.notices.front().translate(find_language("zh").value_or(Language::English)));
  CHECK((restored.import_info.separator == ";" && restored.import_info.decimal_comma));
  CHECK(deserialize_import_info(serialize_table(table)).missing_markers ==
        std::vector<std::string>{"NA", "?"});
}

TEST_CASE("a serialized import failure keeps its error and sheet names") {
  const std::string bytes = serialize_table(read_table(parse_simple_csv("x,y")), {.sheets = {"a", "b"}});
  CHECK(get_error_message(deserialize_table(bytes)).contains("no rows below the header on line 1"));
  CHECK(deserialize_import_info(bytes).sheets == std::vector<std::string>{"a", "b"});
}

}  // namespace coppice
