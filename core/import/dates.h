// Parses dates and clock times. std::chrono supplies the calendar; libc++ has no std::chrono::parse.
#pragma once

#include "data/import_options.h"

namespace coppice {

struct ParsedDate {
  double days = 0;          // since 1970-01-01, in UTC if the cell has an offset
  bool uses_order = false;  // whether the cell has neither a leading four-digit year nor a month name
};

std::optional<ParsedDate> parse_date(std::string_view cell, DateOrder order);

// Parses all of `text` as h:mm or h:mm:ss, with any number of hours. Returns seconds.
std::optional<double> parse_clock_time(std::string_view text);

}  // namespace coppice
