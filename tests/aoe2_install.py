"""A game's folder to export from: a dat that is built, or padded, from the stock figures, and its side files."""

import json
import shutil
from copy import deepcopy

from genieutils.civ import Civ
from genieutils.common import ByteHandler
from genieutils.datfile import DatFile
from genieutils.unit import ResourceCost, TrainLocation, Unit
from genieutils.versions import Version

from workbench.games.aoe2.dat import records
from workbench.games.aoe2.dat.fields import write_stats
from workbench.games.aoe2.ids import DAT_FOLDER, DAT_NAME, POPULATION, Units
from workbench.games.aoe2.world import Tech, stock_world

DAT = f"{DAT_FOLDER}/{DAT_NAME}"
SCRIPT = "resources/_common/xs/Effects.xs"
STRINGS = "resources/{}/strings/key-value/key-value-strings-utf8.txt"
UNIT_NAMES, TECH_NAMES = 300_000, 500_000


class Zeros(ByteHandler):
    """From which the library reads a blank record."""

    def __init__(self, start):
        super().__init__(memoryview(start + bytes(1_000_000)))
        self.version = Version.VER_88

    def read_debug_string(self):
        return ""


def unit_record(key, unit, blanks):
    record = deepcopy(blanks[unit.is_building])
    record.id = record.copy_id = record.base_id = key
    record.name, record.class_, record.language_dll_name = unit.name, unit.unit_class, UNIT_NAMES + key
    record.creatable.train_locations = [TrainLocation(0, unit.place, 20, -1)]
    room = ResourceCost(-1, 0, 0) if unit.is_building else ResourceCost(POPULATION, 1, 0)
    record.creatable.resource_costs = (ResourceCost(-1, 0, 0), ResourceCost(-1, 0, 0), room)
    write_stats(record, unit.stats)
    if key == Units.MONK:
        records.add_task(record, records.aura_task("hp", 5, 0))
        record.bird.tasks[0].action_type = records.CONVERT
    return record


def padded(dat, civs):
    """Gives a dat the units that it lacks, and this many civilizations besides Gaia."""
    stock = stock_world()
    blanks = [Unit.from_bytes(Zeros(bytes([kind]))) for kind in (70, 80)]
    for civ in dat.civs:
        held = len(civ.units)
        civ.units += [
            unit_record(key, stock.units[key], blanks) if key in stock.units else None
            for key in range(held, max(stock.units) + 1)
        ]
    for slot in range(len(dat.civs), civs + 1):
        dat.civs.append(civ := deepcopy(dat.civs[min(1, slot - 1)]))
        own = stock.civs.get(slot, stock.civs[1])
        civ.name, civ.tech_tree_id, civ.team_bonus_id = own.name, len(dat.effects), len(dat.effects) + 1
        dat.effects += [records.effect("tree", own.tree), records.effect("team", own.team)]
    return dat


def made_dat(civs=2):
    """Nothing in it comes from a game's file but the stock figures."""
    stock, dat = stock_world(), DatFile.from_bytes(Zeros(b"VER 8.8\0"))
    dat.civs = [Civ(1, "Gaia", -1, -1, [stock.resources.get(key, 0) for key in range(601)], 0, [])]
    for key in range(max(stock.techs) + 1):
        tech = stock.techs.get(key, Tech("RESERVED", needed=1))
        dat.effects.append(records.effect(tech.name, tech.commands))
        dat.techs.append(records.tech(tech, key, TECH_NAMES + key, -1, (20, -1)))
    return padded(dat, civs)


def _node(key, use, building, kind="Unit"):
    status = {"Node Status": "ResearchedCompleted"}
    return {"Node ID": key, "Use Type": use, "Building ID": building, "Node Type": kind, **status}


def _made_side_files():
    names = ("Gaia", "Britons", "Franks")
    listing = [{"internal_name": one, "tech_tree_name": one.upper(), "unique_unit_image_paths": ["a"]} for one in names]
    units = [_node(359, "Unit", 12), _node(8, "Unit", 82, "UniqueUnit"), _node(435, "Tech", 101, "Research")]
    tree = {"civ_techs_buildings": [_node(82, "Building", 82)], "civ_techs_units": units}
    return {
        "civilizations.json": {"civilization_list": listing},
        "futuravailableunits.json": {one: {"Buildings": [{"ID": 82, "Units": [{"ID": 8}]}]} for one in names},
        **{f"CivTechTrees/{one.upper()}.json": tree for one in names[1:]},
    }


def _write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())


def lay_out(folder, dat, game_files=None):
    """With the real side files and strings, if their folder is given."""
    _write(folder / SCRIPT, "void EffectFunction7(int playerId = -1)\r\n{\r\n}\r\n")
    for language in ("en", "de"):
        _write(folder / STRINGS.format(language), f'120151 "Franks, in {language}"\r\n')
    if game_files:
        shutil.copytree(game_files, folder / DAT_FOLDER, copy_function=shutil.copyfile)
        (folder / DAT_FOLDER).chmod(0o755)
        shutil.copyfile(game_files / "key-value-strings-utf8.txt", folder / STRINGS.format("en"))
    for name, content in ({} if game_files else _made_side_files()).items():
        _write(folder / DAT_FOLDER / name, json.dumps(content))
    dat.save(folder / DAT)
    return folder
