#!/usr/bin/env bash
# Renders the presets' thumbnails and the manual's pictures. Name some of "thumbnails", "gallery" and "editor" to make
# only those. The last needs Xvfb, xdotool and ImageMagick. Thumbnails are built in, so build again afterwards.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
orbfill=${ORBFILL_PROGRAM:-$root/build/orbfill}
presets=$root/assets/presets
images=$root/docs/images

thumbnails() {
  for scene in "$presets"/*.json; do
    "$orbfill" render "$scene" -q -o "${scene%.json}.jpg" --size 424x280
  done
}

gallery() {
  for name in clouds gasket glass gyroid hoops jar pearls twist; do
    "$orbfill" render "$presets/$name.json" -q -o "$images/$name.jpg" --size 900x600
  done
  "$orbfill" render "$presets/tumble.json" -q -o "$images/tumble.jpg" --size 900x600 --frames 52
}

editor() {
  local scratch
  scratch=$(mktemp -d)
  XDG_CONFIG_HOME=$scratch ORBFILL_EDITOR_STATE=$scratch/state xvfb-run -a -s '-screen 0 1280x720x24' bash -ec '
    "$1" &
    trap "kill $!" EXIT
    xdotool mousemove 640 710
    until grep -qs "\"resting\":true" "$ORBFILL_EDITOR_STATE"; do kill -0 $!; sleep 1; done
    import -window root -quality 92 -sampling-factor 1x1 "$2"' - "$orbfill" "$images/editor.jpg"
  rm -r "$scratch"
}

[ $# -gt 0 ] || set -- thumbnails gallery editor
for part in "$@"; do
  case $part in
  thumbnails | gallery | editor) "$part" ;;
  *) echo "usage: $0 [thumbnails] [gallery] [editor]" >&2 && exit 2 ;;
  esac
done
