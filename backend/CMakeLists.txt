find_package(LLD REQUIRED CONFIG HINTS ${LLVM_LIBRARY_DIR}/cmake/lld)
glassgo_component(glassgoBackend . lldELF)

# Linker.cpp replaces lld::elf::readFile, so that lld takes objects from memory.
set(read_file _ZN3lld3elf8readFileERNS0_3CtxEN4llvm9StringRefE)
set_source_files_properties(Linker.cpp PROPERTIES COMPILE_DEFINITIONS
                            GLASSGO_LLD_READ_FILE="${read_file}")
target_link_options(glassgoBackend INTERFACE LINKER:--wrap=${read_file})

# lld can compile bitcode for any processor, with Polly too. It gets only x86-64
# objects from us, so the other targets stay out of the executable.
set_property(TARGET LLVMExtensions PROPERTY INTERFACE_LINK_LIBRARIES "")
set_property(TARGET lldCommon PROPERTY INTERFACE_LINK_LIBRARIES
             LLVMLTO LLVMDTLTO LLVMOption)
set_property(TARGET lldELF PROPERTY INTERFACE_LINK_LIBRARIES lldCommon)
set(left_out LINKER:--defsym=_Z18getPollyPluginInfov=0)
list(REMOVE_ITEM LLVM_TARGETS_TO_BUILD X86)
foreach(target ${LLVM_TARGETS_TO_BUILD})
  foreach(part Target TargetInfo TargetMC AsmPrinter AsmParser)
    list(APPEND left_out
         LINKER:--defsym=LLVMInitialize${target}${part}=LLVMInitializeX86${part})
  endforeach()
endforeach()
target_link_options(glassgoBackend INTERFACE ${left_out})
