// libFuzzer's entry point. CMake defines FUZZ_TARGET for each fuzzer's executable.
#ifdef FUZZ_TARGET

#include <cstdint>

#include "fuzz/fuzz_targets.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  coppice::FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
  return 0;
}

#endif
