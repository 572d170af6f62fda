"""Plain drawings that take a millisecond, and show side, kit and terrain until the art is baked."""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

import pygame
from msgspec.structs import replace
from pygame import Surface, Vector2, draw

from game.art.figures.weapons import WEAPONS
from game.art.photograph import draw_photograph
from game.art.requests import Kind
from game.art.sprite import Sprite, opaque
from game.core.board import INCH, OBSTACLE_THICKNESS, Board, Shape
from game.core.colours import SIDE_COLOURS, rim_of
from game.core.model import Model

SIDES = SIDE_COLOURS
BONE, STEEL, WOOD = "#f1e7cc", "#b4bdc6", "#a87844"
HIDE, SKIN, INK = "#7a4a28", "#e8b089", "#2a1d14"
GROUNDS = {"grass": "#66763f", "snow": "#dfe6ec", "sand": "#c9b381", "floor": "#84613c"}
# In the order of painting.
TERRAIN = {
    "hill": "#8c9150", "earth": "#94774f", "sand": "#cdb885", "road": "#a68a5e",
    "floor": "#84613c", "wood": "#4f5a28", "scrub": "#55562c",
    "crops": "#b59a48", "drift": "#f6f9fc", "scree": "#85806f", "marsh": "#3f4e38",
    "benches": "#5f4329", "ford": "#7fa091", "bridge": "#a87844", "water": "#2f6672",
    "ditch": "#3a2d1c", "hearth": "#b5541e", "table": "#b98a52", "bench": "#a87844",
    "rock": "#8f8c82", "wall": "#9a968a", "fence": "#8a5c30", "hedge": "#35521f",
    "trees": "#2c481d", "house": "#a08a55", "ship": "#7a4a28",
}  # fmt: skip


def board(board: Board, ppi: float, area: pygame.Rect) -> Surface:
    """Each piece of terrain in one flat colour."""
    surface = opaque(area.size)
    surface.fill(GROUNDS[board.look])
    if board.is_photograph:
        draw_photograph(surface, board, ppi, area)
        return surface
    _lay(surface, board.shapes, ppi, area)
    return surface


def amend(surface: Surface, old: Board, new: Board, ppi: float, area: pygame.Rect) -> None:
    """Make the picture of one board pass for that of a board very like it."""
    if new.is_photograph:
        return
    _lay(surface, set(old.shapes) - set(new.shapes), ppi, area, GROUNDS[new.look])
    _lay(surface, set(new.shapes) - set(old.shapes), ppi, area)


def _lay(
    surface: Surface, shapes: Iterable[Shape], ppi: float, area: pygame.Rect, paint: str = ""
) -> None:
    scale, order = ppi / INCH, list(TERRAIN)
    painted = (shape for shape in shapes if shape.look in TERRAIN)
    for shape in sorted(painted, key=lambda shape: order.index(shape.look)):
        points = [Vector2(point) * scale - area.topleft for point in shape.points]
        colour = paint or TERRAIN[shape.look]
        if shape.terrain == "obstacle":
            for a, b in pairwise(points):
                _stroke(surface, colour, a, b, OBSTACLE_THICKNESS * scale / 2)
        elif len(points) > 2:
            draw.polygon(surface, colour, points)


def sprite(kind: Kind, subject: tuple[object, ...], size: int) -> Sprite:
    """A stand-in for anything but a tile, with the origin that the finished art will have."""
    match kind, subject:
        case "figure", (Model() as model, pose, int(facing)):
            return _figure(model, pose == "fallen", 1 if facing > 0 else -1).scaled(size / INCH / 2)
        case "base", (Model() as model, _):
            return _plain_base(model).scaled(size / INCH / 2)
        case "showpiece", (Model() as model, _):
            return _showpiece(model).scaled(size / 400)
        case "sample", _:
            return Sprite(_blank(1, 1))  # its caption does until it is baked
        case "portrait", (Model() as model,):
            return _portrait(model).scaled(size / 96)
        case "body", (Model() as model,):
            return _body(model).scaled(size / 400)
        case "die", (_, face, str(colour)):
            return _die(str(face), colour).scaled(size / 96)
        case "shield", (_, int(side), _, _):
            return _icon("shield", side).scaled(size / 96)
        case _, (str(word), int(side)):
            return _icon(word, side).scaled(size / (96 if kind == "icon" else 192))
    raise ValueError(f"no stand-in for {kind} {subject}")


def _blank(width: int, height: int) -> Surface:
    return Surface((width, height), pygame.SRCALPHA)


def _stroke(surface: Surface, colour: str, a: Vector2, b: Vector2, radius: float) -> None:
    if a != b:
        side = (b - a).normalize().rotate(90) * radius
        draw.polygon(surface, colour, [a + side, b + side, b - side, a - side])
    for end in (a, b):
        draw.circle(surface, colour, end, radius)


