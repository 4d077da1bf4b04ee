#!/bin/sh
# Puts the bundle that this script stands in on the desktop's menu, for this user.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/hardpoint.desktop
# The desktop entry format escapes once for its quotes and once more for its strings.
program=$(printf '%s' "$here/hardpoint" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')

mkdir -p "$data/applications" "$data/icons/hicolor/scalable/apps"
cp "$here/hardpoint.svg" "$data/icons/hicolor/scalable/apps/"
grep -v '^Exec=' "$here/hardpoint.desktop" >"$entry"
printf 'Exec="%s"\n' "$program" >>"$entry"
echo "Hardpoint is on the menu. To take it off, delete $entry"
