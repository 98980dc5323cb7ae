//===- Debugger.S - Carry gdb's pretty-printers in every program ----------===//
// The section is not loaded at run time, and strip removes it.
//===----------------------------------------------------------------------===//

  .section .debug_gdb_scripts, "", @progbits
  .byte 4 // Python follows, after a line with its name.
  .ascii "glassgo-printers\n"
  .incbin "runtime/os/printers.py"
  .byte 0

  .section .note.GNU-stack, "", @progbits
