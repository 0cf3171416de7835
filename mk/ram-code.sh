#!/bin/sh
# ram-code.sh hot|all NAMES FILE...: print the input sections that run from RAM, for a linker script.
#
# NAMES are functions and tables, the most rewarding first. After them comes what the compiler has marked as hot.
# Each is taken if it still fits in 8 KiB, by its size in the objects and archives among the FILEs.
set -eu
export LC_ALL=C
placement=$1 names=$2
shift 2

if [ "$placement" = all ]; then
    for kind in text rodata; do
        echo "EXCLUDE_FILE(*/harness/common/* */harness/platforms/* *libopencm3*) *(.$kind .$kind.*)"
    done
    exit
fi

for file; do
    case $file in -*) ;; *.o | *.a) "$OBJDUMP" -h -r "$file" 2>/dev/null || true ;; esac
done | awk -v names="$names" '
function hex(digits,    value, i) {
    for (i = 1; i <= length(digits); i++)
        value = 16 * value + index("0123456789abcdef", substr(digits, i, 1)) - 1
    return value
}

# The name that owns a section. A clone that the compiler has made, such as f.part.0, goes with its original.
function owner(section,    name) {
    if (!sub(/^\.(text|rodata)\./, "", section))
        return ""
    name = section
    if (name !~ /^hot\./)
        sub(/\..*/, "", name)
    else if (!(name in bytes))
        wanted[++count] = name
    return name
}

BEGIN { count = split(names, wanted, " ") }

$1 ~ /^[0-9]+$/ && $7 ~ /^2\*\*/ && (name = owner($2)) != "" {
    alignment = 2 ^ substr($7, 4)
    bytes[name] += int((hex($3) + 3) / 4) * 4 + (alignment > 4 ? alignment - 4 : 0)
    sections[name] = sections[name] " " $2
}

# A function that is called from RAM may be in flash, and then needs a veneer of 8 bytes.
/^RELOCATION RECORDS FOR/ { caller = owner(substr($4, 2, length($4) - 3)) }
$2 ~ /^R_ARM_THM_(CALL|JUMP)/ && !called[caller, $3]++ { bytes[caller] += 8 }

END {
    room = 8192 - 4 # veneers are aligned to 8 bytes
    for (i = 1; i <= count; i++) {
        name = wanted[i]
        if (name in sections && bytes[name] <= room && !taken[name]++) {
            room -= bytes[name]
            print "*(" substr(sections[name], 2) ")"
        }
    }
}'
