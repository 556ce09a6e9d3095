"""The text of the UI mod."""

from collections.abc import Iterator, Mapping

from workbench.core.problems import Key
from workbench.core.ruleset import Ruleset
from workbench.games.aoe2.dat.building import Built
from workbench.games.aoe2.design import words
from workbench.games.aoe2.design.program import Design, Program
from workbench.games.aoe2.ids import CIV_DESCRIPTIONS, CIV_NAMES, CIV_TOOLTIPS, CREATION, TOOLTIP

FILE_NAME = "key-value-modded-strings-utf8.txt"
_DESCRIPTIONS = range(120150, 120195)
"""One tester found that a description shows only if all of these are written."""
_BREAK = "\\n"


def _description(ruleset: Ruleset, key: Key) -> str:
    row, parts = ruleset["civilizations"][key], words.description(ruleset, key)
    paragraphs = [
        [row.summary],
        *(
            [*[f"<b>{title}:<b>"] * bool(title), *(f"• {line}" for line in lines)]
            for title, lines in parts.items()
            if lines
        ),
    ]
    return (2 * _BREAK).join(filter(None, map(_BREAK.join, paragraphs)))


def _of_design(ruleset: Ruleset, design: Design, built: Built) -> Iterator[tuple[int, str]]:
    name = ruleset["civilizations"][design.key].name
    yield CIV_NAMES + design.slot, name
    yield CIV_TOOLTIPS + design.slot, f"Play as the {name}."
    yield CIV_DESCRIPTIONS + design.slot, _description(ruleset, design.key)
    things = [
        (
            symbol,
            "Build" if unit.size else "Create",
            unit.name,
            f"Only the {name} have it.{_BREAK}<hp> <attack> <armor> <piercearmor> <range>",
        )
        for symbol, unit in design.units.items()
    ]
    for symbol, tech in design.techs.items():
        kind, _, key = symbol.partition("/")
        things += [
            (
                symbol,
                *(
                    ("Upgrade to", tech.name, "")
                    if kind == "upgrade"
                    else ("Research", tech.name, words.effects(ruleset, key))
                ),
            )
        ] * tech.listed
    for symbol, verb, title, text in things:
        number = built.made[symbol].name_id
        yield number, title
        yield number + CREATION, f"{verb} {title}"
        yield number + TOOLTIP, f"{verb} <b>{title}<b> (<cost>){_BREAK}{text}"


def file(ruleset: Ruleset, program: Program, built: Built, installed: Mapping[int, str]) -> bytes:
    """For the language whose own strings are `installed`. What the mod says is the same in every language."""
    strings = {
        number: installed[number] for number in _DESCRIPTIONS if number in installed and program.designs
    } | built.renamed
    for design in program.designs:
        strings.update(_of_design(ruleset, design, built))
    return "".join(f'{number} "{text}"\r\n' for number, text in sorted(strings.items())).encode()
