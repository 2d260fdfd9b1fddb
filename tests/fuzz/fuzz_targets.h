// Each fuzz target accepts arbitrary bytes and aborts if an invariant fails. fuzz_NAME() is defined in
// NAME_fuzzer.cpp, and its seeds are in the directory NAME.
#pragma once

#include <cstdlib>
#include <string_view>

namespace coppice {

void fuzz_experiment(std::string_view bytes);
void fuzz_lesson(std::string_view bytes);
void fuzz_submission(std::string_view bytes);
void fuzz_project(std::string_view bytes);
void fuzz_table(std::string_view bytes);

inline void require(bool condition) {
  if (!condition) std::abort();
}

}  // namespace coppice
