#include "support/terminal.h"

#include <doctest/doctest.h>

namespace coppice {

TEST_CASE("align_columns accounts for double-width characters") {
  CHECK(compute_display_width("é好a") == 4);
  CHECK(align_columns({{"色泽", "1"}, {"a\n", ""}, {"b", "3"}}) == "色泽  1\na\\n\nb     3\n");
}

TEST_CASE("control characters are escaped") {
  CHECK(escape_control_characters("\x1b[31m红\t\u009b") == "\\u001b[31m红\\t\\u009b");
}

}  // namespace coppice
