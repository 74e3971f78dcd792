#!/bin/sh
# Set up if need be, then label a sample. Any arguments go to `srl-neural label` in its place.
set -eu
root=$(dirname "$0")/..
sh "$root/scripts/setup.sh"
[ $# -gt 0 ] || set -- "$root/examples/text.txt"
exec "$root/.venv/bin/srl-neural" label "$@"
