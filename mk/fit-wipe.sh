#!/bin/sh
# Make each operation in a linked Cortex-M image wipe exactly the stack that it can use, or fail and say why.
#
#   fit-wipe.sh IMAGE.elf                 write the depths into the image, and print them
#   fit-wipe.sh --link COMMAND...         run a link command, and do so quietly to the file after its -o
#
# OBJDUMP names GNU's or LLVM's objdump. An image that cannot be fitted after --link is deleted.
set -eu
export LC_ALL=C

fit() {
    # "7f 45 4c 46" starts an ELF file, whose machine at byte 18 is 0x28 for Arm. Others have nothing to fit.
    case $(od -An -tx1 -N20 "$1" | tr -d ' \n') in 7f454c46*2800) ;; *) return ;; esac
    depths=$("${OBJDUMP:-arm-none-eabi-objdump}" -h -t -d -z --no-show-raw-insn "$1" |
        IMAGE=$1 awk -f "$(dirname "$0")/fit-wipe.awk") || return
    [ -n "$depths" ] || return 0
    # Each line has an operation, its depth, and the address of the word that holds it.
    echo "$depths" | while read -r operation bytes address; do
        at=$(file_offset "$1" "$address") || exit
        word=$(printf '\\0%o' $((bytes & 255)) $((bytes >> 8 & 255)) $((bytes >> 16 & 255)) 0)
        echo "$operation wipes $bytes bytes of stack (was $(word_at "$1" "$at"))"
        printf '%b' "$word" | dd of="$1" bs=1 seek="$at" conv=notrunc 2>/dev/null || exit
    done
}

word_at() {
    od -An -tu4 -j "$2" -N4 "$1" | tr -d ' '
}

# Where the file holds an address. A program header has 8 words: type, offset, address, -, size in the file.
file_offset() {
    od -An -v -tu4 -j "$(word_at "$1" 28)" -N $((32 * ($(word_at "$1" 44) & 65535))) "$1" | xargs -n 8 |
        awk -v at="$2" '$1 == 1 && at >= $3 && at < $3 + $5 { print $2 + at - $3; found = 1; exit }
                        END { exit !found }'
}

if [ "${1:?name an ELF file}" != --link ]; then
    [ -f "$1" ] || { echo "$1: there is no such file" >&2; exit 2; }
    fit "$1"
    exit
fi

shift
"$@"
image=a.out previous=
for argument; do
    [ "$previous" != -o ] || image=$argument
    previous=$argument
done
fit "$image" >/dev/null || { rm -f "$image"; exit 1; }
