# What every part of the compiler is built with.
add_library(glassgoLLVM INTERFACE)
target_include_directories(glassgoLLVM SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_compile_options(glassgoLLVM INTERFACE -fno-exceptions)
# Loading LLVM's shared library was a quarter of `glassgo run` for hello world.
target_link_options(glassgoLLVM INTERFACE -no-pie LINKER:--gc-sections,--as-needed)
llvm_map_components_to_libnames(llvm_libraries X86 Passes IRReader FileCheck)
target_link_libraries(glassgoLLVM INTERFACE ${llvm_libraries})

file(CONFIGURE OUTPUT Precompiled.cpp CONTENT "")
add_library(glassgoPrecompiled OBJECT ${PROJECT_BINARY_DIR}/Precompiled.cpp)
target_link_libraries(glassgoPrecompiled PRIVATE glassgoLLVM)
target_precompile_headers(glassgoPrecompiled PRIVATE cmake/Precompiled.h)

# glassgo_component(NAME FOLDER [DEPENDENCY...]): a library of FOLDER's sources.
function(glassgo_component name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC glassgoLLVM ${ARGN})
  target_precompile_headers(${name} REUSE_FROM glassgoPrecompiled)
endfunction()
