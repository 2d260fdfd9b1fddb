// Runs each fuzz target on its seeds. It reads files, so only the native build includes it.
#include <doctest/doctest.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

#include "fuzz/fuzz_targets.h"

namespace coppice {
namespace {

void run_seeds(const char* target_name, void (*fuzz_target)(std::string_view)) {
  std::size_t seed_count = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator(std::filesystem::path(FUZZ_DIRECTORY) / target_name)) {
    const std::string path = entry.path().string();
    CAPTURE(path);
    std::ifstream file(path, std::ios::binary);
    const std::string bytes(std::istreambuf_iterator<char>(file), {});
    CHECK(!bytes.empty());
    fuzz_target(bytes);
    ++seed_count;
  }
  CHECK(seed_count > 0);
}

}  // namespace

TEST_CASE("the experiment fuzzer passes on its seeds") { run_seeds("experiment", fuzz_experiment); }
TEST_CASE("the lesson fuzzer passes on its seeds") { run_seeds("lesson", fuzz_lesson); }
TEST_CASE("the submission fuzzer passes on its seeds") { run_seeds("submission", fuzz_submission); }
TEST_CASE("the project fuzzer passes on its seeds") { run_seeds("project", fuzz_project); }
TEST_CASE("the table fuzzer passes on its seeds") { run_seeds("table", fuzz_table); }

}  // namespace coppice
