#!/usr/bin/env bash
# Without arguments, runs the demo, and with "recipe" the recipe's. Other arguments go to hop-run,
# with the samples as the project, and its exit code is returned. The runtime is built first if it
# is out of date.
#
#   samples/run.sh -f samples/customers/recipe-initial.hpl -p INPUT=folder
#
# PG_PASSWORD may come from the environment, and JVM options from HOP_OPTIONS.
set -euo pipefail

samples=$(dirname -- "$(readlink -f -- "$0")")
root=$(dirname -- "$samples")
hop=$root/assemblies/runtime/target/hop

runtime_is_current() {
  [[ -f $hop/.built ]] || return 1
  # Folders count too: deleting a file changes only its folder.
  [[ -z $(find "$root"/pom.xml "$root"/{plugins,assemblies}/*/pom.xml "$root"/plugins/*/src/main \
    "$root"/assemblies/*/src -newer "$hop/.built" -print -quit 2>/dev/null) ]]
}

# The system drops this lock when its holder ends, however it ends. macOS has Perl but no flock.
lock_standard_input() {
  if command -v flock >/dev/null; then
    flock 0
  else
    perl -e 'flock(STDIN, 2) or die "Cannot lock the build: $!\n"'
  fi
}

build_runtime() {
  lock_standard_input
  # Another run may have built it while this one waited.
  runtime_is_current && return
  local log
  if ! log=$(cd "$root" && mvn --batch-mode --quiet -Dquick -DskipTests -Dmaven.test.skip \
    --projects assemblies/runtime --also-make package 2>&1 </dev/null); then
    printf '%s\nThe build failed. It needs Java 17 or newer, and Maven.\n' "$log" >&2
    exit 2
  fi
}

# Prints a system property, quoted for a Java argument file.
property() {
  local value=$2 backslash=\\
  value=${value//"$backslash"/"$backslash$backslash"}
  value=${value//\"/"$backslash"\"}
  value=${value//$'\n'/"$backslash"n}
  value=${value//$'\r'/"$backslash"r}
  printf '"-D%s=%s"\n' "$1" "$value"
}

# Hop makes system properties variables, and fills a parameter from its variable unless -p sets it.
project_properties() {
  property PROJECT_HOME "$samples"
  property HOP_METADATA_FOLDER "$samples/metadata"
  if [[ -n ${PG_PASSWORD:-} ]]; then
    property PG_PASSWORD "$PG_PASSWORD"
  fi
}

# hop-run repeats its arguments in usage errors and with -o, so a password moves to the pipe.
# A stand-in takes its place, since -p may have no other pair.
take_password() {
  local separator=, previous='' argument
  for argument; do
    case $previous in -ps | --parameters-separator) separator=$argument ;; esac
    case $argument in -ps=* | --parameters-separator=*) separator=${argument#*=} ;; esac
    previous=$argument
  done
  local pair="^(.*[$separator ]|-[-A-Za-z]+=?)?PG_PASSWORD=([^$separator]*)(.*)$"
  arguments=()
  for argument; do
    while [[ $argument =~ $pair ]]; do
      PG_PASSWORD=${BASH_REMATCH[2]}
      argument=${BASH_REMATCH[1]}PG_PASSWORD_HIDDEN=Y${BASH_REMATCH[3]}
    done
    arguments+=("$argument")
  done
  # Hop takes one pair of quotes off a value of -p.
  if [[ ${arguments[*]} != "$*" && $PG_PASSWORD == \"*\" ]]; then
    PG_PASSWORD=${PG_PASSWORD:1:${#PG_PASSWORD}-2}
  fi
}

if [[ -z ${HOP_SCD_SKIP_BUILD:-} ]] && ! runtime_is_current; then
  build_runtime <"$samples/run.sh"
fi

if (($# == 0)) || [[ $* == recipe ]]; then
  exec "$samples/demo.sh" "$@"
fi

take_password "$@"

# Java reads these from a pipe, so the password is on no command line and in no file.
exec 9< <(project_properties)
HOP_OPTIONS="@/dev/fd/9 ${HOP_OPTIONS:-}" exec "$hop/hop-run.sh" "${arguments[@]}"
