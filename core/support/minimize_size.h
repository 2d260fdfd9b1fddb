// COPPICE_MINIMIZE_SIZE compiles one function as -Oz does. It marks code that runs once per file or column in
// a directory that is otherwise compiled for speed.
#pragma once

#ifdef __clang__
#define COPPICE_MINIMIZE_SIZE [[clang::minsize]]
#else
#define COPPICE_MINIMIZE_SIZE
#endif
