# What every Go program is linked with, once for each processor level:
#   runtime.o   the runtime, with the start-up files and the parts of libc it uses
#   runtime.bc  the *FastPaths.cpp files again, for inlining into Go code
file(GLOB sources CONFIGURE_DEPENDS
     memory/*.cpp sched/*.cpp os/*.cpp builtin/*.cpp kernels/*.cpp */*.S)
set_source_files_properties(os/Debugger.S PROPERTIES
                            OBJECT_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/os/printers.py)
set(fast_paths ${sources})
list(FILTER fast_paths INCLUDE REGEX "FastPaths\\.cpp$")

set(flags -O2 -fno-exceptions -fno-rtti -fno-threadsafe-statics -fno-pic
    -fno-strict-aliasing -fno-stack-protector -ffunction-sections -fdata-sections
    -fsplit-stack -fno-omit-frame-pointer -momit-leaf-frame-pointer
    -mreserve-frame-pointer-reg # A leaf can be preempted, and its stack printed.
    -fno-asynchronous-unwind-tables -fno-addrsig -Wno-extra-qualification)

# What LLVM may call when it lowers the intrinsics in Go code.
set(library_calls memmove memcpy memset memcmp floor ceil trunc round
    roundeven rint nearbyint fma fmin fmax fminf fmaxf)
list(TRANSFORM library_calls PREPEND -Wl,-u,)
foreach(file crt1.o crti.o crtn.o)
  execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=${file}
                  OUTPUT_VARIABLE ${file} OUTPUT_STRIP_TRAILING_WHITESPACE)
endforeach()

set(tools ${LLVM_TOOLS_BINARY_DIR})
set(arch_v1 x86-64)
set(arch_v3 x86-64-v3)
foreach(level v1 v3)
  set(objects glassgoRuntime_${level})
  set(bitcode glassgoFastPaths_${level})
  set(folder ${GLASSGO_RESOURCE_DIR}/${level})
  file(MAKE_DIRECTORY ${folder})

  add_library(${objects} STATIC ${sources})
  target_compile_options(${objects} PRIVATE -march=${arch_${level}}
                         "$<$<COMPILE_LANGUAGE:CXX>:${flags}>")
  # With the notes in place, lld would make every caller of libc grow its stack.
  # Nothing unwinds, so libc's tables for that only slow each link, as would the
  # DWARF that some builds of libgcc have.
  add_custom_command(
    OUTPUT ${folder}/runtime.o
    COMMAND ${tools}/llvm-objcopy -R .note.GNU-split-stack
            -R .note.GNU-no-split-stack $<TARGET_FILE:${objects}> ${level}.a
    COMMAND ${CMAKE_C_COMPILER} ${gcc_flag} -fuse-ld=lld -r -static -nostdlib
            -o ${folder}/runtime.o ${crt1.o} ${crti.o} ${library_calls}
            -Wl,--whole-archive ${level}.a -Wl,--no-whole-archive
            -lm -lc -lgcc -lgcc_eh ${crtn.o}
    COMMAND ${tools}/llvm-objcopy -R .eh_frame -R .rela.eh_frame --strip-debug
            --keep-section=.debug_gdb_scripts ${folder}/runtime.o
    DEPENDS ${objects} VERBATIM)

  add_library(${bitcode} OBJECT ${fast_paths})
  target_compile_options(${bitcode} PRIVATE ${flags} -march=${arch_${level}}
                         -emit-llvm)
  add_custom_command(
    OUTPUT ${folder}/runtime.bc
    COMMAND ${tools}/llvm-link -o ${folder}/runtime.bc $<TARGET_OBJECTS:${bitcode}>
    DEPENDS ${bitcode} $<TARGET_OBJECTS:${bitcode}>
    COMMAND_EXPAND_LISTS VERBATIM)

  add_custom_target(glassgoRuntime-${level}
                    DEPENDS ${folder}/runtime.o ${folder}/runtime.bc)
endforeach()

add_custom_target(glassgoRuntime ALL)
add_dependencies(glassgoRuntime glassgoRuntime-v1 glassgoRuntime-v3)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/go ${GLASSGO_RESOURCE_DIR}/go SYMBOLIC)
