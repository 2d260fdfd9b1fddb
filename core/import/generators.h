// Seeded synthetic datasets. Classes are assigned in a fixed cycle, so every prefix has the same balance, and
// a smaller table is a prefix of a larger one with the same seed.
#pragma once

#include "import/builtin_datasets.h"

namespace coppice {

Table generate_moons(const GeneratorParams& params);
Table generate_circles(const GeneratorParams& params);
Table generate_xor(const GeneratorParams& params);
Table generate_spiral(const GeneratorParams& params);
Table generate_blobs(const GeneratorParams& params);
// Every twentieth row is of the rare class.
Table generate_imbalanced(const GeneratorParams& params);
// Example 10.2 of The Elements of Statistical Learning. It has no noise, and its classes follow its features.
Table generate_hastie(const GeneratorParams& params);
Table generate_sine(const GeneratorParams& params);

}  // namespace coppice
