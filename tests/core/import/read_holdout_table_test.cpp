#include "core/import/table_helpers.h"

namespace coppice {
namespace {

constexpr std::string_view kTrainCsv = "x,doors,y\n1,2,no\n2,more,yes\n3,more,no";

Result<Table> read_holdout_csv(std::string_view train_csv, std::string_view holdout_csv) {
  return read_holdout_table(parse_simple_csv(holdout_csv), read_csv(train_csv));
}

}  // namespace

TEST_CASE("a holdout table gets the training table's column order and types") {
  const Table table = require_table(read_holdout_csv(kTrainCsv, "y,note,doors,X\nyes,hi,4,7\nyes,ho,2,8"));
  CHECK(join_column_names(table) == "x|doors|y");
  CHECK(join_cells(table.columns[0]) == "7|8");
  CHECK(table.columns[1].categories == std::vector<std::string>{"2", "4"});
  CHECK(has_notice(table, "left out: “note”"));
  CHECK(has_notice(table, "“X” is taken"));
  CHECK(join_column_names(require_table(read_holdout_csv(kTrainCsv, "doors,x\n2,7"))) == "x|doors");
}

TEST_CASE("without a header, columns are matched by position") {
  CHECK(join_cells(require_table(read_holdout_csv(kTrainCsv, "7,2,no")).columns[2]) == "no");
  CHECK(join_column_names(require_table(read_holdout_csv(kTrainCsv, "7,2\n8,4"))) == "x|doors");
  CHECK(join_cells(require_table(read_holdout_csv(kTrainCsv, "7,,no\n8,,no")).columns[1]) == "|");
  CHECK(require_table(read_holdout_csv("sky,y\nsun,no\nrain,no", "sun,yes\nfog,no")).row_count == 2);
  CHECK(join_cells(require_table(read_holdout_csv("1,,a\n2,,b", "p,,r\n3,,b")).columns[1]) == "b");
}

TEST_CASE("holdout labels are matched to the training table's categories") {
  const Table table = require_table(read_holdout_csv(kTrainCsv, "7,2,no.\n8,2,maybe."));
  CHECK(join_cells(table.columns[2]) == "no|maybe.");
  CHECK(has_notice(table, "full stop"));
  CHECK(join_cells(require_table(read_holdout_csv("x,r\n1,NA\n2,EU", "x,r\nNA,NA\n1,EU")).columns[1]) ==
        "NA|EU");
  CHECK(join_cells(require_table(read_holdout_csv("x,r\nNA,NA\n2,EU", "x,r\n1,NA")).columns[1]).empty());
}

TEST_CASE("a holdout table that does not match the training table is rejected") {
  CHECK(get_error_message(read_holdout_csv(kTrainCsv, "x,y\n1,no\nten,no")).contains("line 3 holds “ten”"));
  CHECK(get_error_message(read_holdout_csv(kTrainCsv, "p,q\n1,2")).contains("None of its columns"));
  CHECK(get_error_message(read_holdout_csv(kTrainCsv, "1,2,no,4"))
            .contains("4 columns and the training file has 3"));
  CHECK(get_error_message(read_holdout_csv(kTrainCsv, "1\n2")).contains("1 column and"));
}

}  // namespace coppice
