#!/usr/bin/env bash
# Records docs/nova.gif from the real game, in an xterm of 80x24 on a virtual display.
# Needs xvfb, xauth, xterm, xdotool, ffmpeg and the DejaVu fonts.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ -z ${RECORDING:-} ]]; then
  cargo build --release
  RECORDING=1 exec xvfb-run -a -s '-screen 0 1024x768x24' docs/record.sh
fi

work=$(mktemp -d)
LANG=C.UTF-8 xterm -fa 'DejaVu Sans Mono' -fs 11 -bg black -geometry 80x24+0+0 -e \
  env CAROM_HOME="$work" target/release/carom demo nova --seed 3 --color true &
terminal=$!
trap 'kill $terminal; rm -r "$work"' EXIT

window=$(xdotool search --sync --onlyvisible --class xterm | head -n 1)
ffmpeg -loglevel error -f x11grab -draw_mouse 0 -framerate 25 -window_id "$window" -i "$DISPLAY" \
  -t 12 -c:v rawvideo "$work/game.nut"
ffmpeg -loglevel error -y -i "$work/game.nut" \
  -vf 'split[a][b];[a]palettegen[colors];[b][colors]paletteuse=dither=none' docs/nova.gif
