//===- ReflectStubs.S - Move a call's slots to and from memory ------------===//
// The memory is ReflectCalls.cpp's Slots: 8 floats, then 13 integers, of which
// the last 7 travel on the stack.
//===----------------------------------------------------------------------===//

#define INTS 64
#define STACKED_INTS (INTS + 6 * 8)
#define SLOTS_SIZE 176

.macro function name
        .section .text.\name, "ax", @progbits
        .globl \name
        .type \name, @function
\name:
.endm

// Each moves the given registers, in order, from or to the words at base+start.
.macro load base, start, first, rest:vararg
        movq \start(\base), \first
  .ifnb \rest
        load \base, \start+8, \rest
  .endif
.endm

.macro save base, start, first, rest:vararg
        movq \first, \start(\base)
  .ifnb \rest
        save \base, \start+8, \rest
  .endif
.endm

// void callWithSlots(Slots *S, const FuncVal *Fn)
function callWithSlots
        pushq %rbp
        movq %rsp, %rbp
        pushq %rbx
        pushq %r13
        movq %rdi, %rbx
        movq %rsi, %r13
        pushq %rax // Aligns the stack.
  .irp slot, 6, 5, 4, 3, 2, 1, 0
        pushq STACKED_INTS+8*\slot(%rbx)
  .endr
        load %rbx, 0, %xmm0, %xmm1, %xmm2, %xmm3, %xmm4, %xmm5, %xmm6, %xmm7
        load %rbx, INTS, %rdi, %rsi, %rdx, %rcx, %r8, %r9
        callq *(%r13)
        save %rbx, 0, %xmm0, %xmm1, %xmm2, %xmm3
        save %rbx, INTS, %rax, %rdx, %rcx, %r8
        load %rbp, -16, %r13, %rbx
        leave
        ret

// The code of a func value that reflect made. It has any signature, so it takes
// every slot, though some may hold only what lies above its caller's arguments.
// It has no stack check: its frame fits in Segment::Reserve.
.macro stub name, is_method
function \name
        pushq %rbp
        movq %rsp, %rbp
        subq $SLOTS_SIZE, %rsp
        save %rsp, 0, %xmm0, %xmm1, %xmm2, %xmm3, %xmm4, %xmm5, %xmm6, %xmm7
        save %rsp, INTS, %rdi, %rsi, %rdx, %rcx, %r8, %r9
  .irp slot, 0, 1, 2, 3, 4, 5, 6
        movq 16+8*\slot(%rbp), %rax
        movq %rax, STACKED_INTS+8*\slot(%rsp)
  .endr
        movq %rsp, %rdi
        movq %r13, %rsi
        movl $\is_method, %edx
        callq answerStubCall
        load %rsp, 0, %xmm0, %xmm1, %xmm2, %xmm3
        load %rsp, INTS, %rax, %rdx, %rcx, %r8
        leave
        ret
.endm

stub reflect.makeFuncStub, 0
stub reflect.methodValueCall, 1

        .section .note.GNU-stack, "", @progbits
