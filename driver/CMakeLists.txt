file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(glassgo ${sources})
target_link_libraries(glassgo PRIVATE glassgoLower glassgoMidend glassgoBackend)
target_precompile_headers(glassgo REUSE_FROM glassgoPrecompiled)
# The build ID is the compiler's part of every key in the cache.
target_link_options(glassgo PRIVATE -Wl,--build-id)
set_source_files_properties(Commands.cpp PROPERTIES COMPILE_DEFINITIONS
                            GLASSGO_VERSION="${PROJECT_VERSION}")
file(MAKE_DIRECTORY ${GLASSGO_RESOURCE_DIR})
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/page ${GLASSGO_RESOURCE_DIR}/page SYMBOLIC)
file(CREATE_LINK ${GLASSGO_GOROOT} ${GLASSGO_RESOURCE_DIR}/goroot SYMBOLIC)

# What most small programs import is compiled now, and the rest on first use.
set(prebuilt_packages
    bufio bytes cmp container/heap container/list container/ring context errors
    fmt io iter log maps math math/bits math/cmplx math/rand math/rand/v2 os
    reflect slices sort strconv strings sync sync/atomic time unicode
    unicode/utf16 unicode/utf8)
set(prebuilt ${GLASSGO_RESOURCE_DIR}/prebuilt)
set(in_prebuilt ${CMAKE_COMMAND} -E env GLASSGO_CACHE=${prebuilt}
    $<TARGET_FILE:glassgo>)
file(GLOB_RECURSE overlay CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/go/*)
add_custom_command(
  OUTPUT prebuilt.stamp
  COMMAND ${in_prebuilt} clean
  COMMAND ${in_prebuilt} precompile ${prebuilt_packages}
  COMMAND ${CMAKE_COMMAND} -E touch prebuilt.stamp
  DEPENDS glassgo ${overlay} ${GLASSGO_RESOURCE_DIR}/v1/runtime.bc
          ${GLASSGO_RESOURCE_DIR}/v3/runtime.bc
  COMMENT "Compiling Go's standard library" USES_TERMINAL VERBATIM)
add_custom_target(glassgoLibrary ALL DEPENDS prebuilt.stamp)
add_dependencies(glassgoLibrary glassgoRuntime)
