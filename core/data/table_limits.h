// Size limits for tables.
#pragma once

#include <cstddef>

namespace coppice {

inline constexpr std::size_t kMaxFileBytes = std::size_t{50} << 20;
inline constexpr std::size_t kMaxRows = 200'000;
inline constexpr std::size_t kMaxColumns = 2'000;

}  // namespace coppice
