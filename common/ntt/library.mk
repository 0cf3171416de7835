# Transforms are compiled for one ring, so this library is all templates and macros, and has no sources:
#   common/ntt/template.h   portable C, for any odd modulus below 2^30
#   asm/ntt/ntt32.inc       Thumb-2, one coefficient to a word
#   asm/ntt/ntt16.inc       Thumb-2, two to a word, for moduli below 2^12
ntt.role := helper
