"""What the benchmarks of the games share."""

import gc
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

import psutil

LAUNCHES = 9
KEYSTROKES = 300
KEY_REPEAT_MS = 30

# Each launch prints a line once the first paint of its window has been flushed to the screen.
_WATCH_FOR_PAINT = """
import os
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

class Watcher(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            QTimer.singleShot(0, lambda: print(flush=True))
        return False

def show(window, show=QMainWindow.show):
    window.installEventFilter(Watcher(window))
    show(window)

QMainWindow.show = show
"""
_BARE = "app = QApplication([]); window = QMainWindow(); window.resize(1280, 720); window.show(); app.exec()"
# Workbench prints two more: once its table or start page has been painted, and once all is loaded.
_WORKBENCH = """
from workbench.cli.main import main
from workbench.ui import app

def fill(window, source, fill=app.fill):
    desk = fill(window, source)
    window.installEventFilter(Watcher(window))
    desk.ready.connect(lambda: print(flush=True))
    return desk

app.fill = fill
main()
"""

MISSED = []


def scratch():
    return Path(os.environ["WORKBENCH_DATA"])


def report(name, figure, target, unit, remark="", least=False):
    missed = figure < target if least else figure > target
    MISSED.extend([name] * missed)
    print(f"  {name:44}{figure:7.2f} {unit:4} target {target:<5}{'MISSED' if missed else 'met':8}{remark}", flush=True)


def milliseconds(work, *arguments, runs=7):
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        work(*arguments)
        times.append((time.perf_counter() - started) * 1000)
    return statistics.median(times)


def launch_seconds(stages, code, *arguments):
    started, reached = time.perf_counter(), []
    command = [sys.executable, "-c", _WATCH_FOR_PAINT + code, *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        while len(reached) < stages:
            if not child.stdout.readline():
                raise SystemExit("The window did not open.")
            reached.append(time.perf_counter() - started)
        child.kill()
    return reached


def launches(sources):
    """The median time to each stage, taking the launches in turn so that a busy moment hits them all alike."""
    ways = {"bare": (1, _BARE), **{name: (3, _WORKBENCH, *map(str, source)) for name, source in sources.items()}}
    rounds = [{name: launch_seconds(*way) for name, way in ways.items()} for _ in range(LAUNCHES + 1)][1:]
    seconds = {name: [*map(statistics.median, zip(*(one[name] for one in rounds), strict=True))] for name in ways}
    (bare,) = seconds.pop("bare")
    print(f"Launch to a visible window, against {bare:.3f} s for a bare PySide6 window (medians of {LAUNCHES})")
    for name, (visible, filled, ready) in seconds.items():
        later = f"filled after {filled:.3f} s ({filled / bare:.1f}x), all loaded after {ready:.3f} s"
        report(name, visible / bare, 2.5, "x", f"{visible:.3f} s; {later}")


def slowest_analyses(game, ruleset, target):
    """Each analysis at its slowest among the inputs that the window suggests."""
    slowest = {}
    for analysis in game.analyses:
        suggested = [analysis.suggest(ruleset, name, key) for name, table in ruleset.tables.items() for key in table]
        asked = [analysis.inputs(**analysis.showcase), *filter(None, suggested)]
        slowest[analysis.id] = max(milliseconds(analysis.attempt, ruleset, inputs) for inputs in asked)
    print(f"The slowest three of {len(slowest)} analyses (medians)")
    for name in sorted(slowest, key=slowest.get, reverse=True)[:3]:
        report(name, slowest[name], target, "ms")


def keystrokes(source, edits, further=None):
    """Milliseconds from each key press until nothing is left to repaint, and the memory in use at the end.

    The first of the `edits` is made again with each view in front. `further(page, settle)` measures more there.
    """
    from PySide6.QtCore import QEvent, QObject, Qt
    from PySide6.QtTest import QTest

    from workbench.ui.app import fill, make_application
    from workbench.ui.window import Window

    class Paints(QObject):
        count = 0

        def eventFilter(self, watched, event):
            self.count += event.type() == QEvent.Type.Paint
            return False

    application = make_application()
    window = Window(scratch())
    desk = fill(window, str(source))
    window.show()
    while not desk.started:
        QTest.qWait(10)
    page, outcomes = desk.page, desk.page.previews.outcomes
    watched = {widget: Paints() for widget in (page.grid.view.viewport(), outcomes.plot.viewport(), outcomes.headline)}
    for widget, paints in watched.items():
        widget.installEventFilter(paints)

    def measure(name, cell, count, target, repainted):
        page.jump(*cell)
        QTest.qWait(200)
        editor, times = page.form.fields[cell[2]].editor.widget, []
        keys = [Qt.Key.Key_S, Qt.Key.Key_Backspace] if cell[2] == "name" else [Qt.Key.Key_Up, Qt.Key.Key_Down]
        QTest.keyClick(editor, Qt.Key.Key_End)
        for number in range(count):
            for paints in watched.values():
                paints.count = 0
            started = time.perf_counter()
            QTest.keyClick(editor, keys[number // 3 % 2])
            for _ in range(3):  # the scene, the layout and the paint each take a turn of the loop
                application.processEvents()
            times.append((time.perf_counter() - started) * 1000)
            if not all(paints.count for paints in list(watched.values())[:repainted]):
                raise SystemExit(f"{name}: keystroke {number} did not repaint the grid, the plot and the preview.")
            QTest.qWait(KEY_REPEAT_MS)
        report(name, statistics.quantiles(times, n=20)[-1], target, "ms", f"median {statistics.median(times):.1f} ms")

    print(f"Keystroke to repainted grid, preview and plot (95th percentile of {KEYSTROKES})")
    for name, cell in edits.items():
        measure(name, cell, KEYSTROKES, 16, 2 if cell[2] == "name" else 3)
    if further:
        further(page, lambda: [application.processEvents() for _ in range(3)])
    print("The same with a view for balancing in front, against the repeat of a held key")
    for title in map(page.previews.tabs.tabText, range(1, page.previews.tabs.count())):
        page.jump(*(cell := next(iter(edits.values()))))
        page.open_view(title)
        measure(title, cell, KEYSTROKES // 3, KEY_REPEAT_MS, 0)
    for table in page.sidebar.tables:
        page.jump(table)
        application.processEvents()
    gc.collect()
    print("Memory")
    report("resident, after the edits and every table", psutil.Process().memory_info().rss / 2**20, 200, "MiB")
