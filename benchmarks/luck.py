"""How often the luck test marks a fair table, and how soon it notices the better of two rolls.

python -m benchmarks.luck
"""

import random
from itertools import cycle, islice

from resolver.audit.luck import RATE, Throw, judge

SEED = 1
FAIR_TABLES = 10_000
CHEATING_TABLES = 2_000
PLAYERS = 6
DICE = {"d6": (6,), "d20": (20,), "d4 to d12": (4, 6, 8, 10, 12)}


def throws(rng: random.Random, dice: tuple[int, ...], count: int, tries: int = 1) -> list[Throw]:
    return [(sides, max(rng.randint(1, sides) for _ in range(tries))) for sides in islice(cycle(dice), count)]


def fair_tables_marked(rng: random.Random, dice: tuple[int, ...], count: int) -> float:
    tables = (
        {str(player): throws(rng, dice, count) for player in range(PLAYERS)} for _ in range(FAIR_TABLES)
    )
    return sum(any(luck.unusual for luck in judge(table)) for table in tables) / FAIR_TABLES


def cheats_noticed(rng: random.Random, dice: tuple[int, ...], count: int) -> float:
    others = {str(player): throws(rng, dice, 1) for player in range(1, PLAYERS)}
    tables = ({"cheat": throws(rng, dice, count, tries=2)} | others for _ in range(CHEATING_TABLES))
    return sum(judge(table)[0].unusual for table in tables) / CHEATING_TABLES


def main() -> None:
    rng = random.Random(SEED)
    for title, measure, counts in (
        (
            f"Fair tables of {PLAYERS} with anyone marked (stated: {RATE:.0%})",
            fair_tables_marked,
            (3, 10, 40, 100),
        ),
        (
            f"One of {PLAYERS} keeps the better of two, and is marked",
            cheats_noticed,
            (10, 20, 30, 40, 60, 80),
        ),
    ):
        print(f"\n{title}\n{'throws each':12}" + "".join(f"{count:>8}" for count in counts))
        for name, dice in DICE.items():
            print(
                f"{name:12}" + "".join(f"{measure(rng, dice, count):>8.2%}" for count in counts), flush=True
            )


if __name__ == "__main__":
    main()
