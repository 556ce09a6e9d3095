"""Starts the window."""

import os
import signal
import sys
import traceback
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from platformdirs import user_data_path

from workbench.core.errors import WorkbenchError
from workbench.mods.sources import open_source

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

DATA_VARIABLE = "WORKBENCH_DATA"


def data_folder() -> Path:
    return Path(os.environ.get(DATA_VARIABLE) or user_data_path("Workbench", appauthor=False))


def make_application() -> "QApplication":
    try:
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise WorkbenchError(
            f"Qt could not be loaded ({error}); packaging/launch.py installs what it needs."
        ) from error
    application = QApplication(["workbench"])
    application.setApplicationName("Workbench")
    application.setStyle("Fusion")
    return application


def run(source: str | None) -> None:
    document = None if source is None else open_source(source)
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise WorkbenchError("There is no display to open the window on; 'workbench --help' lists the commands.")
    application = make_application()
    from workbench.ui.widgets import tell
    from workbench.ui.window import Window

    window = Window(data_folder(), document)
    reporting = False

    def report(_kind: type[BaseException], error: BaseException, _trace: TracebackType | None) -> None:
        nonlocal reporting
        if not reporting:
            reporting = True
            window.filing.keeper.flush()
            if isinstance(error, WorkbenchError):
                tell(window, "That could not be done", str(error))
            else:
                text = "Something went wrong inside Workbench. Your work is still here; save it before you go on."
                tell(window, "Unexpected error", text, details="".join(traceback.format_exception(error)))
            reporting = False

    sys.excepthook = report
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C ends it like a crash, and the next start offers the work
    window.show()
    application.exec()
