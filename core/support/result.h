// Errors are returned as values, because WebAssembly exceptions have crashed Safari.
#pragma once

#include <expected>

#include "support/localized_text.h"

namespace coppice {

template <class Value>
using Result = std::expected<Value, LocalizedText>;
using Status = Result<void>;

inline std::unexpected<LocalizedText> make_failure(LocalizedText error) {
  return std::unexpected(std::move(error));
}

}  // namespace coppice

// Returns the error of a failed Result or Status from the enclosing function.
#define COPPICE_TRY(result)                                                                            \
  do {                                                                                                 \
    if (const auto& tried_result = (result); !tried_result) return make_failure(tried_result.error()); \
  } while (false)
