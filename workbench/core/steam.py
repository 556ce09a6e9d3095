"""Where Steam keeps its games on this machine."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

_HOMES = (
    ".steam/steam",
    ".steam/debian-installation",
    ".local/share/Steam",
    "snap/steam/common/.local/share/Steam",
    ".var/app/com.valvesoftware.Steam/.local/share/Steam",
    "Library/Application Support/Steam",
)


def program_folders() -> list[Path]:
    return [Path(root) for name in ("PROGRAMFILES(X86)", "PROGRAMFILES") if (root := os.environ.get(name))]


def steam_libraries() -> list[Path]:
    on_windows = sys.platform == "win32"
    roots = [root / "Steam" for root in program_folders()] if on_windows else [Path.home() / home for home in _HOMES]
    for root in list(roots):
        with suppress(OSError):
            listed = (root / "steamapps" / "libraryfolders.vdf").read_text("utf-8", "replace")
            roots += [Path(path.replace("\\\\", "\\")) for path in re.findall(r'"path"\s+"(.*?)"', listed)]
    return list(dict.fromkeys(roots))
