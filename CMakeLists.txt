cmake_minimum_required(VERSION 4.4)

# The runtime needs Clang's swiftcall, and its bitcode must match our LLVM.
if(NOT CMAKE_CXX_COMPILER)
  find_program(CMAKE_CXX_COMPILER clang++-22 REQUIRED)
endif()
if(NOT CMAKE_C_COMPILER)
  find_program(CMAKE_C_COMPILER clang-22 REQUIRED)
endif()
project(glassgo VERSION 0.1.0 LANGUAGES C CXX ASM)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_LINKER_TYPE LLD)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
# Assertions stay on: a failed one is a better answer than wrong code.
set(CMAKE_CXX_FLAGS_RELEASE "-O2" CACHE STRING "" FORCE)
include(cmake/Gcc.cmake)
add_link_options(${gcc_flag} -static-libstdc++ -static-libgcc)
add_compile_options(${gcc_flag} -Wall -Wextra -Wno-unused-parameter
                    -Wno-missing-field-initializers -Werror)
option(GLASSGO_FUZZ "Instrument the code, and link the targets in test/fuzz")
if(GLASSGO_FUZZ)
  add_compile_options(-O1 -gline-tables-only -fno-sanitize-recover=all
                      -fsanitize=address,undefined,fuzzer-no-link)
  add_link_options(-fsanitize=address,undefined)
endif()
include_directories(${PROJECT_SOURCE_DIR})

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)

# What glassgo reads at run time, found relative to its executable.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(GLASSGO_RESOURCE_DIR ${PROJECT_BINARY_DIR}/lib/glassgo)

enable_testing()
include(cmake/GoTree.cmake)
include(cmake/Unicode.cmake)
include(cmake/Component.cmake)
foreach(folder frontend midend backend runtime driver test)
  add_subdirectory(${folder})
endforeach()
include(cmake/Install.cmake)
