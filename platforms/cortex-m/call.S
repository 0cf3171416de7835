/* Moves between the harness's stack and the stack of the code under test. */
#define FPU_OPTIONAL /* every platform has one, whatever the flags of the code under test say */
#include "macros.inc"

    .fpu    fpv4-sp-d16

#define CANARY 0x5EED0000 /* a callee-saved register holds this plus its bit in hal_outcome.clobbered */

    .section .harness_live, "aw", %progbits
    .balign 4
harness_sp:
    .space  4

@ Set `bit` in r1 unless `register` still holds its canary. Clobbers r2.
.macro check register, bit
    ldr     r2, =CANARY + \bit
    cmp     \register, r2
    it      ne
    orrne   r1, r1, #1 << \bit
.endm

@ uint64_t core_call(const struct hal_call *call, uint32_t *stack)
@ Returns the function's value in the low word and the clobbered registers in the high one.
@ Four arguments go to stack[0..3], and the function's frames below them.
@ The emulator's plugins count what runs between core_call_enter and core_call_leave.
function core_call
    push    {r4-r11, lr}
    vpush   {s16-s31}
    push    {r1}
    ldr     r2, =harness_sp
    str     sp, [r2]
    mov     sp, r1
    add     r1, r0, #20
    ldm     r1, {r4-r7}
    stm     sp, {r4-r7}
    .irp n, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
    ldr     r2, =CANARY + \n
    vmov    s\n, r2
    .endr
    .irp n, 4, 5, 6, 7, 8, 9, 10, 11
    ldr     r\n, =CANARY + \n
    .endr
    ldr     r12, [r0], #4
    ldm     r0, {r0-r3}
    .global core_call_enter, core_call_leave
core_call_enter:
    blx     r12
core_call_leave:
    mov     r3, sp
    ldr     r2, =harness_sp
    ldr     sp, [r2]
    pop     {r2}
    subs    r1, r2, r3
    it      ne
    movne   r1, #1 << 13
    .irp n, 4, 5, 6, 7, 8, 9, 10, 11
    check   r\n, \n
    .endr
    .irp n, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
    vmov    r3, s\n
    check   r3, \n
    .endr
    vpop    {s16-s31}
    pop     {r4-r11, pc}
endfunction core_call

@ int randombytes(uint8_t *out, size_t length)
@ Runs on the harness's stack, and the plugins count nothing from its entry to core_random_return.
function randombytes
    ldr     r2, [sp]            @ if the caller's frame has overflowed, fault while sp still shows it
    mov     r3, sp
    ldr     r2, =harness_sp
    ldr     sp, [r2]
    push    {r3, lr}
    bl      core_random
    pop     {r3, lr}
    mov     sp, r3
    .global core_random_return
core_random_return:
    bx      lr
endfunction randombytes

@ The same for code that declares a 64-bit length, as NIST's rng.h does. That arrives in r2 and r3.
function randombytes_wide
    mov     r1, r2
    b       randombytes
endfunction randombytes_wide

@ The function on which the timer's own cost is measured.
function core_nothing
    bx      lr
endfunction core_nothing

@ A usage fault, where the host has planted traps. Any other is a fault like the rest.
function core_trap_entry
    mov     r0, sp
    push    {r4, lr}
    bl      core_take_trap
    pop     {r4, lr}
    cmp     r0, #0
    beq.w   core_fault_entry
    bx      lr
endfunction core_trap_entry

@ Every fault. The interrupted stack may have overflowed, so leave it before anything is pushed.
function core_fault_entry
    mov     r0, sp
    ldr     r1, =core_harness_stack_end - 1024
    mov     sp, r1
    b       core_fault
endfunction core_fault_entry
