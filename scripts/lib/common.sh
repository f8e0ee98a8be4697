# shellcheck shell=bash
# Sourced first by every script. Moves to the top of the checkout.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

say() {
  printf '==> %s\n' "$*" >&2
}

die() {
  printf '%s: %s\n' "${0##*/}" "$*" >&2
  exit 1
}

# Prints the comment at the top of the running script, and exits, if an argument asks for help.
handle_help() {
  local argument
  for argument; do
    if [[ $argument == -h || $argument == --help ]]; then
      sed -n '2,/^$/s/^# \?//p' "scripts/${0##*/}"
      exit 0
    fi
  done
}

# build_in DIRECTORY [CMAKE_OPTION...] [-- TARGET...]
build_in() {
  local directory=$1 options=()
  shift
  while (($#)) && [[ $1 != -- ]]; do
    options+=("$1")
    shift
  done
  # As a variable, the generator gives way to that of a directory which is already configured.
  CMAKE_GENERATOR=Ninja cmake -B "$directory" --log-level=WARNING -DCMAKE_BUILD_TYPE=Release "${options[@]}"
  cmake --build "$directory" --parallel "$(nproc)" ${1+--target} "${@:2}"
}
