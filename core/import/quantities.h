// Parses numbers that are written as a percentage, an amount of money or a duration.
#pragma once

#include "import/cell_parsing.h"

namespace coppice {

struct Quantity {
  double value = 0;
  std::string format;  // see data/value_format.h
};

// Also accepts a plain number, whose format is empty.
std::optional<Quantity> parse_quantity(std::string_view cell, DecimalMark mark);

// Whether `cell` is a date, or a quantity other than a plain number.
bool is_formatted_value(std::string_view cell);

}  // namespace coppice
