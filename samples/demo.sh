#!/usr/bin/env bash
# Loads waves of customers into a fresh DuckDB file, and shows one history after each: with SCD
# dimension load, or with the recipe if that is the argument.
# Start it through run.sh, which builds the runtime first.
set -euo pipefail

cd -- "$(dirname -- "$(readlink -f -- "$0")")"
database=output/demo.duckdb
customer=007
java_home=${HOP_JAVA_HOME:-${JAVA_HOME:-}}

# load PIPELINE WAVE
load() {
  printf '\nCustomer %s after %s has loaded %s:\n\n' "$customer" "$1" "$2"
  local log
  if ! log=$(./run.sh -f "customers/$1" -p "INPUT=customers/$2,DUCKDB_FILE=$database" 2>&1); then
    printf '%s\n' "$log" >&2
    exit 1
  fi
  "${java_home:+$java_home/bin/}java" --enable-native-access=ALL-UNNAMED \
    -classpath '../assemblies/runtime/target/hop/lib/jdbc/*' ShowHistory.java "$database" "$customer"
}

mkdir -p output
rm -f "$database" "$database.wal"
if [[ ${1:-} == recipe ]]; then
  load recipe-initial.hpl wave-1
  load recipe-incremental.hpl wave-2
else
  load dimension-load.hpl wave-1
  load dimension-load.hpl wave-2
  printf '\nThe third wave is late: it says that the customer moved to Bruges on 2024-02-20.\n'
  printf 'The first had reported Ghent again on 2024-03-01, so the stay ends there.\n'
  load dimension-load.hpl wave-3
fi
printf '\nThe whole table is dim_customer in %s\n' "$PWD/$database"
