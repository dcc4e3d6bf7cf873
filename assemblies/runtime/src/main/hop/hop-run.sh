#!/usr/bin/env bash
# Runs a pipeline or a workflow. JVM options go in HOP_OPTIONS.
set -euo pipefail

hop_home=$(dirname -- "$(readlink -f -- "$0")")
source "$hop_home/launch.sh"

java_options=(-DHOP_PLATFORM_RUNTIME=Run -Djava.awt.headless=true)
# With less inlining Java compiles for half as long, and a load's code runs as fast.
java_options+=(-XX:FreqInlineSize=100 -XX:InlineSmallCode=800 -XX:MaxInlineLevel=9)
launch org.apache.hop.run.HopRun "$@"
