"""Where Workbench keeps what is its own."""

import os
from pathlib import Path

DATA_VARIABLE = "WORKBENCH_DATA"

CHOSEN, MODS = "game", "mods"
"""The kinds under which folders are remembered. That of a folder of mods is followed by its game's id."""


def data_folder() -> Path:
    from platformdirs import user_data_path

    return Path(os.environ.get(DATA_VARIABLE) or user_data_path("Workbench", appauthor=False))
