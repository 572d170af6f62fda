"""The weather, which is only for outdoors (L6, L7, L18)."""

from functools import lru_cache
from math import ceil

from game.core.board import INCH, Board, Point
from game.core.geometry import distance
from game.core.ground import ground_of
from game.rules.bx.marks import BxBattle

WEATHERS = ("", "snowfall", "blizzard")
WEATHER = "weather"  # a mark on the battle, which holds an index into WEATHERS
_PROBE = INCH // 4  # how far apart points are tried for a roof


def weather(battle: BxBattle) -> str:
    """What it is doing outdoors."""
    return WEATHERS[battle.marks.get(WEATHER, 0)]


def with_weather(battle: BxBattle, sky: str | None) -> BxBattle:
    return battle.marked(WEATHER, WEATHERS.index(sky) if sky in WEATHERS else 0)


def weather_at(battle: BxBattle, spot: Point) -> str:
    sky = weather(battle)
    return "" if sky and battle.ground.indoors(spot) else sky


def blizzard_between(battle: BxBattle, start: Point, end: Point) -> bool:
    """Whether any of the line between two spots lies out in a blizzard."""
    if weather(battle) != "blizzard":
        return False
    (x, y), parts = start, max(1, ceil(distance(start, end) / _PROBE))
    dx, dy = end[0] - x, end[1] - y
    line = ((x + dx * n // parts, y + dy * n // parts) for n in range(parts + 1))
    return not all(map(battle.ground.indoors, line))


@lru_cache(maxsize=8)
def roofed(board: Board) -> bool:
    """Whether there is nowhere to stand outdoors."""
    ground, across = ground_of(board), range(_PROBE, board.width, _PROBE)
    spots = ((x, y) for y in range(_PROBE, board.height, _PROBE) for x in across)
    return all(ground.indoors(spot) or not ground.fits(spot, _PROBE) for spot in spots)
