cmake_minimum_required(VERSION 4.4)
project(coppice LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(TOOLS ${PROJECT_SOURCE_DIR}/.tools)
option(COPPICE_LINT "Configure for clang-tidy" OFF)
option(COPPICE_FUZZ "Build for libFuzzer" OFF)
option(COPPICE_DEV "Optimize for a short rebuild" OFF)
set(SOURCES_PER_UNIT 100 CACHE STRING "How many sources are compiled together")

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Coppice needs GCC 16 or later; ./dev installs it.")
endif()

# Emscripten must not see the tool prefix's whole include directory, so link in only what we use.
set(LIBRARY_HEADERS ${PROJECT_BINARY_DIR}/libraries)
file(MAKE_DIRECTORY ${LIBRARY_HEADERS})
foreach(library doctest fast_float fmt nlohmann)
  file(CREATE_LINK ${TOOLS}/env/include/${library} ${LIBRARY_HEADERS}/${library} SYMBOLIC)
endforeach()
include_directories(SYSTEM ${LIBRARY_HEADERS})

# No fused multiply-add, so that native and WebAssembly builds round alike.
add_compile_options(-fno-exceptions -ffp-contract=off)
add_compile_definitions(FMT_HEADER_ONLY FMT_OPTIMIZE_SIZE=2 JSON_NO_IO)
if(EMSCRIPTEN)
  # Type information would name every lambda in the download.
  add_compile_options(-msimd128 -fno-rtti -fno-threadsafe-statics -fno-c++-static-destructors)
  # The libraries' assertions name their files, and a site should not contain the build path.
  add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
  add_compile_definitions(EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
  add_link_options(-Wno-version-check -fno-rtti -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB)
  # The same system libraries serve every preset, whatever its optimization level.
  add_link_options(-sASSERTIONS=0)
  if(COPPICE_LINT)
    # clang-tidy runs without em++, so it needs the flags that em++ would add.
    set(sysroot $ENV{EM_CACHE}/sysroot)
    add_compile_options(--target=wasm32-unknown-emscripten --sysroot=${sysroot} -isystem${sysroot}/include/compat)
  endif()
else()
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -g1 -D_GLIBCXX_ASSERTIONS)
  # A call for each memory check compiles much faster than the inlined check.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=asan-instrumentation-with-call-threshold=0>)
  add_link_options(${sanitizers})
  set(CMAKE_LINKER_TYPE LLD)
  if(COPPICE_FUZZ)
    # Instrumented loops cannot be vectorized as their hints ask.
    add_compile_options(-fsanitize=fuzzer-no-link -O1 -Wno-pass-failed)
  endif()
endif()

# Adds every source under DIRECTORIES to TARGET. Each layer sees only its own headers and those of
# the layers that it links, which keeps dependencies one-directional.
# Parsing headers is most of the build, so a directory's sources are compiled as unity units.
function(coppice_sources target)
  cmake_parse_arguments(ARG "" "" "DIRECTORIES;OPTIMIZE" ${ARGN})
  if(COPPICE_DEV)
    list(TRANSFORM ARG_OPTIMIZE REPLACE "^-O[sz]$" -O0)
    list(TRANSFORM ARG_OPTIMIZE REPLACE "^-O2$" -O1)
  endif()
  foreach(directory ${ARG_DIRECTORIES})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${directory}/*.cpp)
    target_sources(${target} PRIVATE ${sources})
    set(count 0)
    foreach(source ${sources})
      math(EXPR unit "${count} / ${SOURCES_PER_UNIT}")
      math(EXPR count "${count} + 1")
      string(MAKE_C_IDENTIFIER ${directory}_${unit} group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Werror -Wno-missing-field-initializers
    --embed-dir=${PROJECT_SOURCE_DIR}/assets
    "$<$<CXX_COMPILER_ID:Clang>:-Wshadow;-Wno-c23-extensions>"
    # GCC's plain -Wshadow objects to a parameter named like a member. Loop hints are for WebAssembly.
    "$<$<CXX_COMPILER_ID:GNU>:-Wshadow=local;-Wno-unknown-pragmas>"
    "$<$<BOOL:${EMSCRIPTEN}>:${ARG_OPTIMIZE}>")
  if(NOT COPPICE_LINT)
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <cmath> <expected> <functional>
      <map> <memory> <numeric> <optional> <span> <string> <unordered_map> <variant> <vector>)
  endif()
endfunction()

# Only the code that touches every row is compiled for speed; the rest is compiled for a small download.
# memset() becomes a call out of WebAssembly, which costs more than the short loops that it would replace.
# Engines unroll loops themselves, so unrolling them here would only lengthen the download.
add_library(core_learning OBJECT)
coppice_sources(core_learning DIRECTORIES core/tree core/learners core/ensemble core/evaluation
  OPTIMIZE -O2 -fno-builtin-memset -fno-unroll-loops)
target_include_directories(core_learning PUBLIC core)
add_library(core_tables OBJECT)
coppice_sources(core_tables DIRECTORIES core/data core/import OPTIMIZE -Os)
target_include_directories(core_tables PUBLIC core)
add_library(core STATIC)
coppice_sources(core DIRECTORIES core/support core/experiment core/export OPTIMIZE -Oz)
target_link_libraries(core PUBLIC core_learning core_tables)

# The page's state and figures need neither ImGui nor a browser, so the unit tests cover them too.
add_library(app STATIC)
coppice_sources(app DIRECTORIES web/figures web/document web/runtime web/features web/grading web/app web/report
  OPTIMIZE -Oz)
target_include_directories(app PUBLIC web)
target_link_libraries(app PUBLIC core)

add_executable(unit_tests)
# The fuzzers' seeds are files, and they are worth most under the sanitizers.
if(NOT EMSCRIPTEN OR COPPICE_LINT)
  set(native_tests tests/fuzz)
  target_compile_definitions(unit_tests PRIVATE FUZZ_DIRECTORY="${PROJECT_SOURCE_DIR}/tests/fuzz")
endif()
coppice_sources(unit_tests DIRECTORIES tests/support tests/core tests/web ${native_tests} OPTIMIZE -O0)
# doctest emits its implementation only if this source is the first to include it.
set_source_files_properties(tests/support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(unit_tests PRIVATE tests)
# Under Clang 22, doctest would name cases by their lines, which repeat within a unit.
target_compile_definitions(unit_tests PRIVATE DOCTEST_COUNTER=__COUNTER__
  DOCTEST_CONFIG_NO_EXCEPTIONS_BUT_WITH_ALL_ASSERTS DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
target_link_libraries(unit_tests PRIVATE app)

# One target per tests/fuzz/*_fuzzer.cpp, excluded from the default build.
if(COPPICE_FUZZ)
  file(GLOB fuzzers CONFIGURE_DEPENDS tests/fuzz/*_fuzzer.cpp)
  foreach(source ${fuzzers})
    cmake_path(GET source STEM fuzzer)
    string(REGEX REPLACE "(.*)_fuzzer" "fuzz_\\1" function ${fuzzer})
    add_executable(${fuzzer} EXCLUDE_FROM_ALL ${source} tests/fuzz/entry_point.cpp)
    target_compile_definitions(${fuzzer} PRIVATE FUZZ_TARGET=${function})
    target_include_directories(${fuzzer} PRIVATE tests)
    target_link_libraries(${fuzzer} PRIVATE app)
    target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()

if(EMSCRIPTEN)
  set_target_properties(unit_tests PROPERTIES SUFFIX .cjs)
  target_link_options(unit_tests PRIVATE -O0 -sENVIRONMENT=node -sEXIT_RUNTIME)

  set(IMGUI ${TOOLS}/imgui)
  add_library(imgui STATIC ${IMGUI}/imgui.cpp ${IMGUI}/imgui_draw.cpp ${IMGUI}/imgui_tables.cpp
    ${IMGUI}/imgui_widgets.cpp ${IMGUI}/backends/imgui_impl_opengl3.cpp)
  target_include_directories(imgui SYSTEM PUBLIC ${IMGUI} ${IMGUI}/backends)
  target_compile_definitions(imgui PUBLIC
    IMGUI_USER_CONFIG="${PROJECT_SOURCE_DIR}/web/platform/imgui_config.h")
  target_compile_options(imgui PRIVATE -Oz)
  set_source_files_properties(${IMGUI}/imgui_draw.cpp PROPERTIES COMPILE_OPTIONS -Os)

  # One module serves the page, its workers and the command line.
  add_library(page OBJECT)
  coppice_sources(page DIRECTORIES web/bindings web/platform web/widgets web/views OPTIMIZE -Oz)
  target_link_libraries(page PUBLIC app imgui embind)
  target_link_options(page INTERFACE --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker
    -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sINCOMING_MODULE_JS_API=instantiateWasm -sMIN_WEBGL_VERSION=2
    -sMAX_WEBGL_VERSION=2)
  # A failed allocation then aborts with "OOM", which tells it from other traps.
  target_link_options(page INTERFACE -sABORTING_MALLOC)
  # See web/platform/unused_imgui.cpp.
  target_link_options(page INTERFACE
    LINKER:--wrap=_ZN5ImGui36ErrorRecoveryTryToRecoverWindowStateEPK23ImGuiErrorRecoveryState
    LINKER:--wrap=_Z38ImFontAtlasGetFontLoaderForStbTruetypev LINKER:--wrap=glGetIntegerv)
  set(CMAKE_EXECUTABLE_SUFFIX .js)
  add_executable(coppice)
  target_link_libraries(coppice PRIVATE page)
  if(NOT COPPICE_DEV)
    target_link_options(coppice PRIVATE -O3 -sEMBIND_AOT --emit-tsd coppice.d.ts --emit-symbol-map)
    # Clang has inlined what is worth it. Binaryen's inlining renumbers locals, which compresses worse.
    set(passes --one-caller-inline-max-function-size=0 --flexible-inline-max-function-size=0
      --skip-pass=duplicate-function-elimination)
    list(JOIN passes , passes)
    target_link_options(coppice PRIVATE -sBINARYEN_EXTRA_PASSES=${passes})

    # Only its list of functions is used; see shell/build/split-module.ts.
    add_executable(first_screen)
    coppice_sources(first_screen DIRECTORIES web/first_screen OPTIMIZE -Oz)
    target_link_libraries(first_screen PRIVATE page)
    target_link_options(first_screen PRIVATE -O0 --emit-symbol-map)
    add_dependencies(coppice first_screen)
  endif()
endif()
