"""A 36" board strewn with small terrain, and two dozen a side."""

from functools import cache
from math import cos, pi, sin
from random import Random

from msgspec.structs import replace

from game.core.board import Board, Shape
from game.files.scenarios import load_setup


def strewn(shapes, side=3600):
    chance = Random(shapes)

    def shape():
        x, y = chance.randrange(150, side - 150), chance.randrange(400, side - 400)
        terrain, look = chance.choice(
            [
                ("impassable", "rock"),
                ("impassable", "trees"),
                ("obstacle", "fence"),
                ("rough", "scrub"),
            ]
        )
        if terrain == "obstacle":
            end = x + chance.randrange(50, 120), y + chance.randrange(-40, 40)
            return Shape(terrain, ((x, y), end), look)
        radius, turns = chance.randrange(15, 35), [n * pi / 8 for n in range(16)]
        ring = ((round(x + radius * cos(turn)), round(y + radius * sin(turn))) for turn in turns)
        return Shape(terrain, tuple(ring), look)

    return Board(side, side, tuple(shape() for _ in range(shapes)))


@cache
def large_setup(rules="erik", shapes=300, men=24):
    setup = load_setup("the-ford", rules=rules)

    def enlarged(side):
        recruits = (side.recruits * men)[:men]
        numbered = (replace(r, name=f"{r.name} {n}", at=None) for n, r in enumerate(recruits))
        return replace(side, recruits=tuple(numbered))

    sides = tuple(map(enlarged, setup.sides))
    return replace(setup, board=strewn(shapes), sides=sides, tie_break="")
