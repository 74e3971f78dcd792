#!/bin/sh
# Remake the README's picture with the embedded model.
# Needs `scripts/setup.sh dev`, and Chromium on PATH or its path in CHROMIUM.
# Usage: scripts/screenshot.sh [PNG]
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
picture=${1:-$root/docs/frames.png}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$root/.venv/bin/srl-neural" label --format html --output "$work/frames.html" \
    --text "Sáng nay, Nam giúp Huy sửa xe đạp ở sân trường."

set --
[ "$(id -u)" != 0 ] || set -- --no-sandbox # Chromium refuses to start as root with its sandbox
"${CHROMIUM:-chromium}" "$@" --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
    --disable-component-update --disable-sync --hide-scrollbars --user-data-dir="$work/profile" \
    --host-resolver-rules="MAP * ~NOTFOUND" \
    --window-size=800,1000 --force-device-scale-factor=2 --screenshot="$work/page.png" "file://$work/frames.html" \
    2>"$work/log" || { cat "$work/log" >&2; exit 1; }

# Trim the white margin, so that the picture fits whatever tree the model gives.
"$root/.venv/bin/python" - "$work/page.png" "$picture" <<'PYTHON'
import sys
from PIL import Image, ImageOps
page = Image.open(sys.argv[1]).convert("RGB")
page.crop(ImageOps.invert(page).getbbox()).save(sys.argv[2], optimize=True)
PYTHON
echo "$picture"
