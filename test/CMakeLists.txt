find_program(GLASSGO_LIT lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)

# A folder with a CMakeLists.txt builds the programs that its tests run.
file(GLOB_RECURSE lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list ${lists})
  cmake_path(GET list PARENT_PATH folder)
  if(NOT folder STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    add_subdirectory(${folder})
  endif()
endforeach()

file(CONFIGURE OUTPUT lit.site.cfg.py CONTENT [[
config.test_exec_root = r"@CMAKE_CURRENT_BINARY_DIR@"
config.tool_folders = [r"@CMAKE_RUNTIME_OUTPUT_DIRECTORY@", r"@LLVM_TOOLS_BINARY_DIR@"]
config.cmake = r"@CMAKE_COMMAND@"
config.goroot = r"@GLASSGO_GOROOT@"
lit_config.load_config(config, r"@CMAKE_CURRENT_SOURCE_DIR@/lit.cfg.py")
]] @ONLY)

add_test(NAME lit COMMAND ${GLASSGO_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR})
