# glassgo compiles the standard library from a Go 1.26 source tree. This file
# settles which one, as GLASSGO_GOROOT. Run as a script, it prints the answer.
set(GLASSGO_GOROOT "$ENV{GLASSGO_GOROOT}" CACHE PATH "A Go 1.26 source tree")

function(glassgo_is_go_tree result folder)
  set(version "")
  if(EXISTS "${folder}/VERSION" AND EXISTS "${folder}/src/unicode/tables.go")
    file(STRINGS "${folder}/VERSION" version REGEX "^go1\\.26([^0-9]|$)")
  endif()
  set(${result} "${version}" PARENT_SCOPE)
endfunction()

if(NOT GLASSGO_GOROOT)
  set(candidates "$ENV{GOROOT}")
  find_program(go_on_path go NO_CACHE)
  if(go_on_path)
    file(REAL_PATH "${go_on_path}" go_on_path)
    list(APPEND candidates "${go_on_path}/../..")
  endif()
  file(GLOB installed /usr/local/go /usr/lib/go-1.26 /opt/go* /opt/go*/go
       "$ENV{HOME}/sdk/go1.26*")
  foreach(folder IN LISTS candidates installed
                 ITEMS "${CMAKE_CURRENT_LIST_DIR}/../.cache/toolchain/go")
    cmake_path(NORMAL_PATH folder)
    glassgo_is_go_tree(found "${folder}")
    if(found)
      file(REAL_PATH "${folder}" folder)
      set(GLASSGO_GOROOT "${folder}" CACHE PATH "A Go 1.26 source tree" FORCE)
      break()
    endif()
  endforeach()
endif()

glassgo_is_go_tree(found "${GLASSGO_GOROOT}")
if(found AND CMAKE_SCRIPT_MODE_FILE)
  execute_process(COMMAND ${CMAKE_COMMAND} -E echo "${GLASSGO_GOROOT}")
elseif(NOT found AND GLASSGO_GOROOT)
  message(FATAL_ERROR "GLASSGO_GOROOT is not a Go 1.26 tree: ${GLASSGO_GOROOT}")
elseif(NOT found)
  message(FATAL_ERROR "Go 1.26 was not found. Run ./dev build, which fetches "
                      "it, or pass -DGLASSGO_GOROOT=FOLDER.")
endif()
