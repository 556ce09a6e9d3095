"""What the game compiles in: the effects of the difficulty levels, and the constants of its formulas."""

from typing import Annotated

from workbench.core.kinds import Choice, Toggle
from workbench.core.tables import Record
from workbench.games.colonization.tables import fields
from workbench.games.colonization.tables.fields import compiled


class Difficulty(Record):
    name: Annotated[str, fields.line("Name", "What the game calls the level. The file holds nothing else about it.")]
    starting_gold: Annotated[int, compiled("Starting gold", "The treasury in 1492.", "gold", 0, 1_000_000)]
    recruit_price: Annotated[
        int, compiled("First recruit", "Passage for the first recruit from the docks.", "gold", 0, 32767)
    ]
    immigrant_risk: Annotated[
        int,
        compiled(
            "Unskilled odds",
            "An immigrant is a criminal this many times in 15; else a servant in 10; else free in 8.",
            "chances",
            0,
            15,
        ),
    ]
    king_min_cut: Annotated[
        int, compiled("King's cut", "The least that the King takes to ship a treasure.", "%", 0, 100)
    ]
    tory_threshold: Annotated[
        int,
        compiled("Tory limit", "Each this many Tories in a colony cost every worker 1 of output.", "Tories", 1, 100),
    ]
    colony_food: Annotated[int, compiled("Colony food", "Extra food from the square under a colony.", "a turn", 0, 100)]
    colony_goods: Annotated[int, compiled("Colony goods", "Extra of that square's second good.", "a turn", 0, 100)]
    combat_bonus: Annotated[
        int, compiled("Combat bonus", "Added to the human's strength in every fight.", "eighths", 0, 1000)
    ]
    main_colony_bonus: Annotated[
        int,
        compiled(
            "Main colony", "Added to the defence of a colony that holds half of the human's people.", "eighths", 0, 1000
        ),
    ]
    own_attacks: Annotated[int, compiled("Own attacks", "The strength of the human's attacks.", "%", 0, 1000)]
    enemy_attacks: Annotated[
        int,
        compiled(
            "Enemy attacks",
            "The strength of attacks on the human by Europeans, and by natives before turn 80.",
            "%",
            0,
            1000,
        ),
    ]
    early_sieges: Annotated[
        str,
        Choice(
            "Early sieges",
            "What else happens to attacks on the human's colonies before turn 80.",
            preview_only=True,
            options={"full": "Full strength", "quarter_less": "A quarter less", "halved": "Halved"},
        ),
    ]
    spares_unguarded: Annotated[
        bool,
        Toggle(
            "Spares unguarded",
            "Before turn 80, attacks on a human's colony that has no guard always fail.",
            preview_only=True,
        ),
    ]
    crown_bonus: Annotated[int, compiled("Crown's bonus", "Added to the King's attacks in the field.", "%", 0, 1000)]
    promotion_handicap: Annotated[
        int,
        compiled(
            "Promotion handicap",
            "Makes promotion rarer for the human's winners, and commoner for the computer's.",
            "eighths",
            0,
            1000,
        ),
    ]
    shrine_alarm: Annotated[
        int, compiled("Shrine alarm", "Alarm for disturbing holy shrines, before a die is added.", "alarm", 0, 100)
    ]


class Constants(Record):
    build_floor: Annotated[int, compiled("Build floor", "No unit costs less than this.", "hammers", 0, 32767)]
    hammers_per_cost: Annotated[
        int, compiled("Cost step", "Hammers for each point of a unit's cost.", "hammers", 1, 1000)
    ]
    tools_per_point: Annotated[int, compiled("Tools step", "Tools for each point in a Tools column.", "tools", 1, 1000)]
    schoolhouse_turns: Annotated[int, compiled("Level 1 lesson", "To teach a schoolhouse trade.", "turns", 1, 100)]
    college_turns: Annotated[int, compiled("Level 2 lesson", "To teach a college trade.", "turns", 1, 100)]
    university_turns: Annotated[int, compiled("Level 3 lesson", "To teach a university trade.", "turns", 1, 100)]
    plowing_turns: Annotated[
        int, compiled("Plowing", "How much longer clearing or plowing takes than a road.", "turns", 0, 100)
    ]
    clearing_lumber: Annotated[
        int, compiled("Clearing lumber", "The lot of lumber that a cleared forest gives.", "lumber", 0, 1000)
    ]
    king_max_cut: Annotated[int, compiled("King's top cut", "The most that the King takes of a treasure.", "%", 0, 100)]
    recruit_rise: Annotated[
        int, compiled("Recruit rise", "Added to the passage by each recruit bought.", "gold", 0, 1000)
    ]
