#include "import/arff.h"

#include "core/import/table_helpers.h"
#include "data/table_limits.h"
#include "support/numbers.h"
#include "support/random.h"

namespace coppice {
namespace {

Result<Table> read_arff(const std::string& text, const ImportOptions& options = {}) {
  return parse_arff(text).and_then([&](const RawTable& raw_table) { return read_table(raw_table, options); });
}

// `rows` starts on line 5 of the file.
Result<Table> read_arff_rows(const std::string& rows, const ImportOptions& options = {}) {
  return read_arff("@relation r\n@attribute x real\n@attribute y {b,a,NA,'?'}\n@data\n" + rows, options);
}

std::string quote_arff_value(std::string_view text) {
  std::string escaped = "'";
  for (const char byte : text) escaped += (byte == '\'' || byte == '\\' ? "\\" : "") + std::string(1, byte);
  return escaped + "'";
}

}  // namespace

TEST_CASE("ARFF declared types override type inference") {
  const Table table = require_table(
      read_arff("@RELATION my data\n@attribute 1 {1 2}\n@attribute s string\n@attribute d date 'dd/MM/yyyy'\n"
                "@attribute n integer [0,9]\n@data\n1,007,01/02/2020,3 % why\n2\t8\t03/04/2021\t?\n"));
  CHECK(join_column_names(table) == "1|s|d|n");
  CHECK(table.columns[0].categories == std::vector<std::string>{"1", "2"});
  CHECK(join_cells(table.columns[1]) == "007|8");
  CHECK(join_cells(table.columns[2]) == "2020-02-01|2021-04-03");
  CHECK(join_cells(table.columns[3]) == "3|");
  CHECK(table.import_info.format == FileFormat::Arff);
  CHECK(table.notices.empty());
}

TEST_CASE("in ARFF only an unquoted ? is a missing category, unless custom markers are set") {
  CHECK(join_cells(require_table(read_arff_rows("1,NA\n2,'?'\n3,?")).columns[1]) == "NA|?|");
  CHECK(
      join_cells(require_table(read_arff_rows("1,NA\n2,a\n3,?", {.missing_markers = {{"NA"}}})).columns[1]) ==
      "|a|");
}

TEST_CASE("omitted values in a sparse ARFF row default to zero or the first category") {
  const Table table = require_table(read_arff_rows("{}\n{1 a}\n{0 ?}\n4,a"));
  CHECK(join_cells(table.columns[0]) == "0|0||4");
  CHECK(join_cells(table.columns[1]) == "b|a|b|a");
}

TEST_CASE("an ARFF file can be a holdout table") {
  const Result<RawTable> raw_table = parse_arff("@attribute y {a}\n@attribute x {7}\n@data\na,7");
  const Table table = require_table(read_holdout_table(raw_table.value(), read_csv("x,y\n1,a\n2,b")));
  CHECK(join_column_names(table) == "x|y");
  CHECK(table.columns[0].values == std::vector<double>{7});
}

TEST_CASE("malformed ARFF is rejected with the line number") {
  const std::pair<Result<Table>, const char*> cases[] = {
      {read_arff_rows("1,a\n2,c"), "Line 6 holds “c”, which is not among"},
      {read_arff_rows("ten,a"), "Line 5 holds “ten”, but “x” is declared numeric"},
      {read_arff_rows("1,a,b"), "Line 5 has 3 values, but the file declares 2"},
      {read_arff_rows("1"), "Line 5 has 1 value,"},
      {read_arff_rows("1,,a"), "Line 5 is not valid ARFF from “,a”"},
      {read_arff_rows("1,'a"), "Line 5 opens a quote"},
      {read_arff_rows("1,a,{2}"), "Line 5 gives its row a weight"},
      {read_arff_rows("{0 1}, {2}"), "Line 5 gives its row a weight"},
      {read_arff_rows("{2 a}"), "Line 5 has the index “2”"},
      {read_arff_rows("{1 a, 0 1}"), "Line 5 has the index “0”"},
      {read_arff_rows("{0 1"), "Line 5 ends too early"},
      {read_arff_rows(""), "no rows"},
      {read_arff("@attribute bag relational"), "Line 1 declares the type “relational”"},
      {read_arff("@attribute x real\n1"), "Line 2 starts with “1”"},
      {read_arff("@data\n1"), "No @attribute"},
  };
  for (const auto& test_case : cases) {
    INFO(get_error_message(test_case.first));
    CHECK(get_error_message(test_case.first).contains(test_case.second));
  }
}

TEST_CASE("ARFF size limits also apply after sparse rows are expanded") {
  std::string rows;
  for (std::size_t row = 0; row < kMaxRows; ++row) rows += "{}\n";
  CHECK(require_table(read_arff_rows(rows)).row_count == kMaxRows);
  CHECK(get_error_message(read_arff_rows(rows + "{}")).contains("more than 200000 rows"));
  CHECK(get_error_message(read_arff("@attribute x {" + std::string(1000, 'k') + "}\n@data\n" + rows))
            .contains("50 MB"));

  std::string attributes;
  for (std::size_t column = 0; column < kMaxColumns; ++column) attributes += "@attribute x real\n";
  CHECK(require_table(read_arff(attributes + "@data\n{}")).columns.size() == kMaxColumns);
  CHECK(get_error_message(read_arff(attributes + "@attribute y real")).contains("Line 2001"));
}

TEST_CASE("random values round-trip through dense and sparse ARFF") {
  constexpr std::string_view kSpecialCharacters = "a1 ,'\"\\%{}?@";
  Random random(5);
  std::string text = "@attribute x numeric\n@attribute s string\n@data\n";
  std::vector<double> numbers;
  std::vector<std::string> strings;
  for (int row = 0; row < 300; ++row) {
    numbers.push_back(random.next_normal() * std::pow(10.0, random.next_normal() * 8));
    std::string& string_value = strings.emplace_back(1 + random.next_int(6), ' ');
    for (char& byte : string_value) byte = kSpecialCharacters[random.next_int(kSpecialCharacters.size())];
    const std::string number = format_round_trip(numbers.back());
    text += row % 2 == 0 ? number + "," + quote_arff_value(string_value) + "\n"
                         : "{0 " + number + ", 1 " + quote_arff_value(string_value) + "}\n";
  }
  const Table table = require_table(read_arff(text));
  REQUIRE(table.columns[0].values == numbers);
  for (std::size_t row = 0; row < strings.size(); ++row)
    CHECK(table.columns[1].format_cell(row) == strings[row]);
}

}  // namespace coppice
