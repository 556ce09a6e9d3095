"""Timing, and the line that each figure is printed on."""

import os
import statistics
import time
from pathlib import Path

MISSED = []


def scratch():
    return Path(os.environ["WORKBENCH_DATA"])


def milliseconds(work, *arguments, runs=7):
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        work(*arguments)
        times.append((time.perf_counter() - started) * 1000)
    return statistics.median(times)


def _yardstick():
    return len({number: str(number) for number in range(50_000)})


def report(name, figure, target, unit, baseline=None, *, least=False):
    """Without a baseline of its own, a time is set against a fixed piece of plain Python, timed just after it."""
    missed = target is not None and (figure < target if least else figure > target)
    MISSED.extend([name] * missed)
    if baseline is None:
        baseline = f"{figure / (usual := milliseconds(_yardstick)):.1f}x the yardstick's {usual:.1f} ms"
    verdict = "" if target is None else f"target {target:<5}{'MISSED' if missed else 'met'}"
    print(f"  {name:44}{figure:7.2f} {unit:4} {verdict:20}{baseline}", flush=True)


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