def _figure(model: Model, fallen: bool, facing: int) -> Sprite:
    """At two pixels to the hundredth of an inch."""
    radius = model.radius * 2
    half = max(radius + 2, 110)
    surface, centre = _blank(2 * half, 2 * half + 60), Vector2(half, half + 60)
    if fallen:
        _stroke(surface, SIDES[model.side], centre + Vector2(-40, 10), centre + Vector2(20, 0), 22)
        _head(surface, centre + Vector2(48, -6), 20, model)
    else:
        if model.mount:
            reach = Vector2(radius * 0.55, 0)
            _stroke(surface, HIDE, centre - reach, centre + reach, 32)
        _stroke(surface, _coat(model), centre, centre - Vector2(0, 50), 30)
        _head(surface, centre - Vector2(0, 92), 24, model)
        _kit(surface, model.weapon, centre + Vector2(48 * facing, -70), model.side)
        other = "shield" if model.shield == "held" else model.off_hand
        _kit(surface, other, centre + Vector2(-38 * facing, -36), model.side)
    return Sprite(surface, (half, half + 60))


def _plain_base(model: Model) -> Sprite:
    half = model.radius * 2 + 2
    surface = _blank(2 * half, 2 * half)
    _base(surface, Vector2(half), half - 2, model)
    return Sprite(surface, (half, half))


def _showpiece(model: Model) -> Sprite:
    """Only his shadow: so large, a plain drawing would be an eyesore."""
    surface = _blank(400, 400)
    model = replace(model, radius=min(model.radius, 60))
    _figure(model, False, 1).over(_plain_base(model)).draw(surface, (200, 270))
    surface.fill((0, 0, 0, 60), special_flags=pygame.BLEND_RGBA_MULT)
    return Sprite(surface, (200, 200))


def _base(surface: Surface, centre: Vector2, radius: int, model: Model) -> None:
    rim, marks = rim_of(model.side, model.paint)
    draw.circle(surface, rim, centre, radius)
    if model.side == 0:
        for angle in range(0, 360, 30):
            tooth = ((radius, -9), (radius, 9), (radius - 18, 0))
            corners = [centre + Vector2(r, 0).rotate(angle + turn) for r, turn in tooth]
            draw.polygon(surface, marks, corners)
    else:
        draw.circle(surface, marks, centre, radius - 8, 5)
    draw.circle(surface, "#4b402b", centre, radius - 20)


def _coat(model: Model) -> str:
    if not model.armour:
        return SIDES[model.side]
    return HIDE if model.armour in ("leather", "studded") else STEEL


def _head(surface: Surface, centre: Vector2, radius: int, model: Model) -> None:
    draw.circle(surface, SKIN, centre, radius)
    cap = STEEL if model.headgear not in ("", "leather-cap") else HIDE
    draw.circle(surface, cap, centre, radius + 1, draw_top_left=True, draw_top_right=True)


def _kit(surface: Surface, word: str, centre: Vector2, side: int) -> None:
    top, foot = centre - Vector2(0, 42), centre + Vector2(0, 42)
    outline = WEAPONS[word].outline if word in WEAPONS else ""
    if "shield" in word:
        draw.circle(surface, SIDES[side], centre, 34)
        draw.circle(surface, BONE, centre, 34, 4)
        draw.circle(surface, STEEL, centre, 9)
    elif outline == "bow":
        draw.arc(surface, WOOD, (centre.x - 24, top.y, 48, 84), -math.pi / 2, math.pi / 2, 6)
        draw.line(surface, BONE, top, foot, 2)
    elif outline == "blade" or word == "broken-weapon":
        _stroke(surface, STEEL, top, foot, 5)
        _stroke(surface, WOOD, centre + Vector2(-14, 24), centre + Vector2(14, 24), 4)
    elif outline == "axe":
        _stroke(surface, WOOD, top, foot, 4)
        draw.polygon(surface, STEEL, [top + Vector2(p) for p in ((0, 6), (28, -4), (28, 32))])
    elif outline in ("spear", "stick"):
        _stroke(surface, WOOD, top, foot, 4)
        _stroke(surface, HIDE if outline == "stick" else STEEL, top, top.lerp(foot, 0.2), 6)
    elif word:
        metal = any(part in word for part in ("helm", "metal", "mail", "hauberk", "chain"))
        draw.circle(surface, STEEL if metal else HIDE, centre, 28)


def _icon(word: str, side: int) -> Sprite:
    surface = _blank(96, 96)
    _kit(surface, word, Vector2(48, 48), side)
    return Sprite(surface, (48, 48))


def _portrait(model: Model) -> Sprite:
    surface = _blank(96, 96)
    draw.circle(surface, _coat(model), (48, 108), 46)
    _head(surface, Vector2(48, 42), 26, model)
    return Sprite(surface, (48, 48))


def _body(model: Model) -> Sprite:
    surface = _blank(264, 400)
    for way in (-1, 1):
        _stroke(surface, HIDE, Vector2(132 + 24 * way, 250), Vector2(132 + 44 * way, 374), 22)
        arm = Vector2(132 + 58 * way, 128), Vector2(132 + 100 * way, 236)
        _stroke(surface, SIDES[model.side], *arm, 20)
    _stroke(surface, _coat(model), Vector2(132, 150), Vector2(132, 226), 54)
    _head(surface, Vector2(132, 58), 40, model)
    return Sprite(surface)


@lru_cache(maxsize=256)
def _die(face: str, colour: str) -> Sprite:
    surface = _blank(96, 96)
    body = {"red": SIDES[0], "blue": SIDES[1]}.get(colour, BONE)
    draw.rect(surface, body, (14, 14, 68, 68), border_radius=14)
    pygame.font.init()
    number = pygame.Font(None, 54).render(face, True, INK if body == BONE else BONE)
    surface.blit(number, number.get_rect(center=(48, 50)))
    return Sprite(surface, (48, 48))
