#!/bin/sh
# Puts ERIK, with its icon, in the desktop's menu. Run it again if you move this folder.
set -e
here=$(cd "$(dirname "$0")" && pwd)
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
program=$(printf %s "$here/erik" | sed 's/[\\"`$]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
icon=$(printf %s "$here/erik.png" | sed 's/\\/\\\\/g')
mkdir -p "$menu"
cat >"$menu/erik.desktop" <<END
[Desktop Entry]
Type=Application
Name=ERIK
Comment=A Viking skirmish
Exec="$program" %F
Icon=$icon
Terminal=false
Categories=Game;BoardGame;
StartupWMClass=erik
END
echo "ERIK is in the menu. To take it out, delete $menu/erik.desktop"
