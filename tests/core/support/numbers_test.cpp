#include "support/numbers.h"

#include <doctest/doctest.h>

namespace coppice {

TEST_CASE("parse_user_number accepts full-width characters") {
  CHECK(parse_user_number("0。94") == 0.94);
  CHECK(parse_user_number("－１２．５") == -12.5);
  CHECK(parse_user_number("−3") == -3);
  CHECK_FALSE(parse_user_number("三"));
}

TEST_CASE("parse_number requires the entire string to be a finite number") {
  CHECK(parse_number("+1e+05") == 100000.0);
  CHECK(parse_number("-.5") == -0.5);
  for (const char* text : {"", "1,5", "12a", "inf", "nan", "1e999", " 1"}) CHECK(!parse_number(text));
}

TEST_CASE("number formatters round half away from zero to the requested precision") {
  CHECK(format_round_trip(1.0) == "1");
  CHECK(format_round_trip(0.30000000000000004) == "0.30000000000000004");
  CHECK(format_fixed(0.125, 2) == "0.13");
  CHECK(format_fixed(1.005, 2) == "1.01");
  CHECK(format_fixed(-0.0001, 3) == "0.000");
  CHECK(format_significant(123456.7) == "123457");
  CHECK(format_significant(0.38150001) == "0.3815");
  CHECK(format_significant(100) == "100");
  CHECK(format_metric(0.000042) == "0.000042");
  CHECK(format_percent(3.0 / 7) == "42.9%");
}

TEST_CASE("a typed ratio may be a fraction or a percentage") {
  for (const char* text : {"0.6", "3/5", "3 / 5", "60%", "６０％", "３／５"})
    CHECK(parse_user_ratio(text) == 0.6);
  for (const char* text : {"", "%", "1/0", "1/", "60%1", "1/2/3"}) CHECK(!parse_user_ratio(text));
}

}  // namespace coppice
