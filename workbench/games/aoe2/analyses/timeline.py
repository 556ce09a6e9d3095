"""What a civilization is given as the game goes on."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Annotated

from workbench.core import names
from workbench.core.analysis import Analysis, Inputs, as_input, count
from workbench.core.errors import NotApplicable
from workbench.core.kinds import Decimal, Integer, Toggle
from workbench.core.problems import Key
from workbench.core.results import Chart, Report, show_figure
from workbench.core.ruleset import Ruleset
from workbench.games.aoe2.analyses.common import a_civ, some_allies
from workbench.games.aoe2.analyses.suggesting import for_bonuses
from workbench.games.aoe2.ids import TRICKLES
from workbench.games.aoe2.playing import play_of, slot_of
from workbench.games.aoe2.rules.play import Moment
from workbench.games.aoe2.rules.research import Player
from workbench.games.aoe2.world import unlocked_by


def _reached(age: str) -> Integer:
    return count(f"{age} Age at", "When its research ends.", 999, unit="minutes")


class Game(Inputs):
    civ: Annotated[Key | None, a_civ()] = None
    feudal_at: Annotated[int, _reached("Feudal")] = 11
    castle_at: Annotated[int, _reached("Castle")] = 21
    imperial_at: Annotated[int, _reached("Imperial")] = 35
    minutes: Annotated[int, count("Game lasts", "The end of the timeline.", 999, unit="minutes")] = 50
    upgrades: Annotated[bool, Toggle("All upgrades", "Everything is researched as soon as it is on offer.")] = False
    allies: Annotated[tuple[Key, ...], some_allies()] = ()

    def stretches(self, ruleset: Ruleset) -> Iterator[tuple[float, float, Player]]:
        """From which second to which the player stays the same."""
        play, end, starts = (
            play_of(ruleset),
            60 * self.minutes,
            [0, 60 * self.feudal_at, 60 * self.castle_at, 60 * self.imperial_at],
        )
        if starts != sorted(starts):
            raise NotApplicable("The ages must come in their order.")
        times = sorted(
            {start + delay for start in starts for delay in (0, *(timer.seconds for timer in play.linked.timers))}
        )
        allies = tuple(slot_of(ruleset, ally) for ally in self.allies)
        for begun, ended in pairwise([*(time for time in times if time <= end), end]):
            waited = tuple(begun - start for start in starts if start <= begun)
            yield begun, ended, play.player(Moment(slot_of(ruleset, self.civ), waited, self.upgrades, allies=allies))


class _Rate(Inputs):
    per_minute: Annotated[float, Decimal("Try more food", "A steady trickle to try, besides the civilization's.")] = 0


class Trickle(_Rate, Game):
    pass


def _trickle(ruleset: Ruleset, given: Trickle) -> Report:
    report = Report()
    stretches = [(begun / 60, ended / 60, player) for begun, ended, player in given.stretches(ruleset)]
    for name, resource in TRICKLES.items():
        rates = [
            (begun, ended, player.resources.get(resource, 0) + given.per_minute * (name == "food"))
            for begun, ended, player in stretches
        ]

        def total(until: float, rates: list[tuple[float, float, float]] = rates) -> float:
            return round(sum(rate * max(min(ended, until) - begun, 0) for begun, ended, rate in rates), 6)

        paid = total(given.minutes)
        report.add(
            f"trickle_{name}",
            f"{name.capitalize()} by minute {given.minutes}",
            paid,
            headline=bool(paid) or name == "food",
        )
        for rate, run in groupby(rates, key=lambda stretch: stretch[2]):
            (begun, *_), (_, ended, _) = (listed := [*run])[0], listed[-1]
            if rate and ended > begun:
                report.steps.append(
                    f"Minutes {show_figure(begun)} to {show_figure(ended)}: {show_figure(ended - begun)} × "
                    f"{show_figure(rate)} = {show_figure((ended - begun) * rate)} {name}"
                )
        if paid or (
            name == "food"
            and not any(player.resources.get(one) for one in TRICKLES.values() for *_, player in stretches)
        ):
            step = 5 * max(1, given.minutes // 60)
            report.charts[name] = Chart(
                f"{name.capitalize()} from the trickle so far",
                "Minute" if name == "food" else f"Minute, for {name}",
                {minute: total(minute) for minute in range(0, given.minutes + 1, step)},
                name,
            )
    return report


def _timeline(ruleset: Ruleset, given: Game) -> Report:
    play, report = play_of(ruleset), Report()
    plain = given.model_copy(update={"civ": None, "allies": ()})
    seen, spawned, counts = set[int](), 0, {}
    for (begun, _, player), (_, _, usual) in zip(given.stretches(ruleset), plain.stretches(ruleset), strict=True):
        fresh = [
            play.world.techs[key]
            for key in player.done
            if key not in seen and key not in usual.done and key in play.world.techs
        ]
        seen.update(key for key in player.done if key not in usual.done)
        gained = [*dict.fromkeys(tech.name for tech in fresh if tech.commands and not unlocked_by(tech))]
        units = (
            f"{command.c} {play.world.units[command.a].name}"
            for _, command in player.spawned[spawned:]
            if command.a in play.world.units
        )
        gained, spawned = [*gained, *(f"{unit} appears" for unit in units)], len(player.spawned)
        if gained:
            counts[begun / 60] = len(gained)
            report.steps.append(f"Minute {show_figure(begun / 60)}: {names.listed(gained)}")
    report.add("gains", "Bonuses, techs and units", sum(counts.values()))
    report.add("last", "The last at minute", max(counts, default=None), headline=bool(counts))
    report.steps = report.steps or [f"Nothing by minute {given.minutes}."]
    return report


TRICKLE = Analysis(
    "trickle",
    "Trickle",
    "What a trickle of resources comes to over a game.",
    Trickle,
    _trickle,
    about=for_bonuses("trickle", inputs=lambda _ruleset, _bonus: {}),
    showcase={"per_minute": 10},
    aliases=("trickle_food",),
)


TIMELINE = Analysis(
    "timeline",
    "Timeline",
    "When a civilization's bonuses, free techs and free units come.",
    Game,
    _timeline,
    about={"civilizations": as_input("civ")}
    | for_bonuses("free_techs", "spawn", "gift", "aura", inputs=lambda _ruleset, _bonus: {}),
    showcase={"civ": 2},
    notes=("Every building that a tech needs is taken to stand.",),
)
