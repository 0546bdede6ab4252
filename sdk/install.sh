#!/usr/bin/env bash
# Usage: sdk/install.sh typescript|python
#
# Makes a project outside the checkout, as an application would have: the package, built and
# installed by its manual's own commands, beside the drivers, the tests and the manual's programs.
# It prints the project's directory, and keeps the project until one of its sources changes.
set -euo pipefail
cd "$(dirname "$0")/.."
language=$1
manual=$PWD/docs/$language.md

sources() {
  git ls-files --cached --others --exclude-standard "sdk/$language" sdk/install.sh sdk/testdata "$manual" \
    docs/openapi.json pkg/signature/testdata examples/billing/schema.sql | grep -vFxf <(git ls-files --deleted)
}

# Prints the manual's shell block that holds a text.
commands() {
  awk -v text="$1" '/^```/ { if (inside && index(block, text)) printf "%s", block; inside = /^```sh/; block = ""; next }
    { block = block $0 "\n" }' "$manual"
}

# Saves each block of the manual whose first line names a file.
save_programs() {
  awk '/^```/ { file = ""; first = /^```(ts|python)/; next }
    first { first = 0; if ($2 ~ /\.(mts|py)$/) file = $2 }
    file { print > file }' "$manual"
}

install_typescript() {
  cp "$FANLANE"/sdk/typescript/test/* .
  npm ci --silent
  bash -euc "$(commands 'npm pack')"
  bash -euc "$(commands 'npx openapi-typescript')"
}

install_python() {
  cp "$FANLANE"/sdk/python/tests/* .
  python3 -m venv .venv
  PATH=$PWD/.venv/bin:$PATH
  pip install --quiet --no-compile --requirement requirements.txt
  bash -euc "$(commands 'sdk/python')"
}

home=${TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/fanlane/tools}/sdk/$language
mkdir -p "$home"
exec 9>"$home.lock"
flock 9
checksum=$(sources | xargs cksum | cksum)
if [[ $(cat "$home/checksum" 2>/dev/null) != "$checksum" ]]; then
  rm -rf "$home"
  export FANLANE=$home/clone
  mkdir -p "$FANLANE" "$home/project"
  sources | tar -cf - -T - | tar -xf - -C "$FANLANE"
  (
    cd "$home/project"
    cp "$FANLANE"/{pkg/signature,sdk}/testdata/*.json .
    save_programs
    "install_$language" >&2
  )
  echo "$checksum" >"$home/checksum"
fi
echo "$home/project"
