// SIMD vectors with one lane for each of four features. An array of them stores a sample's four values
// together.
#pragma once

#include <array>
#include <cstdint>

#include "support/simd.h"

namespace coppice {

inline constexpr std::uint32_t kLaneCount = 4;

using I32x4 [[gnu::vector_size(16), gnu::aligned(4), gnu::may_alias]] = std::int32_t;

inline I32x4& as_i32x4(std::int32_t* address) { return *reinterpret_cast<I32x4*>(address); }
inline I32x4 as_i32x4(const std::int32_t* address) { return *reinterpret_cast<const I32x4*>(address); }

inline I32x4 simd_min(I32x4 a, I32x4 b) { return b < a ? b : a; }
inline I32x4 simd_max(I32x4 a, I32x4 b) { return a < b ? b : a; }

// Four doubles, since a WebAssembly vector holds only two.
struct F64x4 {
  F64x2 low{}, high{};

  static F64x4 splat(double value) { return {coppice::splat(value), coppice::splat(value)}; }
  static F64x4 from_integers(I32x4 lanes) {
    const auto convert = [](I32x4 pair) {
#ifdef __wasm_simd128__
      return F64x2(wasm_f64x2_convert_low_i32x4(v128_t(pair)));
#else
      return F64x2{static_cast<double>(pair[0]), static_cast<double>(pair[1])};
#endif
    };
    return {convert(lanes), convert(__builtin_shufflevector(lanes, lanes, 2, 3, 2, 3))};
  }
  static F64x4 load(const double* address) { return {as_f64x2(address), as_f64x2(address + 2)}; }
  void store(double* address) const {
    as_f64x2(address) = low;
    as_f64x2(address + 2) = high;
  }
  [[nodiscard]] std::array<double, kLaneCount> to_array() const { return {low[0], low[1], high[0], high[1]}; }

  friend F64x4 operator+(F64x4 a, F64x4 b) { return {a.low + b.low, a.high + b.high}; }
  friend F64x4 operator-(F64x4 a, F64x4 b) { return {a.low - b.low, a.high - b.high}; }
  friend F64x4 operator*(F64x4 a, F64x4 b) { return {a.low * b.low, a.high * b.high}; }
  friend F64x4 operator/(F64x4 a, F64x4 b) { return {a.low / b.low, a.high / b.high}; }
  friend F64x4 simd_min(F64x4 a, F64x4 b) { return {simd_min(a.low, b.low), simd_min(a.high, b.high)}; }
  friend F64x4 simd_max(F64x4 a, F64x4 b) { return {simd_max(a.low, b.low), simd_max(a.high, b.high)}; }
};

// The result of comparing two F64x4.
struct F64x4Mask {
  F64x2Mask low, high;

  static F64x4Mask from_narrow(I32x4 mask) {
    return {F64x2Mask(__builtin_shufflevector(mask, mask, 0, 0, 1, 1)),
            F64x2Mask(__builtin_shufflevector(mask, mask, 2, 2, 3, 3))};
  }
  [[nodiscard]] I32x4 to_narrow() const {
    return __builtin_shufflevector(I32x4(low), I32x4(high), 0, 2, 4, 6);
  }
};

inline F64x4Mask operator<=(F64x4 a, F64x4 b) { return {a.low <= b.low, a.high <= b.high}; }
inline F64x4 set_nan(F64x4Mask mask, F64x4 lanes) {
  return {F64x2(F64x2Mask(lanes.low) | mask.low), F64x2(F64x2Mask(lanes.high) | mask.high)};
}
inline F64x4 apply_mask(F64x4Mask mask, F64x4 lanes) {
  return {apply_mask(mask.low, lanes.low), apply_mask(mask.high, lanes.high)};
}

}  // namespace coppice
