// The output of `coppice inspect`.
#pragma once

#include <optional>

#include "data/table.h"
#include "support/json_writer.h"

namespace coppice {

struct Inspection {
  const Table& table;
  const std::optional<Table>& test;
  bool full = false;  // include every cell value
};

void write_inspection_json(const Inspection& inspection, const Sink& sink);
void write_inspection_text(const Inspection& inspection, const Sink& sink);

}  // namespace coppice
