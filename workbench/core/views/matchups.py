"""Every row against every other, as a matrix of chances."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from workbench.core.analysis import Analysis, Inputs, Matchup
from workbench.core.errors import NotApplicable, NotFound
from workbench.core.game import Game
from workbench.core.kinds import Reference
from workbench.core.problems import Key
from workbench.core.ruleset import Ruleset

Pair = tuple[Key, Key]


class Matrix(NamedTuple):
    """The rows and columns by their labels, and a figure for each pair that can meet."""

    attackers: Mapping[Key, str]
    defenders: Mapping[Key, str]
    figures: Mapping[Pair, float]

    def minus(self, base: "Matrix") -> "Matrix":
        """A fight that only the mod has counts from no chance at all."""
        return self._replace(
            figures={pair: figure - base.figures.get(pair, 0) for pair, figure in self.figures.items()}
        )


def matchup_of(game: Game) -> tuple[Analysis[Any], Matchup]:
    for analysis in game.analyses:
        if analysis.matchup:
            return analysis, analysis.matchup
    raise NotFound(f"{game.title} has no analysis that sets one row against another.")


def _one_by_one(
    analysis: Analysis[Any], matchup: Matchup, ruleset: Ruleset, inputs: Inputs
) -> Callable[[Any, Any], Fraction | float]:
    def figure(attacker: Key, defender: Key) -> Fraction | float:
        pair = inputs.changed({matchup.attacker: attacker, matchup.defender: defender})
        result = analysis.run(ruleset, pair).results.get(matchup.result)
        if result is None or result.value is None or isinstance(result.value, str):
            raise NotApplicable("There is no such result.")
        return result.value

    return figure


@lru_cache(maxsize=8)
def _of_base(analysis: Analysis[Any], base: Ruleset, inputs: Inputs) -> Matrix:
    return matrix(analysis, base, inputs)


def _rows_that_differ(analysis: Analysis[Any], base: Ruleset, ruleset: Ruleset) -> set[Key] | None:
    """Those whose fights alone can have moved, or None if any fight may have."""
    matchup, own = analysis.matchup, analysis.matchup_table
    if matchup is None or matchup.shared_rows is None or own is None:
        return None
    if any(table is not base[name] for name, table in ruleset.tables.items() if name != own):
        return None
    differing = {key for key, row in ruleset[own].items() if row is not base[own].get(key)}
    return differing if differing.isdisjoint(matchup.shared_rows) else None


def of_base_and_mod(analysis: Analysis[Any], base: Ruleset, ruleset: Ruleset, inputs: Inputs) -> tuple[Matrix, Matrix]:
    before, rows = _of_base(analysis, base, inputs), _rows_that_differ(analysis, base, ruleset)
    return before, matrix(analysis, ruleset, inputs, None if rows is None else (before, rows))


def matrix(
    analysis: Analysis[Any], ruleset: Ruleset, inputs: Inputs, like: tuple[Matrix, set[Key]] | None = None
) -> Matrix:
    """In the circumstances that `inputs` give. A row or a column without any fight is left out.

    `like` is a matrix that holds for every fight but those of some rows.
    """
    matchup = analysis.matchup
    assert matchup is not None
    kinds = (analysis.kinds[name] for name in (matchup.attacker, matchup.defender))
    attackers, defenders = (kind.choices(ruleset) if isinstance(kind, Reference) else {} for kind in kinds)
    figure = (
        matchup.quick(ruleset.as_read, inputs) if matchup.quick else _one_by_one(analysis, matchup, ruleset, inputs)
    )
    figures: dict[Any, float] = {}
    known: Mapping[Any, float] = like[0].figures if like else {}
    for attacker in attackers:
        for defender in defenders:
            if like and attacker not in like[1] and defender not in like[1]:
                if (pair := (attacker, defender)) in known:
                    figures[pair] = known[pair]
                continue
            try:  # noqa: SIM105 - suppress would cost more than most of the fights
                figures[attacker, defender] = float(figure(attacker, defender))
            except NotApplicable:
                pass
    fighting, fought = {pair[0] for pair in figures}, {pair[1] for pair in figures}
    return Matrix(
        {key: label for key, label in attackers.items() if key is not None and key in fighting},
        {key: label for key, label in defenders.items() if key is not None and key in fought},
        figures,
    )


def idle_inputs(matchup: Matchup, inputs: Inputs, fights: Matrix) -> set[str]:
    """The two sides, and the inputs that play no part for any attacker or defender."""
    one_each = {pair for side in (0, 1) for pair in {pair[side]: pair for pair in fights.figures}.values()}
    sides = (matchup.attacker, matchup.defender)
    each = [set(inputs.model_copy(update=dict(zip(sides, pair, strict=True))).irrelevant()) for pair in one_each]
    return set(sides) | (set.intersection(*each) if each else set())
