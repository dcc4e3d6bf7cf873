#!/usr/bin/env bash
# Loads the customer files in INPUT into Iceberg tables under WAREHOUSE, with Spark in this process,
# and writes the live versions to EXPORT.csv. It first builds the job if that is out of date.
#
#   samples/spark/run.sh INPUT WAREHOUSE EXPORT.csv
#
# DATE_FORMAT may come from the environment, and JVM options from SPARK_OPTIONS.
set -euo pipefail

if (($# != 3)); then
  echo "Usage: $0 INPUT WAREHOUSE EXPORT.csv" >&2
  exit 2
fi

here=$(dirname -- "$(readlink -f -- "$0")")
samples=$(dirname -- "$here")
root=$(dirname -- "$samples")
target=$root/plugins/spark/target
hop=$root/assemblies/runtime/target/hop
# The sample reads its files with the reader of SCD sorted input.
plugin=$hop/plugins/transforms/hop-scd

job_is_current() {
  [[ -f $target/hop-scd-spark.jar && -f $target/classpath.txt && -f $hop/.built ]] || return 1
  [[ -z $(find "$root"/pom.xml "$root"/plugins/{core,spark}/{pom.xml,src/main} \
    -newer "$target/hop-scd-spark.jar" -print -quit) ]] || return 1
  [[ -z $(find "$root"/plugins/hop/{pom.xml,src/main} -newer "$hop/.built" -print -quit) ]]
}

# The lock is the one that samples/run.sh takes, since both build the runtime. macOS has no flock.
build_job() {
  perl -e 'flock(STDIN, 2) or die "Cannot lock the build: $!\n"'
  job_is_current && return
  echo "Building the Spark job. The first time, Maven downloads Spark, Iceberg and Hop." >&2
  local log
  if ! log=$(cd "$root" && mvn --batch-mode --quiet -Dquick -Dmaven.test.skip \
    --projects plugins/spark,assemblies/runtime --also-make package 2>&1 </dev/null); then
    printf '%s\nThe build failed. It needs Java 17 or newer, and Maven.\n' "$log" >&2
    exit 2
  fi
}

if [[ -z ${HOP_SCD_SKIP_BUILD:-} ]] && ! job_is_current; then
  build_job <"$samples/run.sh"
fi

# The quick compiler alone halves the time of a small load.
read -ra options <<<"${SPARK_OPTIONS:-}"
SPARK_LOCAL_IP=127.0.0.1 exec "${JAVA_HOME:+$JAVA_HOME/bin/}java" "@$here/java-options.txt" \
  "-Dlog4j2.configurationFile=$here/log4j2.properties" -Dfile.encoding=UTF-8 \
  -XX:+UseParallelGC -XX:TieredStopAtLevel=1 ${options[@]+"${options[@]}"} \
  -cp "$target/hop-scd-spark.jar:$(<"$target/classpath.txt"):$plugin/*:$plugin/lib/*" \
  "$here/LoadCustomers.java" "$samples" "$@"
