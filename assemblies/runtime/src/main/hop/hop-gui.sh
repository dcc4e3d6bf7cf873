#!/usr/bin/env bash
# Opens Hop GUI. JVM options go in HOP_OPTIONS.
set -euo pipefail

hop_home=$(dirname -- "$(readlink -f -- "$0")")
source "$hop_home/launch.sh"

java_options=(-DHOP_PLATFORM_RUNTIME=GUI -DHOP_AUTO_CREATE_CONFIG=Y)
if [[ $(uname -s) == Darwin ]]; then
  java_options+=(-XstartOnFirstThread)
elif [[ ${XDG_SESSION_TYPE:-} == wayland ]]; then
  # Hop's canvas does not work on SWT's Wayland back end.
  export GDK_BACKEND=x11
fi
launch org.apache.hop.ui.hopgui.HopGui "$@"
