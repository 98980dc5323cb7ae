find_package(LLD REQUIRED CONFIG HINTS ${LLVM_LIBRARY_DIR}/cmake/lld)
glassgo_component(glassgoBackend . lldELF)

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
