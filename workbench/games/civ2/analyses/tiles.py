"""A tile: what it yields, and how long work on it takes."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any

from workbench.core.analysis import Analysis, Inputs, Suggest, count, for_row
from workbench.core.errors import NotApplicable
from workbench.core.kinds import Choice, Integer, Reference, Toggle
from workbench.core.results import Chart, Report
from workbench.core.ruleset import Ruleset, Table
from workbench.games.civ2.analyses.common import Government, River
from workbench.games.civ2.rules import land
from workbench.games.civ2.rules.land import JOBS, MOST_WORK, Tile
from workbench.games.civ2.slots import MAPS, YES, Governments, Terrains, on_map, resource_key

_GOODS = ("food", "shields", "trade")
_ON_LAND = ("irrigation", "farmland", "mine", "road", "railroad", "river", "supermarket", "superhighways")


class _Ground(Inputs):
    terrain: Annotated[
        int, Reference("Terrain", "The tile's terrain, by its row on the first map.", table="terrain")
    ] = Terrains.GRASSLAND
    map: Annotated[int, Integer("Map", "Which of Test of Time's maps.", bounds=(0, MAPS - 1))] = 0

    def table(self, ruleset: Ruleset, name: str) -> Table[Any]:
        if self.terrain not in ruleset.tables.get(on_map("terrain", self.map), ()):
            raise NotApplicable(f"The file has no such terrain for map {self.map}.")
        return ruleset[on_map(name, self.map)]

    def irrelevant(self) -> Collection[str]:
        return () if self.map else ("map",)


class Worked(_Ground):
    resource: Annotated[
        int,
        Choice("Resource", "Which of the terrain's two the tile has.", options={0: "None", 1: "First", 2: "Second"}),
    ] = 0
    government: Government = Governments.MONARCHY
    shield: Annotated[bool, Toggle("Shield", "A grassland tile with one.")] = False
    irrigation: Annotated[bool, Toggle("Irrigation", "The tile has it.")] = False
    farmland: Annotated[bool, Toggle("Farmland", "The tile has it.")] = False
    mine: Annotated[bool, Toggle("Mine", "The tile has one.")] = False
    road: Annotated[bool, Toggle("Road", "The tile has one.")] = False
    railroad: Annotated[bool, Toggle("Railroad", "The tile has one.")] = False
    river: River = False
    pollution: Annotated[bool, Toggle("Pollution", "It halves each yield.")] = False
    city_tile: Annotated[bool, Toggle("The city's own tile", "It counts as irrigated, with a road.")] = False
    knows_railroad: Annotated[bool, Toggle("Railroad is known", "The city's tile then has one.")] = False
    celebrating: Annotated[bool, Toggle("Celebrating", "The city is.")] = False
    supermarket: Annotated[bool, Toggle("Supermarket", "The city has one.")] = False
    superhighways: Annotated[bool, Toggle("Superhighways", "The city has them.")] = False
    harbor: Annotated[bool, Toggle("Harbor", "The city has one.")] = False
    offshore: Annotated[bool, Toggle("Offshore Platform", "The city has one.")] = False
    colossus: Annotated[bool, Toggle("Colossus", "The city has it.")] = False
    king_richard: Annotated[bool, Toggle("King Richard's Crusade", "The city has it.")] = False

    def irrelevant(self) -> Collection[str]:
        return [
            *super().irrelevant(),
            *(_ON_LAND if self.terrain == Terrains.OCEAN else ("harbor", "offshore")),
            *(() if self.terrain == Terrains.GRASSLAND else ("shield",)),
            *(() if self.city_tile else ("knows_railroad",)),
        ]


def _yield(ruleset: Ruleset, given: Worked) -> Report:
    table, key, report = given.table(ruleset, "terrain"), given.terrain, Report()
    starts, start = (
        (given.table(ruleset, "resources"), resource_key(key, given.resource == 2)) if given.resource else (table, key)
    )
    idle = given.irrelevant()
    tile = Tile._make(name not in idle and getattr(given, name) for name in Tile._fields)
    amounts = dict(zip(_GOODS, land.yields(key, table[key], starts[start], tile, report.steps), strict=True))
    for good, amount in amounts.items():
        report.add(good, good.capitalize(), amount)
    report.charts["yields"] = Chart(
        starts.label(start), "Yield", amounts, "a turn", {good: good.capitalize() for good in _GOODS}
    )
    return report


class Job(_Ground):
    job: Annotated[str, Choice("Job", "The work to be done.", options={job: job.capitalize() for job in JOBS})] = "road"
    settlers: Annotated[int, count("Settlers", "Workers of any slot but 1.", 99)] = 1
    engineers: Annotated[int, count("Engineers", "Workers of slot 1, who do twice as much.", 99)] = 0
    river: River = False


def _work(ruleset: Ruleset, given: Job) -> Report:
    table, report = given.table(ruleset, "terrain"), Report()
    if not land.rate(given.job, given.settlers, given.engineers):
        raise NotApplicable("Only engineers can transform." if given.settlers else "Nobody is working.")
    work = {job: land.work(ruleset, given.terrain, table[given.terrain], job, river=given.river) for job in JOBS}
    rates = {job: land.rate(job, given.settlers, given.engineers) for job in JOBS}
    turns = {
        job: max(-(-one // rates[job]), 1)
        for job, one in work.items()
        if one is not None and one <= MOST_WORK and rates[job]
    }
    if (needed := work[given.job]) is None:
        raise NotApplicable(f"{table.label(given.terrain)} does not allow that job: {given.job}.")
    report.steps.append(f"Work needed: {needed}. Done each turn: {rates[given.job]}")
    report.add("turns", given.job.capitalize(), turns.get(given.job, "never"), "turns" * (given.job in turns))
    report.add("work", "Work", needed)
    if needed > MOST_WORK:
        report.notes.append(f"The game counts work only up to {MOST_WORK}, so this never ends.")
    report.charts["by_job"] = Chart(
        table.label(given.terrain), "Job", turns, "turns", {job: job.capitalize() for job in turns}
    )
    return report


def _of_map(number: int, *, resources: bool, improved: bool) -> Suggest:
    def suggest(ruleset: Ruleset, key: int) -> Mapping[str, object] | None:
        terrain = key // 2 if resources else key
        if terrain not in ruleset["terrain"]:
            return None
        inputs: dict[str, object] = {"terrain": terrain, "map": number}
        if not improved:
            return inputs | {"settlers": 0, "engineers": 1}
        row, on_land = ruleset[on_map("terrain", number)][terrain], terrain != Terrains.OCEAN
        work = {
            "irrigation": row.irrigation == YES,
            "mine": row.mining == YES,
            "road": True,
            "shield": terrain == Terrains.GRASSLAND,
        }
        return inputs | (work if on_land else {}) | {"resource": key % 2 + 1 if resources else 0}

    return suggest


YIELD = Analysis(
    "yield",
    "Tile yield",
    "The food, shields and trade of a tile, step by step.",
    Worked,
    _yield,
    about={
        **{
            on_map(table, number): _of_map(number, resources=table == "resources", improved=True)
            for table in ("terrain", "resources")
            for number in range(MAPS)
        },
        "governments": lambda _ruleset, key: {"government": key, "irrigation": True, "road": True},
    },
)
WORK_TIME = Analysis(
    "work_time",
    "Work time",
    "The turns that settlers and engineers need for each job.",
    Job,
    _work,
    about={
        **{on_map("terrain", number): _of_map(number, resources=False, improved=False) for number in range(MAPS)},
        "cosmic": for_row(0, job="transform", settlers=0, engineers=1),
    },
)
