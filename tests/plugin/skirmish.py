"""Skirmish keeps its units in ARMY.TXT, one on each line: a name, an attack and a defence."""

import re
from typing import Annotated

from workbench import plugin as wb

ONE_DIGIT = wb.Limit(1, 9, "out-of-range", "The game reads only one digit, and divides by it.")
ROW = re.compile(rb"^(?P<name>[ -+\--~]+), *(?P<attack>-?\d{1,9}), *(?P<defence>-?\d{1,9})", re.MULTILINE)
STOCK = b"Spears, 2, 3\nRiders, 4, 2\n"


class Unit(wb.Record):
    name: Annotated[str, wb.Text("Name", "What the game calls it.")]
    attack: Annotated[int, wb.Integer("Attack", "Counts when it strikes.", limits=(ONE_DIGIT,))]
    defence: Annotated[int, wb.Integer("Defence", "Counts when it is struck.", limits=(ONE_DIGIT,))]


def price(ruleset, key):
    return 5 * (ruleset["units"][key].attack + ruleset["units"][key].defence)


PRICE = wb.Derived("price", "Price", "Five for each point.", price, "gold")
UNITS = wb.TableSpec("units", "Units", "All that fights.", Unit, derived=(PRICE,))


def ruleset_of(data):
    rows = ({field: cell.decode() for field, cell in row.groupdict().items()} for row in ROW.finditer(data))
    return wb.Ruleset("first", {"units": wb.Table(UNITS, {key: Unit(**row) for key, row in enumerate(rows)})})


class Strike(wb.Inputs):
    attacker: Annotated[int, wb.Reference("Attacker", "Who strikes.", table="units")] = 0


def strike(ruleset, given):
    units, report = ruleset["units"], wb.Report()
    attack = max(units[given.attacker].attack, 1)
    chances = {key: attack / (attack + max(unit.defence, 1)) for key, unit in units.items()}
    report.add("best", "Best chance", max(chances.values()), wb.CHANCE)
    report.steps.append(f"{attack} over {attack} plus the defence")
    report.charts["wins"] = wb.Chart("Chance to win", "Defender", chances, wb.CHANCE, units.labels)
    return report


class ArmyReader(wb.Reader):
    file_name, editions = "ARMY.TXT", ("first",)

    def recognises(self, data):
        return bool(ROW.match(data))

    def read(self, file, edition=None):
        lines = [file.data.count(b"\n", 0, row.start()) + 1 for row in ROW.finditer(file.data)]
        places = {("units", key, field): line for key, line in enumerate(lines) for field in ROW.groupindex}
        return wb.Reading(ruleset_of(file.data), file, lines=places)


class ArmyTarget(wb.PatchTarget):
    id, title, edition, reader = "first", "Skirmish", "first", ArmyReader()

    def create(self, stock):
        return STOCK

    def patch(self, data, values):
        for (_table, key, field), value in values.items():
            for row in list(ROW.finditer(data))[key : key + 1]:
                data = data[: row.start(field)] + str(value).encode() + data[row.end(field) :]
        return data

    def next_steps(self, written):
        return ["Restart the game."]


STRIKE = wb.Analysis("strike", "Strike", "One blow.", Strike, strike, about={"units": wb.as_input("attacker")})
GAME = wb.Game(
    "skirmish",
    "Skirmish",
    (wb.Edition("first", "First edition"),),
    stock=lambda edition: ruleset_of(STOCK),
    readers=(ArmyReader(),),
    load_analyses=lambda: (STRIKE,),
    load_targets=lambda: (ArmyTarget(),),
)
