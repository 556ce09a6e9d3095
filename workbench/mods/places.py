"""Where Workbench keeps what is its own."""

import os
from pathlib import Path

DATA_VARIABLE = "WORKBENCH_DATA"


def data_folder() -> Path:
    from platformdirs import user_data_path

    return Path(os.environ.get(DATA_VARIABLE) or user_data_path("Workbench", appauthor=False))
