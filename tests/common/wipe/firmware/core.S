@ Start-up, and the parts of main.c that name registers.
    .syntax unified
    .thumb

    .equ    CPACR, 0xE000ED88
    .equ    SYSTICK, 0xE000E010

.macro function name
    .text
    .global \name
    .type   \name, %function
\name:
.endm

    .section .vectors, "a"
    .word   main_stack_end, reset
    .rept   13
    .word   fault
    .endr
    .word   tick_entry

function reset
    ldr     r0, =CPACR
    mov     r1, #0xF << 20
    str     r1, [r0]
    dsb
    isb
    bl      main
    ldr     r1, =0x20026            @ ADP_Stopped_ApplicationExit
    b       1f
function fault
    movs    r1, #0
1:  movs    r0, #0x18               @ SYS_EXIT
function semihost
    bkpt    0xAB
    bx      lr

@ Using the FPU makes the core fill the room that it has left for s0 to s15.
function tick_entry
    vmov    r0, s0
    mrs     r0, psp
    b       tick

.macro select_stack operation
    mrs     r5, control
    \operation r5, #2
    msr     control, r5
    isb
.endm

@ void observe(const uintptr_t call[4], uint32_t registers[24], void *stack_end)
@ Run call[3] on three arguments, on a stack of its own and under SysTick. Keep what it leaves in registers.
function observe
    push    {r3-r11, lr}
    mov     r4, r1
    msr     psp, r2
    select_stack orr
    ldm     r0, {r0-r2, r12}
    ldr     r5, =SYSTICK
    movs    r3, #7                  @ on, with interrupts, from the core's clock
    str     r3, [r5, #8]            @ any value restarts the count
    str     r3, [r5]
    .irp    number, 6, 7, 8, 9, 10, 11
    mov     r\number, r3
    .endr
    blx     r12
    stm     r4!, {r0-r3, r12, lr}
    mrs     r0, apsr
    vmrs    r1, fpscr
    stm     r4!, {r0, r1}
    vstm    r4, {s0-s15}
    movs    r0, #0
    str     r0, [r5]
    select_stack bic
    pop     {r3-r11, pc}

@ Saves every register, as any generator might, and hands them to generate() on another stack.
function randombytes
    cpsid   i
    ldr     r2, =generator_stack_end
    str     sp, [r2, #-8]!
    mov     sp, r2
    str     lr, [sp, #4]
    push    {r3-r12}
    vpush   {s0-s31}
    mov     r2, sp
    bl      generate
    add     sp, #4 * 42
    ldrd    r2, lr, [sp]
    mov     sp, r2
    cpsie   i
    movs    r0, #0
    bx      lr
