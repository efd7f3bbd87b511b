#!/usr/bin/env bash
# Records docs/nova.gif and docs/pictures/ from the real game, in an xterm of 80x24 on a virtual
# display. CAROM names the program; without it, a release is built.
# Needs xvfb, xauth, xterm, xdotool, ffmpeg and the DejaVu fonts.
set -euo pipefail
[[ -z ${CAROM:-} ]] || CAROM=$(realpath "$(command -v "$CAROM")")
cd "$(dirname "$0")/.."

if [[ -z ${RECORDING:-} ]]; then
  [[ -n ${CAROM:-} ]] || cargo build --release --locked
  CAROM=${CAROM:-target/release/carom} RECORDING=1 \
    exec xvfb-run -a -s '-screen 0 1024x768x24' docs/record.sh
fi

work=$(mktemp -d)
terminal=
trap '[[ -z $terminal ]] || kill $terminal; rm -r "$work"' EXIT

# record FILE TABLE SEED SECONDS OPTION...: lets a demo run that long, and then films it. The
# options tell ffmpeg when to stop.
record() {
  local file=$1 table=$2 seed=$3 seconds=$4 window
  shift 4
  LC_ALL=C.UTF-8 xterm -fa 'DejaVu Sans Mono' -fs 11 -bg black -b 0 -geometry 80x24+0+0 -e \
    env CAROM_HOME="$work" "$CAROM" demo "$table" --seed "$seed" --color true &
  terminal=$!
  window=$(xdotool search --sync --onlyvisible --class xterm | head -n 1)
  sleep "$seconds"
  ffmpeg -loglevel error -y -f x11grab -draw_mouse 0 -framerate 25 -window_id "$window" \
    -i "$DISPLAY" "$@" -c:v rawvideo "$work/film.nut"
  kill $terminal
  wait $terminal || true
  terminal=
  ffmpeg -loglevel error -y -i "$work/film.nut" \
    -vf 'split[a][b];[a]palettegen[colors];[b][colors]paletteuse=dither=none' "$file"
}

picture() {
  record "docs/pictures/$1.png" "$@" -frames:v 1
}

mkdir -p docs/pictures
record docs/nova.gif nova 25 6 -t 12
picture nova 25 4
picture keep 3 3
picture foundry 3 4.5
picture reef 3 7
picture circuit 3 7
picture classic 3 4
picture squash 2 1.4
