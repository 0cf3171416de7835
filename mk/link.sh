#!/bin/sh
# link.sh COMPILER ARGUMENTS...: link, fit the stack wipes, and say in plain words what an image needs that does not fit its chip.
messages=$(LC_ALL=C sh "$(dirname "$0")/fit-wipe.sh" --link "$@" 2>&1)
status=$?

overflows=$(echo "$messages" | sed -n "s/.*region \`\([A-Z]*\)' overflowed by \([0-9]*\) byte.*/\1 \2/p")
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
