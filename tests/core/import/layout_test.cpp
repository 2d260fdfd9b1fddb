#include "import/layout.h"

#include "core/import/table_helpers.h"

namespace coppice {

TEST_CASE("a header is detected by text in numeric columns or by headings that do not recur") {
  CHECK(read_csv("x,y\n1,a\n2,b").notices.empty());
  CHECK(join_column_names(read_csv("sky,play\nsun,no\nrain,no")) == "sky|play");
  CHECK(join_column_names(read_csv("1,a\n2,b")) == "V1|V2");
  CHECK(read_csv("sun,no\nrain,no").row_count == 2);
  CHECK(read_csv("?,1,a\n2,3,b").row_count == 2);
  CHECK(join_column_names(read_csv(",sky,play\n0,sun,no\n1,rain,no")) == "V1|sky|play");
  CHECK(read_csv("1,2,3").row_count == 1);
  CHECK(has_notice(read_csv("x,2020\n1,5\n2,6"), "although it holds numbers"));
}

TEST_CASE("has_header overrides header detection") {
  CHECK(join_column_names(
            require_table(read_table(parse_simple_csv("0,1\n5,6\n7,8"), {.has_header = true}))) == "0|1");
  CHECK(require_table(read_table(parse_simple_csv("sun,yes\nrain,no"), {.has_header = false})).row_count ==
        2);
}

TEST_CASE("non-data rows are skipped with a notice") {
  const std::pair<const char*, const char*> cases[] = {
      {"Harvest\n\nx,z,y\n1,5,a\n2,6,b", "header is on line 3"},
      {"Harvest,,\n,,\nx,z,y\n1,5,a\n2,6,b", "header is on line 3"},
      {"Author,Ann\nYear,2024\nx,z,y\n1,5,a\n2,6,b", "2 lines above"},
      {"|a, comment, here, too\nx,z,y\n1,5,a\n2,6,b", "as a comment"},
      {"x,z,y\ncm,kg,\n1,5,a\n2,6,b", "Line 2 has only text"},
      {"x,z,y\n1,5,a\nx,z,y\n2,6,b", "header was skipped, on line 3"},
      {"x,z,y\n1,5,a\n,,\n2,6,b\n\n", "1 empty row was skipped, on line 3"},
      {"x,z,y\n1,5,a\n2,6,b\nTotal,11,", "Line 4 starts with “Total”"},
      {"```csv\nx,z,y\n1,5,a\n2,6,b\n```", "2 lines of Markdown"},
      {"x,,z,y,\n1,,5,a,\n2,,6,b,", "2 columns with no name"},
  };
  for (const auto& test_case : cases) {
    INFO(std::string(test_case.first));
    const Table table = read_csv(test_case.first);
    CHECK(join_column_names(table) == "x|z|y");
    CHECK(join_cells(table.columns[0]) == "1|2");
    CHECK(has_notice(table, test_case.second));
  }
}

TEST_CASE("with a space separator, a title may have more words than the table has columns") {
  CHECK(join_column_names(read_semicolon_csv("Harvest;of;the;year\nx;y\n1;a\n2;b", " ")) == "x|y");
  CHECK(join_column_names(read_semicolon_csv("#;x;y\n1;5\n2;6", " ")) == "x|y");
  CHECK(join_column_names(read_semicolon_csv("#;x;y\n1;5;a\n2;6;b", " ")) == "#|x|y");
}

TEST_CASE("a first row with empty cells is not a title") {
  CHECK(read_csv("1,,\n2,3,a\n4,5,b").row_count == 3);
  CHECK(join_column_names(read_csv("a,,c\nsun,hot,no\nrain,mild,yes")) == "a|V2|c");
  CHECK(join_column_names(read_csv("Days\nsky,play\nsun,no\nrain,no")) == "sky|play");
}

TEST_CASE("a header that is one field short implies a column of row names") {
  const Table table = read_csv("x,y\np,1,a\nq,2,b");
  CHECK(join_column_names(table) == "V1|x|y");
  CHECK(table.columns[0].is_identifier);
  CHECK(join_cells(table.columns[1]) == "1|2");
  CHECK(join_column_names(read_csv("x,y\n1,a,\n2,b,")) == "x|y");
  CHECK(get_csv_error("x,y\np,1,a\np,2,b").contains("line 1 has 2 fields, but the rows below it have 3"));
}

TEST_CASE("duplicate column names are made unique") {
  CHECK(join_column_names(read_csv("a,a,,a (2),V3\n1,2,3,4,5")) == "a|a (3)|V3 (2)|a (2)|V3");
}

TEST_CASE("a row with the wrong field count is rejected with its line number") {
  CHECK(get_csv_error("x,y\n1,a\n\n1,250,b\n3,c").contains("Line 4 has 3 fields, but the table has 2"));
  CHECK(get_csv_error("x,y\n1,a\n1,250,\n3,c").contains("Line 3 has 3 fields"));
  CHECK(get_csv_error("x,y,\n1,a,\n1,250,b,\n3,c,").contains("Line 3 has 4 fields"));
  CHECK(get_csv_error("x,z,y\n1,2,a\n1,b\n3,4,c").contains("Line 3 has 2 fields, but the table has 3"));
}

TEST_CASE("a file without data rows is rejected with a specific error") {
  CHECK(get_csv_error("").contains("empty"));
  CHECK(get_csv_error("x,y\n").contains("no rows below the header"));
}

TEST_CASE("the limits on rows and columns are exact") {
  std::string max_rows_csv = "x\n";
  for (std::size_t row = 0; row < kMaxRows; ++row) max_rows_csv += "1\n";
  CHECK(read_csv(max_rows_csv).row_count == kMaxRows);
  CHECK(get_csv_error(max_rows_csv + "1\n").contains("more than 200000 rows"));

  std::string max_columns_csv = "1";
  for (std::size_t column = 1; column < kMaxColumns; ++column) max_columns_csv += ",1";
  CHECK(read_csv(max_columns_csv).columns.size() == kMaxColumns);
  CHECK(get_csv_error(max_columns_csv + ",1").contains("2001 columns"));
}

}  // namespace coppice
