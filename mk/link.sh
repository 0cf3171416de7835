#!/bin/sh
# link.sh none|hot|all COMPILER ARGUMENTS...: link with that code in RAM, fit the stack wipes, and say in plain words
# what an image needs that does not fit its chip. The argument --hot=NAMES is for ram-code.sh.
placement=$1 hot=
shift
for argument; do
    shift
    case $argument in --hot=*) hot=${argument#--hot=} ;; *) set -- "$@" "$argument" ;; esac
done
if [ "$placement" != none ]; then
    scratch=$(mktemp -d) || exit
    trap 'rm -rf "$scratch"' EXIT
    sh "$(dirname "$0")/ram-code.sh" "$placement" "$hot" "$@" >"$scratch/ram-code.list" || exit
    set -- "$@" "-L$scratch"
fi

messages=$(LC_ALL=C sh "$(dirname "$0")/fit-wipe.sh" --link "$@" 2>&1)
status=$?

overflows=$(echo "$messages" | sed -n "s/.*region \`\([A-Z_]*\)' overflowed by \([0-9]*\) byte.*/\1 \2/p")
if [ -z "$overflows" ]; then
    [ -z "$messages" ] || printf '%s\n' "$messages" >&2
    exit $status
fi

for argument; do
    case $argument in *-Map=*) map=${argument#*-Map=} ;; esac
done
echo "$overflows" | while read -r region excess; do
    available=$(($(awk -v region="$region" '$1 == region { print $3; exit }' "$map")))
    echo "$(basename "$map" .map) does not fit: it needs $((available + excess)) bytes of $region," \
        "and $available are available" >&2
done
exit $status
