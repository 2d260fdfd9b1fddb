#include "data/value_format.h"

#include <doctest/doctest.h>

#include "data/table_edit.h"
#include "experiment/tree_format.h"

namespace coppice {

TEST_CASE("a formatted value is shown in its own form and parses back") {
  struct Example {
    std::string format;
    double value;
    std::string text;
  };
  for (const Example& example : {Example{"date", 20159, "2025-03-12"},
                                 {"date", -1, "1969-12-31"},
                                 {"datetime", -0.25, "1969-12-31 18:00"},
                                 {"h:mm:ss", 1.5, "36:00:00"},
                                 {"h:mm", -0.25, "-6:00"},
                                 {"#%", 0.068, "6.8%"},
                                 {"$#", -1240.5, "-$1,240.50"},
                                 {"# €", 999, "999 €"}}) {
    CHECK(format_value(example.format, example.value) == example.text);
    CHECK(parse_user_value(example.format, example.text) == example.value);
  }
}

TEST_CASE("a threshold between two dates is shown as the last day on its left") {
  CHECK(format_feature_value({.format = "date"}, 20159.5) == "2025-03-12");
}

TEST_CASE("a typed cell is read in its column's form") {
  CHECK(parse_user_value("#%", "55") == 0.55);
  CHECK(!parse_user_value("date", "55"));
  CHECK(parse_user_value("date", "01/02/2025", DateOrder::DayFirst) == 20120);
  Column blank{.values = {kMissing, kMissing}};
  set_cell(blank, 0, "2025-03-01");
  CHECK((blank.format == "date" && blank.values[0] == 20148));
}

TEST_CASE("a date column keeps its dates through edits and type changes") {
  Column column{.name = "day", .values = {20159, 20160}, .format = "date"};
  set_cell(column, 0, "2025年3月1日");
  CHECK(column.values[0] == 20148);
  set_cell(column, 1, "01/02/2025");  // ambiguous
  CHECK(column.categories == std::vector<std::string>{"01/02/2025", "2025-03-01"});
  set_cell(column, 1, "2025-03-01 12:00");
  const Column restored = to_numeric(column).value();
  CHECK(restored.format == "datetime");
  CHECK(restored.values == std::vector{20148.0, 20148.5});
}

}  // namespace coppice
