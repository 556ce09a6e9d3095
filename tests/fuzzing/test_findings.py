"""What the fuzzer has found, each widened to its whole kind."""

import json

import pytest

import workbench
from workbench.bundled import EXAMPLES
from workbench.core.compound import References
from workbench.mods import folder
from workbench.mods.sources import open_source


def naming_nothing(game, nothing):
    """For each field that names rows, the text of a mod in which it names none."""
    ruleset = open_source(EXAMPLES / "wardens" if game == "aoe2" else game).draft.ruleset
    for name, table in ruleset.shown.items():
        for field, kind in table.spec.references.items():
            row = f"added.{name}.any" if table.spec.open else f"changes.{name}.{next(iter(table))}"
            owner = "[added.civilizations.ours]" if game == "aoe2" and name != "civilizations" else ""
            value = json.dumps([nothing] if isinstance(kind, References) else nothing)
            yield name, f"format = 1\ngame = '{game}'\n{row}.{field} = {value}\n{owner}"


@pytest.mark.parametrize("nothing", ["Peta?ds", 99_999, -7, "elite/none"])
@pytest.mark.parametrize("game", workbench.games())
def test_a_reference_to_nothing_is_a_problem_and_stops_no_preview(tmp_path, game, nothing):
    for name, text in naming_nothing(game, nothing):
        draft = folder.load(tmp_path, text.encode())
        assert "broken-reference" in {problem.code for problem in draft.problems}, text
        ruleset = draft.ruleset
        key = "any" if "any" in ruleset[name] else next(iter(ruleset[name]))
        for column in ruleset[name].spec.derived:
            ruleset.derived(name, key, column)
        for analysis in draft.game.analyses:
            if (inputs := analysis.suggest(ruleset, name, key)) is not None:
                analysis.attempt(ruleset, inputs)
