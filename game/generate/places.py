"""A recipe for each kind of place. Each names its prize first: the place to hold or loot."""

from collections.abc import Callable

from msgspec.structs import replace

from game.core.board import Point
from game.core.geometry import COMPASS, offset
from game.generate.sketch import MIDDLE, SIZE, Sketch, oblong, rounded

_CORNERS = ((130, 135), (1070, 135), (130, 1065), (1070, 1065))


def shore(sketch: Sketch) -> None:
    chance = sketch.chance
    bay = chance.happens(0.4)  # the sea runs up the whole side, and not only across a corner
    start = (chance.near(150, 50), 0) if bay else (0, chance.near(380, 130))
    bends = sketch.near(70 if bay else 110, 520 if bay else 640, 35), sketch.near(190, 900, 35)
    coast = rounded((start, *bends, (chance.near(370, 50), SIZE)))
    top = (start[0] + 150, 0) if bay else (0, start[1] - 190)
    inland = (top, sketch.near(260, 480), sketch.near(430, 820), sketch.near(820, 860, 70))
    dunes = rounded((*inland, (SIZE, chance.near(980, 130))))
    behind = ((0, SIZE), (0, 0)) if bay else ((0, SIZE),)
    sketch.prize("the landing", "earth", sketch.near(620, 600, 15), 185, 135)
    sketch.add("objective", "sand", (*dunes, (SIZE, SIZE), *behind), "the beach")
    sketch.add("impassable", "water", (*coast, *behind))
    sketch.ship(sketch.near(195, 1010, 20), (1, -chance.between(0.7, 1.5)))
    sketch.house(sketch.near(680, 95, 12), chance.near(330, 40), 150)
    if not bay:
        sketch.fill([(260, 115)], "hut", "wood")
    sketch.fill([(1075, 160)], "field", "wood", "field")
    sketch.rough(chance.pick(("scrub", "marsh")), sketch.near(1100, 590, 15), 80, 135)
    sketch.fill([(1080, 1080)], "rocks", "scree")
    sketch.line(chance.pick(("wall", "fence")), (915, 470), (945, 590), (920, 710))


def ship(sketch: Sketch) -> None:
    """A shore seen from inland, so that an escape makes for the ship."""
    shore(sketch)
    sketch.shapes = [
        replace(shape, points=tuple((x, SIZE - y) for x, y in shape.points))
        for shape in sketch.shapes
    ]


def farm(sketch: Sketch) -> None:
    chance = sketch.chance
    sketch.prize("the yard", "earth", (MIDDLE, MIDDLE), 235, 165)
    fence = chance.pick(("fence", "fence", "wall"))
    sketch.line(fence, (860, 440), (950, 470), (965, 610), (945, 740), (850, 770))
    if chance.happens():
        sketch.house(sketch.near(150, 560, 20), 190, chance.near(420, 40))
        sketch.house(sketch.near(chance.near(560, 120), 85, 8), 250, 135)
        sketch.fill([(125, 130)], "wood", "rocks", "hut")
        sketch.line(fence, (40, 830), (170, 825), (320, 780))
    else:
        sketch.house(sketch.near(590, 100, 12), chance.near(440, 40), 165)
        sketch.house(sketch.near(135, 270, 15), 175, 250)
        sketch.line(fence, (340, 440), (250, 480), (235, 610), (255, 740), (350, 770))
        sketch.wood(sketch.near(95, 640, 12), 80)
    sketch.field(sketch.near(1075, 200, 12), 205, chance.near(310, 30))
    sketch.rough("scrub", sketch.near(1105, 620), 65, 125)
    sketch.fill([(140, 1040), (1060, 1040)], "pool", "wood", "field")


