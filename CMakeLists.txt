cmake_minimum_required(VERSION 4.4)
project(Poolscope VERSION 0.1.0 DESCRIPTION "A visual profiler for concurrency experiments" LANGUAGES CXX)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Poolscope needs GCC 16, and ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}. "
                      "Delete the build folder, and name a newer compiler in CXX.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

option(POOLSCOPE_UNITY "Compile each folder as one file: a quicker first build, slower edits" ON)
option(POOLSCOPE_ENGINE_ONLY "Build only the engine and its tests" OFF)
option(POOLSCOPE_BENCH "Build the benchmarks and their peers" OFF)
option(BUILD_TESTING "Build the tests" ON)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# Partial designated initialisers are how optional fields are left at their defaults.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
include(cmake/sources.cmake)

add_subdirectory(engine)
if(NOT POOLSCOPE_ENGINE_ONLY)
  add_subdirectory(ui)
  add_subdirectory(app)
  include(cmake/install.cmake)
endif()
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
