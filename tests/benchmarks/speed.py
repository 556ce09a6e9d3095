"""Measures the speed targets: `python tests/benchmarks/speed.py`. Exits with 1 if one is missed.

Run it on a real screen or under Xvfb. With neither it draws offscreen, which leaves out the copy to the screen.
"""

import compileall
import gc
import os
import statistics
import subprocess
import sys
import tempfile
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

EDITS = {
    "Frigate's attack, battle plot": ("units", 17, "attack"),
    "Plains' food, yield plot": ("terrain", 2, "food"),
    "Weaver's expert factor, output plot": ("professions", 11, "expert_factor"),
    "Viceroy's unskilled odds, immigrant plot": ("difficulty", 4, "immigrant_risk"),
    "Frigate's name, name pool": ("units", 17, "name"),
}


HEAVY = {
    "school of 29 pupils, first time": ("school", {"teachers": "farmer x3", "criminals": 29, "servants": 0, "free": 0}),
    "assault of 18 on 8": (
        "assault",
        {"attackers": "dragoons x12, artillery x6", "defenders": "dragoons x6, artillery x2"},
    ),
    "assault refused as too large": ("assault", {"attackers": "dragoons x60", "defenders": "dragoons x20"}),
    "march of 100 squares": ("march", {"route": "hills x50, plains x50"}),
}


def milliseconds(work, *arguments, runs=7):
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        work(*arguments)
        times.append((time.perf_counter() - started) * 1000)
    return statistics.median(times)


def analyses():
    """Each analysis at its slowest among the inputs that the window suggests; the heat map; the largest requests."""
    from workbench.core.views import matchups
    from workbench.mods.registry import load_game

    game = load_game("colonization")
    stock, slowest = game.stock("windows"), {}
    for analysis in game.analyses:
        suggested = [analysis.suggest(stock, name, key) for name, table in stock.tables.items() for key in table]
        asked = [analysis.inputs(**analysis.showcase), *filter(None, suggested)]
        slowest[analysis.id] = max(milliseconds(analysis.attempt, stock, inputs) for inputs in asked)
    fight, _ = matchups.matchup_of(game)
    heavy = {
        name: milliseconds(analysis.attempt, stock, analysis.read_inputs(stock, given), runs=1)
        for name, (wanted, given) in HEAVY.items()
        for analysis in [game.analysis(wanted)]
    }
    return slowest, milliseconds(matchups.matrix, fight, stock, fight.inputs(), runs=51), heavy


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


def launches(game_folder):
    """The median time to each stage, taking the launches in turn so that a busy moment hits them all alike."""
    ways = {
        "bare": (1, _BARE),
        "start page": (3, _WORKBENCH),
        "stock figures": (3, _WORKBENCH, "colonization"),
        "a NAMES.TXT": (3, _WORKBENCH, str(game_folder)),
    }
    rounds = [{name: launch_seconds(*way) for name, way in ways.items()} for _ in range(LAUNCHES + 1)][1:]
    return {name: [*map(statistics.median, zip(*(one[name] for one in rounds), strict=True))] for name in ways}


def keystrokes(game_folder, data_folder):
    """Milliseconds from each key press until nothing is left to repaint, and the memory in use at the end."""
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
    window = Window(data_folder)
    desk = fill(window, str(game_folder))
    window.show()
    while not desk.started:
        QTest.qWait(10)
    page, times = desk.page, {}
    watched = {
        widget: Paints()
        for widget in (
            page.grid.view.viewport(),
            page.previews.outcomes.plot.viewport(),
            page.previews.outcomes.headline,
        )
    }
    for widget, paints in watched.items():
        widget.installEventFilter(paints)
    for name, cell in EDITS.items():
        page.jump(*cell)
        QTest.qWait(100)
        editor, times[name] = page.form.fields[cell[2]].editor.widget, []
        keys = [Qt.Key.Key_S, Qt.Key.Key_Backspace] if cell[2] == "name" else [Qt.Key.Key_Up, Qt.Key.Key_Down]
        QTest.keyClick(editor, Qt.Key.Key_End)
        for number in range(KEYSTROKES):
            for paints in watched.values():
                paints.count = 0
            started = time.perf_counter()
            QTest.keyClick(editor, keys[number // 3 % 2])
            for _ in range(3):  # the scene, the layout and the paint each take a turn of the loop
                application.processEvents()
            times[name].append((time.perf_counter() - started) * 1000)
            if not all(paints.count for paints in list(watched.values())[: 2 if cell[2] == "name" else 3]):
                raise SystemExit(f"{name}: keystroke {number} did not repaint the grid, the plot and the preview.")
            QTest.qWait(KEY_REPEAT_MS)
    page.jump(*(cell := ("units", 17, "attack")))
    views = {}
    for title in page.VIEWS[1:]:
        page.open_view(title)
        page.jump(*cell)
        QTest.qWait(200)
        editor, views[title] = page.form.fields[cell[2]].editor.widget, []
        for number in range(KEYSTROKES // 3):
            started = time.perf_counter()
            QTest.keyClick(editor, [Qt.Key.Key_Up, Qt.Key.Key_Down][number // 3 % 2])
            for _ in range(3):
                application.processEvents()
            views[title].append((time.perf_counter() - started) * 1000)
            QTest.qWait(KEY_REPEAT_MS)
    for table in page.sidebar.tables:
        page.jump(table)
        application.processEvents()
    gc.collect()
    return times, views, psutil.Process().memory_info().rss / 2**20


def main():
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    missed = []

    def report(name, figure, target, unit, remark=""):
        missed.extend([name] * (figure > target))
        print(f"  {name:44}{figure:7.2f} {unit:4} target {target:<5}{'MISSED' if figure > target else 'met':8}{remark}")

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        import workbench

        compileall.compile_dir(Path(workbench.__file__).parent, quiet=1)  # as any install is
        os.environ["WORKBENCH_DATA"] = scratch
        game_folder = Path(scratch, "game")
        workbench.open("colonization:dos").export(game_folder, create=True)
        seconds = launches(game_folder)
        (bare,) = seconds.pop("bare")
        print(f"Launch to a visible window, against {bare:.3f} s for a bare PySide6 window (medians of {LAUNCHES})")
        for name, (visible, filled, ready) in seconds.items():
            later = f"filled after {filled:.3f} s ({filled / bare:.1f}x), all loaded after {ready:.3f} s"
            report(name, visible / bare, 2.5, "x", f"{visible:.3f} s; {later}")
        times, views, memory = keystrokes(game_folder, Path(scratch))
    print(f"Keystroke to repainted grid, preview and plot (95th percentile of {KEYSTROKES})")
    for name, taken in times.items():
        report(name, statistics.quantiles(taken, n=20)[-1], 16, "ms", f"median {statistics.median(taken):.1f} ms")
    print("The same with a view for balancing in front, against the repeat of a held key")
    for name, taken in views.items():
        report(
            name,
            statistics.quantiles(taken, n=20)[-1],
            KEY_REPEAT_MS,
            "ms",
            f"median {statistics.median(taken):.1f} ms",
        )
    slowest, heat_map, heavy = analyses()
    print(f"The slowest three of {len(slowest)} analyses, and the heat map (medians)")
    for name in sorted(slowest, key=slowest.get, reverse=True)[:3]:
        report(name, slowest[name], 5, "ms")
    report("every unit against every other", heat_map, 16, "ms")
    print("The largest requests, which must not hold up the window")
    for name, taken in heavy.items():
        report(name, taken, 100, "ms")
    print("Memory")
    report("resident, after the edits and every table", memory, 200, "MiB")
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
