// The only pseudorandom generator (SplitMix64). The distributions of <random> differ between standard
// libraries, and an experiment must be bit-reproducible on every platform: any change here changes users'
// results.
#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <span>
#include <utility>

namespace coppice {

using Seed = std::uint64_t;

class Random {
 public:
  explicit Random(Seed seed) : state_(seed) {}

  // An independent seed that depends only on `seed` and `index`.
  static Seed derive_seed(Seed seed, std::uint64_t index) {
    return mix_bits(mix_bits(seed + kGoldenGamma) + index * kGoldenGamma);
  }

  std::uint64_t next_uint64() { return mix_bits(state_ += kGoldenGamma); }

  // In [0, 1).
  double next_uniform() { return static_cast<double>(next_uint64() >> 11) * 0x1p-53; }

  // In [0, bound).
  std::uint32_t next_int(std::uint32_t bound) { return static_cast<std::uint32_t>(next_uniform() * bound); }

  double next_normal() {
    const double radius = std::sqrt(-2 * std::log(1 - next_uniform()));
    return radius * std::cos(2 * std::numbers::pi * next_uniform());
  }

  template <class Item>
  void shuffle(std::span<Item> items) {
    for (auto remaining = static_cast<std::uint32_t>(items.size()); remaining > 1; --remaining) {
      std::swap(items[remaining - 1], items[next_int(remaining)]);
    }
  }

 private:
  static constexpr std::uint64_t kGoldenGamma = 0x9e3779b97f4a7c15;

  static std::uint64_t mix_bits(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  std::uint64_t state_;
};

// The uses of an experiment's seed. Each value is the index of an RNG stream, so reordering them changes
// results.
enum class SeedUse : std::uint8_t { Generator, Split, LabelNoise, Model, Permutation, Evaluation };

inline Seed derive_seed(Seed seed, SeedUse use) {
  return Random::derive_seed(seed, static_cast<std::uint64_t>(use));
}

}  // namespace coppice
