"""The kinds of cell that the game's files have."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from workbench.core.kinds import I8, I16, U8, Integer, Limit, Text
from workbench.core.problems import Severity
from workbench.formats.commas import unspellable, unspellable_in_row


def _not_a_key(text: str) -> str | None:
    return "it must be a single letter" if len(text) != 1 else unspellable_in_row(text)


def name(label: str, help: str, *limits: Limit) -> Text:
    """Text in a row that the game splits at commas."""
    return Text(label, help, limits=limits, objection=unspellable_in_row)


def line(label: str, help: str, *limits: Limit) -> Text:
    """Text that has a line to itself, and so may hold commas."""
    return Text(label, help, limits=limits, objection=unspellable)


def key_letter(label: str, help: str) -> Text:
    return Text(label, help, objection=_not_a_key)


def byte(label: str, help: str, unit: str, *limits: Limit) -> Integer:
    return Integer(label, help, unit=unit, limits=limits, storage=U8)


def signed_byte(label: str, help: str, unit: str, *limits: Limit) -> Integer:
    return Integer(label, help, unit=unit, limits=limits, storage=I8)


def word(label: str, help: str, unit: str, *limits: Limit) -> Integer:
    return Integer(label, help, unit=unit, limits=limits, storage=I16)


def compiled(label: str, help: str, unit: str, low: int, high: int, section: str = "") -> Integer:
    """A figure that is part of the game's program. It has no file to overflow, so it is simply kept in range."""
    return Integer(label, help, unit=unit, bounds=(low, high), preview_only=True, section=section)


def odd(low: int | None, high: int | None, effect: str, rows: range | tuple[int, ...] | None = None) -> Limit:
    """A range outside which the game still works, but hardly as the modder meant."""
    return Limit(low, high, "odd-value", effect, Severity.WARNING, rows)


def out_of_range(low: int | None, high: int | None, effect: str, rows: tuple[int, ...] | None = None) -> Limit:
    return Limit(low, high, "out-of-range", effect, rows=rows)


TOO_MANY_TOOLS = "A colony stores at most 300 tools, so it could never be finished."
MOST_TOOLS = 30


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Dice(Integer):
    """A compiled-in figure that stands for a chance."""

    chance: Callable[[int], Fraction]


def times_in(label: str, help: str, sides: int, section: str = "") -> Dice:
    def chance(times: int) -> Fraction:
        return Fraction(times, sides)

    return Dice(label, help, unit=f"in {sides}", bounds=(0, sides), preview_only=True, section=section, chance=chance)


def one_in(label: str, help: str, section: str = "") -> Dice:
    def chance(sides: int) -> Fraction:
        return Fraction(1, sides)

    return Dice(label, help, unit="as 1 in …", bounds=(1, 1000), preview_only=True, section=section, chance=chance)
