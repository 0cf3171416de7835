/* The AES S-box on 32 bytes at once.
 *
 * The circuit is Boyar and Peralta's, as shortened to 113 gates by Calik; common/aes/portable/bitsliced.c has it in
 * plain order. Here its gates are ordered, and some sums regrouped (w) or computed twice, so that it fits in 14
 * registers with two spills. tools/aes_sbox_order.py anneals such orders. */
#ifndef AES_SBOX_INC
#define AES_SBOX_INC

#include "alias.inc"

@ The signal `out`, which is put in reg.
.macro sum out, reg, a, b
    eor.w   \reg, \a, \b
    name    \out, \reg
.endm

.macro product out, reg, a, b
    and.w   \reg, \a, \b
    name    \out, \reg
.endm

.macro restore out, reg, spilled
    vmov    \reg, \spilled
    name    \out, \reg
.endm

@ r4 to r11 hold bits 0 to 7 of each byte x, and afterwards those of S(x) ^ 0x63: the constant is left to the
@ round keys. Clobbers r0-r3, r12, lr, s0 and s1; flags kept. 128 cycles.
.macro sub_bytes
    name    u0, r11
    name    u1, r10
    name    u2, r9
    name    u3, r8
    name    u4, r7
    name    u5, r6
    name    u6, r5
    name    u7, r4
    sum     y9,  r8,  u0,  u3
    sum     y8,  r6,  u5,  u0
    sum     t0,  r10, u2,  u1
    sum     y1,  r12, t0,  u7
    sum     y2,  r3,  y1,  u0
    sum     y14, lr,  y9,  y8
    sum     w1,  r11, u0,  u2
    sum     w2,  r9,  y9,  u6
    sum     y15, r7,  w2,  u4
    sum     y5,  r9,  y1,  u6
    sum     y10, r10, y15, t0
    sum     y3,  r2,  y5,  y8
    product t15, r6,  y8,  y10
    product t8,  r12, y5,  y1
    sum     y13, r9,  y5,  y2
    sum     y17, r0,  w1,  y14
    sum     y4,  r1,  y2,  y9
    product t5,  r1,  u7,  y4
    sum     w3,  r5,  t8,  u6
    sum     w4,  r11, t5,  w1
    sum     y11, r10, y17, y10
    sum     y12, r12, y14, y13
    sum     y7,  r1,  y11, u7
    product t13, lr,  y14, y17
    product t2,  r12, y12, y15
    sum     y16, r0,  y17, y15
    sum     y6,  r7,  u7,  y15
    product t12, r10, y11, y9
    sum     w5,  r10, t12, y7
    sum     w6,  r12, t2,  u7
    vmov    s0, y3
    product t3,  r2,  y3,  y6
    sum     w7,  lr,  t13, w5
    sum     w8,  r10, w5,  t15
    sum     w9,  r11, w4,  w8
    sum     w10, r6,  w6,  y9
    sum     w11, r5,  w7,  w3
    product t7,  r12, y16, y13
    sum     w12, lr,  w10, w7
    sum     t21, lr,  t3,  w12
    sum     t22, r11, w10, w9
    sum     w13, r6,  y2,  t7
    sum     t23, r5,  w11, w13
    sum     t25, r2,  t22, t21
    product t10, r12, y2,  y7
    product t26, lr,  t23, t21
    sum     w14, r10, w8,  t10
    sum     t24, r6,  w13, w14
    sum     t30, r10, t24, t23
    sum     t31, r12, t26, t22
    sum     t27, lr,  t24, t26
    product t32, r10, t31, t30
    sum     t33, r10, t32, t24
    sum     t35, r12, t33, t27
    product t36, r6,  t35, t24
    sum     t38, r12, t36, t27
    product t28, lr,  t25, t27
    sum     t44, r6,  t23, t36
    sum     t29, r11, t28, t22
    sum     y1,  r5,  y16, y7
    product t39, lr,  t38, t29
    sum     t40, r2,  t25, t39
    product z4,  r12, y1,  t40
    sum     t43, lr,  t40, t29
    product z3,  r0,  t43, y16
    product z5,  lr,  t29, y7
    sum     y11, r1,  y7,  u7
    sum     e12, lr,  z5,  z3
    sum     e6,  r0,  z3,  z4
    sum     y10, r5,  y1,  y6
    sum     y15, r12, y6,  u7
    product z2,  r4,  t33, u7
    product z0,  r12, t44, y15
    sum     e4,  r4,  z0,  z2
    sum     e14, lr,  e4,  e12
    vmov    s1, e14
    sum     t37, lr,  t44, t33
    product z1,  r7,  t37, y6
    sum     e5,  r7,  z1,  z0
    sum     t41, r12, t37, t40
    product z8,  r2,  t41, y10
    sum     y17, r5,  y11, y10
    sum     w15, r4,  z8,  e4
    sum     t42, r2,  t29, t33
    product z6,  r1,  y11, t42
    sum     t45, r2,  t41, t42
    product z7,  r5,  y17, t45
    sum     e11, r7,  e5,  e6
    sum     e8,  r5,  z7,  e6
    sum     w16, r4,  e8,  w15
    sum     e16, r5,  e8,  z6
    sum     t40, r1,  t41, t37
    product z14, r11, t29, y2
    sum     y5,  r0,  y2,  y13
    product z13, r1,  y5,  t40
    sum     y4,  r0,  y9,  y2
    product z11, r10, t33, y4
    restore y3,  r3,  s0
    product z10, lr,  y3,  t37
    sum     y12, r3,  y4,  y3
    sum     t43, r0,  t44, t45
    product z12, r0,  t43, y13
    product z9,  r6,  t44, y12
    sum     y14, r9,  y12, y13
    product z16, r3,  t45, y14
    sum     y8,  r9,  y14, y9
    sum     t42, r2,  t45, t41
    product z15, r8,  t42, y9
    sum     e1,  r2,  z15, z16
    product z17, r9,  t41, y8
    sum     e2,  r12, e1,  z10
    restore e14, lr,  s1
    sum     w17, r2,  e14, e1
    sum     w18, r9,  z17, z15
    sum     e10, r3,  z12, w16
    sum     e17, r4,  e10, z14
    sum     e3,  r8,  e2,  z9
    sum     e21, r6,  e2,  z11
    sum     w19, r9,  w18, e16
    sum     e18, r2,  z13, w17
    sum     o0,  r11, e3,  e16
    sum     o2,  r9,  w19, e17
    sum     o1,  r10, o0,  e11
    sum     o3,  r8,  e3,  e11
    sum     o4,  r7,  o3,  e14
    sum     o5,  r6,  e21, e17
    sum     o7,  r4,  e18, z12
    sum     o6,  r5,  e18, e10
.endm

#endif
