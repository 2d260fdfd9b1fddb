// A SIMD vector of two doubles. Arithmetic is lane-wise and rounds as scalar arithmetic does.
#pragma once

#include <cmath>
#include <cstdint>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

namespace coppice {

// 8-byte aligned, because WebAssembly's allocator guarantees no more.
using F64x2 [[gnu::vector_size(16), gnu::aligned(8), gnu::may_alias]] = double;
// The result of a lane-wise comparison: all bits are set in each lane where it is true.
using F64x2Mask = decltype(F64x2{} < F64x2{});

inline F64x2 splat(double value) { return F64x2{value, value}; }

inline F64x2 simd_min(F64x2 a, F64x2 b) { return b < a ? b : a; }
inline F64x2 simd_max(F64x2 a, F64x2 b) { return a < b ? b : a; }
inline F64x2 simd_abs(F64x2 lanes) {
#ifdef __wasm_simd128__
  return F64x2(wasm_f64x2_abs(v128_t(lanes)));
#else
  return F64x2{std::abs(lanes[0]), std::abs(lanes[1])};
#endif
}
// Returns {a[0] + a[1], b[0] + b[1]}.
inline F64x2 horizontal_add(F64x2 a, F64x2 b) { return F64x2{a[0], b[0]} + F64x2{a[1], b[1]}; }
// Zeroes the lanes in which `mask` is false.
inline F64x2 apply_mask(F64x2Mask mask, F64x2 lanes) { return F64x2(F64x2Mask(lanes) & mask); }

inline bool all_true(F64x2Mask mask) {
#ifdef __wasm_simd128__
  return wasm_i64x2_bitmask(v128_t(mask)) == 3;
#else
  return (mask[0] & mask[1]) != 0;
#endif
}

// Accesses address[0] and address[1] as one vector.
inline F64x2& as_f64x2(double* address) { return *reinterpret_cast<F64x2*>(address); }
inline F64x2 as_f64x2(const double* address) { return *reinterpret_cast<const F64x2*>(address); }

}  // namespace coppice
