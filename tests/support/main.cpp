#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include "support/asset_files.h"

int main(int argument_count, char** arguments) {
  coppice::provide_asset_files();
  return doctest::Context(argument_count, arguments).run();
}
