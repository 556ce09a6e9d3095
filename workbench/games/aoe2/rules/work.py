"""Villagers at work."""

FURTHER_REPAIRERS, VEHICLE_REPAIR = 0.5, 0.25


def building_time(alone: float, villagers: int) -> float:
    return 3 * alone / (villagers + 2)


def repair_rate(work_rate: float, villagers: int, *, building: bool) -> float:
    """HP a minute."""
    return 60 * work_rate * (1 + FURTHER_REPAIRERS * (villagers - 1)) * (1 if building else VEHICLE_REPAIR)


def gathering_rate(carry: float, work_rate: float, speed: float, distance: float) -> float:
    """Resources a minute, with the walk to the drop site and back."""
    if min(carry, work_rate, speed) <= 0:
        return 0
    return 60 * carry / (carry / work_rate + 2 * distance / speed)
