ntru.sources := $(addprefix common/ntru/,solve.c bottom.c top.c product.c spectrum.c residues.c bat.c profiles.c)
ntru.ref     := $(addprefix common/ntru/portable/,ntt.c fft.c twiddles.c divide.c limbs.c gcd.c) common/ntru/wide_product.c
ntru.m4      := $(addprefix asm/ntru/,ntt.S fft.S divide.S limbs.S toeplitz.S gcd.S) $(addprefix common/ntru/,twiddles.c wide_product.c)
ntru.small   := $(addprefix common/ntru/portable/,ntt.c fft.c twiddles.c) $(addprefix asm/ntru/,divide.S limbs.S gcd.S)
