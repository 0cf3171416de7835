@ Signed Montgomery arithmetic on 32-bit words, with R = 2^32 and any odd modulus Q < 2^30.
@
@ A constant factor z comes as a twiddle: two words, made by tools/ntt32.py,
@     w = z * R (mod Q), odd and |w| < Q          wq = w / Q (mod R).
@ Then x * w and (x * wq mod R) * Q have the same low word, so the difference of their high words is
@ x * z (mod Q), and the multiply-accumulates that keep only the high word add it to a register for free.
@ Their two roundings cancel unless that low word is 2^31, which an odd w rules out for x > -2^31.
@ The product is at most Q/2 + |x| * Q / R in size. Cycle counts are estimates. Flags are kept.
#ifndef MONTGOMERY_INC
#define MONTGOMERY_INC

@ reg <- the low 32 bits of value, without a literal pool.
.macro mont_constant reg, value
    movw    \reg, #(\value) & 0xffff
    movt    \reg, #((\value) >> 16) & 0xffff
.endm

@ reg <- -1/modulus (mod R). Each Newton step doubles the correct bits; an odd number starts with 3.
.macro mont_negated_inverse reg, modulus
    .set    .Lmont_inverse, \modulus
    .rept 4
    .set    .Lmont_inverse, (.Lmont_inverse * (2 - (\modulus) * .Lmont_inverse)) & 0xffffffff
    .endr
    mont_constant \reg, -.Lmont_inverse
.endm

@ x <- x * z. Clobbers tmp. 3 cycles.
.macro mont_scale x, w, wq, q, tmp
    mul     \tmp, \x, \wq
    smmulr  \x, \x, \w
    smmlsr  \x, \tmp, \q, \x
.endm

@ b <- a - b * z. Clobbers tmp. 3 cycles.
.macro mont_difference a, b, w, wq, q, tmp
    mul     \tmp, \b, \wq
    smmlsr  \b, \b, \w, \a
    smmlar  \b, \tmp, \q, \b
.endm

@ (a, b) <- (a + b * z, a - b * z), the Cooley-Tukey butterfly. Clobbers tmp. 4 cycles.
.macro mont_butterfly a, b, w, wq, q, tmp
    mont_difference \a, \b, \w, \wq, \q, \tmp
    rsb.w   \a, \b, \a, lsl #1
.endm

@ hi <- (hi:lo) / R (mod Q), within Q/2 of (hi:lo) / R; lo <- 0, ready for the next sum.
@ qinv holds -1/Q (mod R). Clobbers tmp. 2 cycles.
.macro mont_reduce lo, hi, q, qinv, tmp
    mul     \tmp, \lo, \qinv
    smlal   \lo, \hi, \tmp, \q
.endm

#endif
