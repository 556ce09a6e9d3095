#!/bin/sh
# Adds the bundle that this script lies in to the desktop's menu, for this user. Run it again after moving the bundle.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
entry=ruleset-workbench.desktop
# A desktop entry is unescaped twice: as a string, and then as a command.
program=$(printf %s "$here/workbench-window" | sed 's/[\\"`$]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
mkdir -p "$menu"
{
    grep -v -e '^Exec=' -e '^Icon=' "$here/$entry"
    printf 'Exec="%s" %%f\nIcon=%s\n' "$program" "$here/icon.png"
} >"$menu/$entry"
echo "Wrote $menu/$entry"