def river(sketch: Sketch) -> None:
    chance = sketch.chance
    bridged, fall = chance.happens(0.45), chance.between(-70, 70)
    half = chance.near(210, 15) if bridged else chance.near(290, 35)
    left, right = MIDDLE - half, MIDDLE + half
    if bridged:
        sketch.add("objective", "bridge", oblong((MIDDLE, MIDDLE), 2 * half, 250), "the bridge")
    else:
        sketch.prize("the ford", "none", (MIDDLE, MIDDLE), 220, 135)
        sketch.add("rough", "ford", oblong((MIDDLE, MIDDLE), 2 * half + 40, 170))
    for inner, edge, drop in ((left, 0, -fall), (right, SIZE, fall)):
        course = (
            (inner, MIDDLE),
            ((2 * inner + edge) // 3, chance.near(MIDDLE, 20)),
            ((inner + 2 * edge) // 3, chance.near(MIDDLE + drop * 0.8, 25)),
            (edge, round(MIDDLE + drop)),
        )
        banks = [rounded(tuple((x, y + side) for x, y in course)) for side in (-88, 88)]
        sketch.add("impassable", "water", (*banks[0], *banks[1][::-1]))
        bank = MIDDLE + drop * 0.7 + (185 if drop < 0 else -185)
        sketch.rough("marsh", (abs(edge - 135), bank), 130, 68)
    sketch.slant(chance.pick((-1, 1)) * chance.between(0.04, 0.16))
    sketch.fill(_CORNERS, "wood", "wood", "hut", "field", "rocks")


def heath(sketch: Sketch) -> None:
    chance = sketch.chance
    sketch.prize("the barrow", "earth", (MIDDLE, MIDDLE), 185, 175)
    if chance.happens(0.6):
        ring = chance.near(305, 15)
        for way in (COMPASS[n] for n in (0, 1, 5, 6, 7, 11)):
            sketch.rock(offset(sketch.near(MIDDLE, MIDDLE, 10), way, ring), chance.near(36, 6))
    else:
        sketch.line("wall", (10, chance.near(640, 60)), (170, 630), (330, 590))
        sketch.line("wall", (880, 600), (1030, 570), (1190, chance.near(560, 60)))
        for x in (375, 830):
            sketch.rock(sketch.near(x, MIDDLE, 10), 42)
    flanks = (125, 410), (1075, 800), (130, 820), (1075, 370)
    sketch.fill(flanks, "scrub", "scrub", "scrub", "scree", "marsh")
    sketch.fill(chance.shuffled(_CORNERS), "wood", "wood", "rocks")


def hall(sketch: Sketch) -> None:
    chance = sketch.chance
    sketch.look = "floor"
    sketch.add("objective", "none", oblong((MIDDLE, MIDDLE), 520, 300), "the hearthside")
    sketch.add("indoors", "floor", oblong((MIDDLE, MIDDLE), SIZE, SIZE))
    for x in chance.pick(((MIDDLE,), (330, 870))):
        sketch.add("impassable", "hearth", oblong((x, MIDDLE), 95, chance.near(140, 25)))
    rows = chance.pick((((330, 400), (870, 400)), ((230, 260), (600, 260), (970, 260))))
    for y, length in rows:
        for wall, inwards in ((0, 1), (SIZE, -1)):
            sketch.add("rough", "benches", oblong((wall + inwards * 45, y), 65, length))
            shoved = chance.happens(0.25)
            at = wall + inwards * (140 if shoved else 118), y
            tilt = chance.between(-0.14, 0.14) if shoved else 0
            sketch.add("impassable", "table", oblong(at, 72, length, tilt))
            if not shoved:
                sketch.add("rough", "benches", oblong((wall + inwards * 185, y), 50, length))
    sketch.add("rough", "benches", oblong((MIDDLE, 32), 420, 55))
    sketch.add("impassable", "table", oblong((MIDDLE, 98), chance.near(440, 40), 70))
    x = chance.near(MIDDLE, 250)
    sketch.line("bench", (x - 60, 1110), (x + 60, 1145))


def fen(sketch: Sketch) -> None:
    chance = sketch.chance
    sketch.prize("the dry ground", "none", (MIDDLE, MIDDLE), 180, 150)
    road = rounded(tuple((chance.near(MIDDLE, 85), y) for y in range(0, SIZE + 1, 300)))
    verges = [[(x + side, y) for x, y in road] for side in (-75, 75)]
    sketch.add("objective", "earth", (*verges[0], *verges[1][::-1]), "the causeway")
    for edge, inwards in ((0, 1), (SIZE, -1)):
        y, reach = chance.near(MIDDLE, 130), chance.near(200, 40)
        sketch.rough("marsh", (edge + inwards * 280, (y + MIDDLE) / 2), 105, 165)
        sketch.pool((edge + inwards * 75, y), 135, reach)
        beyond = y + (reach + 95) * (1 if y < MIDDLE else -1)
        sketch.rough("marsh", (edge + inwards * 150, beyond), 145, 90)
    sketch.fill(_CORNERS, "wood", "wood", "pool", "marsh", "wood", "hut")


def crag(sketch: Sketch) -> None:
    chance = sketch.chance
    sketch.prize("the pass", "earth", (MIDDLE, MIDDLE), 190, 140)
    for edge, inwards in ((0, 1), (SIZE, -1)):
        sketch.rough("scree", sketch.near(edge + inwards * 215, 640), 170, 110)
        sketch.rock(sketch.near(edge + inwards * 120, 140), chance.near(165, 20))
        sketch.rock(sketch.near(edge + inwards * 135, 420), chance.near(140, 20))
        sketch.rock(sketch.near(edge + inwards * 310, 520, 15), 52)
    sketch.rock(sketch.near(chance.near(MIDDLE, 150), 55, 10), 75)
    sketch.fill(_CORNERS[2:], "wood", "scrub", "wood", "rocks")


def holm(sketch: Sketch) -> None:
    chance = sketch.chance
    sketch.add("objective", "earth", oblong((MIDDLE, MIDDLE), 300, 280), "the cloak")
    for edge, inwards in ((0, 1), (SIZE, -1)):
        inland = ((MIDDLE, 45), (260, 70), (105, 330), (60, 620), (130, 900), (290, 1135))
        points: list[Point] = [sketch.near(edge + inwards * x, y, 22) for x, y in inland[1:]]
        coast = rounded(((MIDDLE, 45), *points, (MIDDLE, SIZE - 45)))
        sea = ((MIDDLE, SIZE), (edge, SIZE), (edge, 0), (MIDDLE, 0))
        sketch.add("impassable", "water", (*coast, *sea))
        for y in (490, 710):
            sketch.rock(sketch.near(edge + inwards * 345, y, 8), 26)
    sketch.ship(sketch.near(1050, 1020, 15), (-0.55, 1) if chance.happens() else (-0.8, 1))
    sketch.wood(sketch.near(205, chance.pick((470, 730))), 68)
    sketch.rough(chance.pick(("scree", "scrub")), sketch.near(1000, 580), 70, 125)
    sketch.rock(sketch.near(80, 1100), 48)
    sketch.rock(sketch.near(1110, 90), 40)


RECIPES: dict[str, Callable[[Sketch], None]] = {
    recipe.__name__: recipe for recipe in (shore, farm, river, heath, hall, fen, crag, ship, holm)
}
