"""The row numbers that the game's code is wired to. It knows a row by its number, never by its name."""

DOS, WINDOWS = "dos", "windows"


class Units:
    COLONISTS, SOLDIERS, PIONEERS, MISSIONARIES, DRAGOONS, SCOUTS = range(6)
    REGULARS, CONTINENTAL_CAVALRY, CAVALRY, CONTINENTAL_ARMY, TREASURE, ARTILLERY, WAGON_TRAIN = range(6, 13)
    CARAVEL, MERCHANTMAN, GALLEON, PRIVATEER, FRIGATE, MAN_O_WAR = range(13, 19)
    BRAVES, ARMED_BRAVES, MOUNTED_BRAVES, MOUNTED_WARRIORS = range(19, 23)

    ALL = range(23)
    PEOPLE = range(10)
    BUILDABLE = range(11, 18)
    SHIPS = range(13, 19)
    NATIVES = range(19, 23)
    ROYAL = (REGULARS, CAVALRY)


class Jobs:
    FARMER, FISHERMAN, DISTILLER, WEAVER, CARPENTER, PREACHER, STATESMAN = 0, 8, 9, 11, 13, 16, 17
    COLONIST, PIONEER, SOLDIER, SCOUT, DRAGOON, SERVANT, CRIMINAL, CONVERT = 19, 20, 21, 22, 23, 25, 26, 27

    ALL = range(28)
    OUTDOOR = range(9)
    INDOOR = range(9, 18)


class Terrains:
    TUNDRA, DESERT, PLAINS, PRAIRIE, GRASSLAND, SAVANNAH, MARSH, SWAMP = range(8)
    SCRUB, MIXED = 9, 10
    ARCTIC, OCEAN, SEA_LANE, MOUNTAINS, HILLS = range(24, 29)

    OPEN = range(8)
    FORESTS = range(8, 16)
    OTHER = range(24, 29)
    WATER = (OCEAN, SEA_LANE)
    LAND = (*OPEN, *FORESTS, ARCTIC, MOUNTAINS, HILLS)
    HABITABLE = (*OPEN, *FORESTS, ARCTIC, HILLS)


class Resources:
    UNUSED_TIMBER, FISHERY = 11, 7

    ALL = range(14)
    PLACED = (*range(11), 12, 13)


GOODS = ("food", "sugar", "tobacco", "cotton", "furs", "lumber", "ore", "silver", "fish")
"""What the land yields, in the order of the terrain columns, of the outdoor jobs and (but for fish) of the cargo."""

LEVELS = range(5)
EXPLORER, VICEROY = 1, 4
