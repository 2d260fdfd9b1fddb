# The tools that ./dev installs into .tools/env.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
  - nodejs=26
  - cmake=4.4
  - gxx=16
  - ninja=1.13
  # Emscripten holds Clang at 21, so ./dev installs the newer clang-tidy and clang-format apart.
  - compiler-rt=21
  - shellcheck=0.11
  - ruff=0.16
  - mypy=2.3
  - doctest=2.5
  - fast_float=8.1
  - fmt=12.2
  - nlohmann_json=3.12
