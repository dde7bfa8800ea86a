"""Seconds to resolve a Wasteland turn of 50 factions and 1,000 rolls, and one ten times as large.

Both are on a 100 x 100 map that every faction has opened whole, with 200 sites, half of them hostile.

    python -m benchmarks.wasteland_turn
"""

import random
import time
from datetime import UTC, datetime

from resolver.draft import PUBLIC, private
from resolver.turn import Turn
from resolver.wasteland.land.cells import Cell
from resolver.wasteland.system import SYSTEM
from scraper.posts import Post

SIDE = 100
SITES = 200
RUNS = 3
# Twenty rolls. {near} is a cell beside home, and {far} a site anywhere on the map.
ROLLS = (
    (8, "Лейтенант атакует {far}"),
    (8, "Урон по {far}"),
    (8, "Второй лейтенант запугивает {far}"),
    (8, "Третий лейтенант помогает в атаке на {far}"),
    (6, "Дикий кубик лейтенантов"),
    (8, "Скаут исследует {near}"),
    (8, "Скаут шпионит в {far}"),
    (8, "Скаут исследует {far}, с химией"),
    (6, "Дикий кубик скаутов"),
    (8, "Переброс разведки {near} за фишку"),
    (8, "Делец заключает сделку, нужна химия"),
    (8, "Делец заключает сделку, нужны патроны"),
    (8, "Делец - азартные игры"),
    (6, "Дикий кубик дельцов"),
    (8, "Учёный производит патроны"),
    (8, "Учёный лечит раны"),
    (6, "Дикий кубик учёных"),
    (8, "Торговля с {near} (трофеи на крышки)"),
    (8, "Дипломатия с {far}"),
    (6, "Дикий кубик торговцев"),
)
SKILLS = "war intimidation notice espionage deals gambling science medicine barter diplomacy"


def turn_of(factions: int, seed: int) -> Turn:
    chance = random.Random(seed)
    grid = [Cell(column, row) for column in range(1, SIDE) for row in range(1, SIDE + 1)]
    cells = chance.sample(grid, factions + SITES)
    homes, sites = cells[:factions], cells[factions:]
    game = {
        "faction": [
            {
                "name": f"Фракция {number}",
                "player": f"player{number}",
                "race": "survivors",
                "home": str(home),
                "bennies": 2,
                "attributes": dict.fromkeys(("strength", "agility", "vigor", "spirit", "smarts"), 8),
                "skills": dict.fromkeys(SKILLS.split(), 8),
                "specialists": dict.fromkeys(("lieutenant", "scout", "dealer", "scientist", "trader"), 3),
                "resources": dict.fromkeys(("trophies", "ammo", "chems", "caps"), 9),
                "explored": [f"A1:{Cell(SIDE, SIDE)}"],
            }
            for number, home in enumerate(homes)
        ],
        "site": [
            {"cell": str(cell), "kind": "ruins", "hostile": bool(n % 2)} for n, cell in enumerate(sites)
        ],
    }
    posts = []
    for number, home in enumerate(homes):
        places = {"near": Cell(home.column + 1, home.row), "far": chance.choice(sites)}
        rolls = tuple(
            f'Результат броска 1D{sides}: {chance.randint(1, sides - 1)} - "{words.format(**places)}".'
            for sides, words in ROLLS
        )
        text = "Нанимаю скаута. Повышаю уровень поселения, беру Войну."
        posts.append(Post(str(number), f"player{number}", text, rolls, datetime(2026, 1, 1, tzinfo=UTC)))
    audiences = [PUBLIC, *(private(faction["name"]) for faction in game["faction"])]
    return Turn(SYSTEM.load(game), tuple(posts), secrets=dict.fromkeys(audiences, "secret"))


def seconds(factions: int) -> float:
    """Processor time of the best run. Each run is another game, so none finds the last one's work cached."""
    times = []
    for seed in range(RUNS):
        turn = turn_of(factions, factions + seed)
        start = time.process_time()
        SYSTEM.resolve(turn)
        times.append(time.process_time() - start)
    return min(times)


if __name__ == "__main__":
    SYSTEM.resolve(turn_of(2, 0))  # loads the grammars and the dictionary
    small, large = seconds(50), seconds(500)
    print(f"50 factions, 1,000 rolls: {small:.2f} s")
    print(f"500 factions, 10,000 rolls: {large:.2f} s, {large / small:.1f} times as long")
