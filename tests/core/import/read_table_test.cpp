#include "core/import/table_helpers.h"

namespace coppice {

TEST_CASE("default missing markers are parsed as missing values") {
  const Table table = read_csv("x,y\n?,None\n#DIV/0!,?\nNaN,b\n,#N/A\n2,b");
  CHECK(!table.columns[0].is_categorical());
  CHECK(join_cells(table.columns[0]) == "||||2");
  CHECK(join_cells(table.columns[1]) == "None||b||b");
  CHECK(has_notice(read_csv("x,note\n1,\n2,"), "“note” has no values"));
}

TEST_CASE("NA in a categorical column is missing only if it also occurs in a numeric column") {
  CHECK(join_cells(read_csv("x,region\n1,NA\n,EU").columns[1]) == "NA|EU");
  CHECK(join_cells(read_csv("x,region\n1,NA\nNA,EU\n2,EU").columns[1]) == "|EU|EU");
}

TEST_CASE("custom missing markers replace the defaults") {
  const RawTable raw_table = parse_simple_csv("x,z,y\n-999.0,?,NA\n-,1,-\n,2,None\n4,3,?");
  const Table table = require_table(read_table(raw_table, {.missing_markers = {{"-999", "-", "None"}}}));
  CHECK(!table.columns[0].is_categorical());
  CHECK(join_cells(table.columns[0]) == "|||4");
  CHECK(join_cells(table.columns[1]) == "?|1|2|3");
  CHECK(has_notice(table, "line 2 holds “?”"));
  CHECK(join_cells(table.columns[2]) == "NA|||?");
  CHECK(table.import_info.missing_markers == std::vector<std::string>{"-999", "-", "None"});
  CHECK(join_cells(require_table(read_holdout_table(parse_simple_csv("x\n-\n5"), table)).columns[0]) == "|5");
}

TEST_CASE("decimal_comma selects the decimal mark of an ambiguous column") {
  const Table table = require_table(read_table(parse_simple_csv("a,b\n1.234,0.5"), {.decimal_comma = true}));
  CHECK(join_cells(table.columns[0]) == "1234");
  CHECK(join_cells(table.columns[1]) == "0.5");
  CHECK(table.import_info.decimal_comma);
}

TEST_CASE("categories are sorted with numbers first, by value") {
  const std::vector<std::string> expected = {"2", "10", "B", "a", "是"};
  CHECK(read_csv("x,y\n1,是\n2,10\n3,a\n4,2\n5,B").columns[1].categories == expected);
}

TEST_CASE("decimal commas, digit grouping and full-width digits are parsed") {
  const Table table = read_semicolon_csv("a;b;c;d\n1,5;1.234,5;1 234;−２\n-0,25;12;12 345,5;３");
  CHECK(join_cells(table.columns[0]) == "1.5|-0.25");
  CHECK(join_cells(table.columns[1]) == "1234.5|12");
  CHECK(join_cells(table.columns[2]) == "1234|12345.5");
  CHECK(join_cells(table.columns[3]) == "-2|3");
  CHECK(has_notice(table, "on line 2, “1,5” is read as 1.5"));
  CHECK(join_cells(read_semicolon_csv("a;b\n1,234,567.5;x\n12;y").columns[0]) == "1234567.5|12");
  CHECK(read_semicolon_csv("a;b\n1,23,4;x\n1.2.3;y").columns[0].is_categorical());
}

TEST_CASE("1,234 is resolved by the other columns, then by the separator, and always adds a notice") {
  const std::pair<Table, const char*> cases[] = {
      {read_semicolon_csv("a;b\n1,234;0.5"), "1234"}, {read_semicolon_csv("a;b\n1,234;0,5", "\t"), "1.234"},
      {read_semicolon_csv("a;b\n1,234;5"), "1.234"},  {read_semicolon_csv("a;b\n1,234;5", ","), "1234"},
      {read_semicolon_csv("a;b\n1.234;0,5"), "1234"},
  };
  for (const auto& [table, expected] : cases) {
    CHECK(join_cells(table.columns[0]) == expected);
    CHECK(has_notice(table, "decimals or thousands"));
  }
  CHECK(join_cells(read_semicolon_csv("a;b\n1.234;5").columns[0]) == "1.234");
}

TEST_CASE("a data-quality warning names the cell and its line") {
  CHECK(has_notice(read_csv("x,y\n1,a\n2,a\nabout 3,b"), "line 4 holds “about 3”"));
  CHECK(has_notice(read_semicolon_csv("x;y\n1.5;a\n2.5;a\n3,5;b"), "line 4 holds “3,5”"));
  CHECK(has_notice(read_csv("x,y\n1 kg,1\n2.5 kg,2"), "“1 kg” on line 2"));
  CHECK(has_notice(read_csv("x,y\n1,yes\n2,no\n3,Yes."), "“Yes.” on line 4 and “yes”"));
}

TEST_CASE("identifier columns are detected from their headings and values") {
  const auto is_identifier = [](const std::string& name, int row_count, const auto& make_cell) {
    std::string csv = name + ",y\n";
    for (int row = 1; row <= row_count; ++row) csv += make_cell(row) + ",0\n";
    return read_csv(csv).columns[0].is_identifier;
  };
  const auto make_counter_cell = [](int row) { return std::to_string(row); };
  const auto make_text_cell = [](int row) { return std::string(row, 'k'); };
  for (const char* name : {"", "id", "ID", "编号", "PassengerId", "user_id", "No."})
    CHECK(is_identifier(name, 8, make_counter_cell));
  for (const char* name : {"x", "year", "LIPID", "valid"}) CHECK(!is_identifier(name, 8, make_counter_cell));
  CHECK(!is_identifier("shop_id", 8, [](int row) { return std::to_string(row % 3); }));
  CHECK(!is_identifier("NO", 8, [](int row) { return std::to_string(row * row); }));
  CHECK(is_identifier("day", 14, [](int row) { return "D" + std::to_string(row); }));
  CHECK(is_identifier("word", 20, make_text_cell));
  CHECK(!is_identifier("word", 8, make_text_cell));
  CHECK(!is_identifier("mass", 30, [](int row) { return row == 9 ? "oops" : std::to_string(row); }));
  CHECK(!read_csv("14,1,a\n52,1,b\n7,1,a\n3,1,a\n9,1,b").columns[0].is_identifier);
}

TEST_CASE("accountants' negative numbers and Excel's months are numeric, and short labels are not") {
  const Table table = read_csv("a,b,c,d\n(15.5),15.5-,Jan-25,(1)\n3,2.5,Mar-25,(2)\n");
  CHECK(table.columns[0].values == std::vector{-15.5, 3.0});
  CHECK(table.columns[1].values == std::vector{-15.5, 2.5});
  CHECK(table.columns[2].format_cell(1) == "2025-03-01");
  CHECK(table.columns[3].is_categorical());
}

}  // namespace coppice
