# Clang takes its C++ library and libgcc from a GCC, and by itself would pick the
# distribution's. This file finds GCC 16, and sets gcc_flag to point Clang at it.
# Run as a script, it fails if there is none.
function(glassgo_is_recent_gcc result program)
  execute_process(COMMAND ${program} -dumpversion OUTPUT_VARIABLE version
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT version VERSION_GREATER_EQUAL 16)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

find_program(GLASSGO_GCC NAMES g++ g++-16 x86_64-conda-linux-gnu-g++
             PATHS ${CMAKE_CURRENT_LIST_DIR}/../.cache/gcc/bin
             VALIDATOR glassgo_is_recent_gcc DOC "The g++ of GCC 16 or later")
if(NOT GLASSGO_GCC)
  message(FATAL_ERROR "GCC 16 was not found. Put its g++ on PATH, or pass "
                      "-DGLASSGO_GCC=PROGRAM.")
endif()

execute_process(COMMAND ${GLASSGO_GCC} -print-libgcc-file-name
                OUTPUT_VARIABLE libgcc COMMAND_ERROR_IS_FATAL ANY)
cmake_path(GET libgcc PARENT_PATH gcc_folder)
file(REAL_PATH ${gcc_folder} gcc_folder)
set(gcc_flag --gcc-install-dir=${gcc_folder})
