"""Where a close-up happens: the board's own ground seen from low down, and its skyline."""

from math import sin
from random import Random
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from game.art.requests import board_size
from game.art.sprite import opaque
from game.art.studio import Studio
from game.core.battle import AnyBattle
from game.core.board import INCH, Board, Point
from game.core.geometry import between, distance, inside
from game.scene.close_up.pieces import View
from game.scene.close_up.script import Script
from game.scene.drawing.palette import Colour, mix

_PPI = 56  # of the board's art, which ships for every scenario and is soon painted for others
_WIDTH = 480  # it is painted this small and enlarged, which puts it out of focus
_HORIZON = 44  # units above the figures' feet
_EYE = 2.2 * INCH  # from the figures to the viewer
_FARTHEST = 7  # times as far as the figures
_SAME_GROUND = 2 * INCH
_BLENDED = 50  # units in the middle of the stage, over which one man's ground becomes the other's


class Sky(NamedTuple):
    top: Colour
    low: Colour
    hills: Colour


_SKIES = {
    "grass": Sky((92, 134, 176), (226, 214, 178), (86, 112, 92)),
    "sand": Sky((98, 142, 184), (232, 220, 186), (96, 122, 132)),
    "snow": Sky((104, 122, 154), (214, 220, 228), (150, 166, 190)),
    "floor": Sky((22, 14, 10), (92, 58, 30), (58, 38, 24)),
}


class Place(NamedTuple):
    """All that a backdrop depends on."""

    board: Board
    at: Point
    indoors: bool
    wall: str  # the look of an obstacle between the two, if there is one
    # The spots of the board that are shown, each with how many units across the stage it lies.
    spots: tuple[tuple[Point, float], ...]


def place_of(script: Script) -> Place:
    """Men who are far apart each stand on their own ground, and not on what lies between them."""
    battle = script.before
    men = tuple((battle.figures[n].at, actor.home) for n, actor in script.actors.items())
    first, last = men[0][0], men[-1][0]
    at, ground = between(first, last, 0.5), battle.ground
    wall = next((shape.look for shape, _ in ground.obstacles_between(first, last)), "")
    indoors = ground.indoors(at) or battle.setup.board.look == "floor"
    spots = men if distance(first, last) > _SAME_GROUND else ((at, 0.0),)
    return Place(battle.setup.board, at, indoors, wall, spots)


def underfoot(battle: AnyBattle, number: int) -> str:
    """The look of any rough ground that he stands in."""
    at = battle.figures[number].at
    rough = (shape for shape in battle.setup.board.of("rough") if inside(at, shape.points))
    return next((shape.look for shape in rough), "")


def _stands_in(place: Place, look: str) -> bool:
    return any(it.look == look and inside(place.at, it.points) for it in place.board.shapes)


def paint_small(studio: Studio, place: Place, size: tuple[int, int], view: View) -> Surface:
    """To be enlarged to this size. `view` gives the stage's origin and scale at that size."""
    shrunk = min(1.0, _WIDTH / size[0], 0.5)
    small = opaque((max(2, round(size[0] * shrunk)), max(2, round(size[1] * shrunk))))
    scale, feet = view.scale * shrunk, view.origin.y * shrunk
    horizon = min(max(1, round(feet - _HORIZON * scale)), small.height - 1)
    sky = _SKIES["floor" if place.indoors else place.board.look]
    _sky(small, horizon, sky)
    if place.indoors:
        _timber_wall(small, horizon, scale, sky)
    else:
        _skyline(small, horizon, scale, sky, place)
    rows = np.arange(small.height - horizon, dtype=np.float32)
    away = 1 / (1 / _FARTHEST + rows / (feet - horizon) * (1 - 1 / _FARTHEST))
    across = (np.arange(small.width, dtype=np.float32) - view.origin.x * shrunk) / scale
    small.blit(_ground(studio, place, across, away, sky), (0, horizon))
    if _stands_in(place, "wood") and not place.indoors:
        _birches(small, horizon, feet, scale, sky, place)
    return pygame.transform.box_blur(small, 1)


def enlarge(small: Surface, place: Place, size: tuple[int, int], view: View) -> Surface:
    """The finished backdrop, with any wall that they fight across in focus."""
    # Smoothing is slow, and the last doubling of a blurred picture needs none.
    half = max(small.width, size[0] // 2), max(small.height, size[1] // 2)
    picture = pygame.transform.scale(pygame.transform.smoothscale(small, half), size)
    _wall(view._replace(surface=picture), place.wall)
    return picture


def _sky(surface: Surface, horizon: int, sky: Sky) -> None:
    for row in range(horizon + 1):
        surface.fill(mix(sky.top, sky.low, (row / horizon) ** 1.6), (0, row, surface.width, 1))


def _skyline(surface: Surface, horizon: int, scale: float, sky: Sky, place: Place) -> None:
    """Hills, and whichever of the board's houses, woods and rocks lie beyond the figures."""
    luck, east = Random(place.board.name), place.at[0] / INCH
    for _ in range(5):
        x, y = luck.random() * surface.width, horizon - scale * luck.uniform(38, 80)
        for puff in range(4):
            cloud = Rect(x + puff * 9 * scale, y - puff % 2 * 3 * scale, 26 * scale, 7 * scale)
            pygame.draw.ellipse(surface, mix(sky.top, (255, 250, 240), 0.55), cloud)
    lie = 0.4 if _stands_in(place, "hill") else 1  # from a hill, the land lies lower
    for haze, tall, long in ((0.62, 24 * lie, 47), (0.3, 12 * lie, 29)):
        phase = luck.random() * 9 + east * (1 - haze) / 3
        ridge = [
            (x, horizon - scale * tall * _ridge(x / scale / long + phase))
            for x in range(0, surface.width + 6, 6)
        ]
        outline = [(0, horizon), *ridge, (surface.width, horizon)]
        pygame.draw.polygon(surface, mix(sky.hills, sky.low, haze), outline)
    beyond = [
        shape
        for shape in place.board.shapes
        if shape.terrain == "impassable"
        or (shape.look in ("wood", "hill") and not inside(place.at, shape.points))
    ]
    for shape in sorted(beyond, key=lambda shape: shape.points[0][1])[:40]:
        xs, ys = zip(*shape.points, strict=True)
        away = 1 + max(place.at[1] - max(ys), INCH) / _EYE
        if min(ys) < place.at[1]:
            left, right = ((x - place.at[0]) * 0.8 * scale / away for x in (min(xs), max(xs)))
            box = Rect(surface.width / 2 + left, 0, right - left, 62 * scale / away)
            box.bottom = horizon + 1
            _scenery(surface, shape.look, box, sky)


def _ridge(x: float) -> float:
    return 0.6 + 0.28 * sin(x * 1.3) + 0.14 * sin(x * 3.1 + 1)


def _scenery(surface: Surface, look: str, box: Rect, sky: Sky) -> None:
    def hazy(colour: Colour) -> Colour:
        return mix(colour, sky.low, 0.22)

    if look == "house":
        walls = box.inflate(-box.width // 8, 0).move_to(height=box.height // 2, bottom=box.bottom)
        surface.fill(hazy((84, 58, 36)), walls.clip(surface.get_rect()))
        eaves, slope = box.centery + box.height // 8, box.width // 7
        roof = [(box.left, eaves), (box.left + slope, box.top), (box.right - slope, box.top)]
        pygame.draw.polygon(surface, hazy((150, 122, 66)), [*roof, (box.right, eaves)])
    elif look == "hill":
        mound = box.inflate(box.width // 3, 0).move_to(centery=box.bottom)
        pygame.draw.ellipse(surface, hazy(mix(sky.hills, (190, 190, 120), 0.25)), mound)
    elif look == "wood":
        _scenery(surface, "trees", box.move_to(height=box.height * 0.8, bottom=box.bottom), sky)
        for n, x in enumerate(range(box.left, box.right, max(2, box.height // 3))):
            _birch(surface, Vector2(x, box.bottom), box.height * (0.9 - n % 3 * 0.14), 0.22, sky)
    elif look in ("trees", "rock"):
        colour, tall = ((40, 74, 44), 1.1) if look == "trees" else ((112, 112, 116), 0.5)
        for n, x in enumerate(range(box.left, box.right, max(2, box.height // 2))):
            lump = Rect(0, 0, box.height * 0.9, box.height * tall * (1 - n % 3 * 0.18))
            lump.midbottom = x + box.height // 4, box.bottom + lump.height // 5
            pygame.draw.ellipse(surface, hazy(mix(colour, (0, 0, 0), n % 2 * 0.16)), lump)


def _birches(
    surface: Surface, horizon: int, feet: float, scale: float, sky: Sky, place: Place
) -> None:
    """The wood that they fight in. It is all behind them, and the nearest trees stand aside."""
    luck = Random(repr(place.at))
    for near, count in ((0.02, 26), (0.2, 13), (0.42, 7)):
        for n in range(count):
            x = (n + luck.uniform(0.15, 0.85)) / count
            tall = scale * (52 + 190 * near) * luck.uniform(0.85, 1.15)
            if near < 0.4 or abs(x - 0.5) > 0.27:
                foot = Vector2(x * surface.width, horizon + (feet - horizon) * near)
                _birch(surface, foot, tall, 0.42 - near * 0.8, sky)


def _birch(surface: Surface, foot: Vector2, tall: float, haze: float, sky: Sky) -> None:
    luck = Random(round(foot.x))
    trunk = Rect(0, 0, max(1, tall * 0.05), tall * 0.75).move_to(midbottom=foot)
    pygame.draw.rect(surface, mix((206, 200, 182), sky.hills, haze), trunk)
    for _ in range(6):
        mark = trunk.move_to(height=max(1, round(tall * 0.015)), width=max(1, trunk.width * 2 // 3))
        pygame.draw.rect(surface, (70, 66, 56), mark.move(0, luck.random() * tall * 0.72))
    for n in range(22):
        at = foot + Vector2(luck.uniform(-0.2, 0.2), luck.uniform(-0.98, -0.6)) * tall
        leaves = mix((44, 76, 34), (132, 160, 70), n / 22 * luck.random())
        pygame.draw.circle(surface, mix(leaves, sky.low, haze), at, tall * luck.uniform(0.05, 0.1))


def _timber_wall(surface: Surface, horizon: int, scale: float, sky: Sky) -> None:
    plank = max(2, round(7 * scale))
    for n, x in enumerate(range(0, surface.width, plank)):
        surface.fill((n * 5 % 12,) * 3, (x, 0, plank, horizon), pygame.BLEND_RGB_SUB)
        if n % 8 == 2:
            surface.fill(mix(sky.hills, sky.top, 0.4), (x, 0, plank, horizon))
        elif n % 8 == 6:
            middle = x + plank / 2, horizon - 30 * scale
            cloth = (124, 40, 30) if n % 16 == 6 else (40, 70, 112)
            for colour, radius in (((40, 26, 16), 9), (cloth, 8), ((130, 126, 120), 2.2)):
                pygame.draw.circle(surface, colour, middle, radius * scale)
    surface.fill(mix(sky.hills, sky.top, 0.3), (0, horizon - 58 * scale, surface.width, 5 * scale))


def _ground(
    studio: Studio, place: Place, across: np.ndarray, away: np.ndarray, sky: Sky
) -> Surface:
    """Each column is so many units `across` the stage, and each row so far `away`."""
    wide = 12 // len(place.spots)
    first, *others = (
        _seen_from(studio, place.board, at, wide, across - home, away) for at, home in place.spots
    )
    for other in others:
        faded = Surface(other.size, pygame.SRCALPHA)
        faded.blit(other)
        pygame.surfarray.pixels_alpha(faded)[:] = (
            np.clip(across / _BLENDED + 0.5, 0, 1)[:, None] * 255
        )
        first.blit(faded)
    haze = (np.clip((away - 1) / _FARTHEST, 0, 1) ** 0.7 * 0.75)[:, None]
    dusk = np.clip(0.2 + away * 0.85, 0, 1.08)[:, None]
    far = np.array(mix(sky.hills, sky.low, 0.3), np.float32)
    _tint_rows(first, np.minimum(dusk * (1 - haze), 1) * 255, pygame.BLEND_RGB_MULT)
    _tint_rows(first, far * haze, pygame.BLEND_RGB_ADD)
    return first


def _seen_from(
    studio: Studio, board: Board, at: Point, wide: int, across: np.ndarray, away: np.ndarray
) -> Surface:
    """The board round a point, in perspective. Only `wide` inches of it are read."""
    whole = Rect((0, 0), board_size(board, _PPI))
    middle = Vector2(at) * _PPI / INCH
    area = Rect(middle.x - wide * _PPI / 2, middle.y - 6 * _PPI, wide * _PPI, 6.75 * _PPI)
    area = area.clamp(whole).clip(whole)
    pixels = pygame.surfarray.pixels2d(studio.board_part(board, _PPI, area)).T
    x = middle.x - area.x + away[:, None] * (across * (_PPI / 80))
    y = middle.y - area.y - (away - 1) * _EYE * _PPI / INCH * 0.45
    seen = opaque((len(across), len(away)))
    index = _mirrored(y, area.height)[:, None] * area.width + _mirrored(x, area.width)
    pygame.surfarray.blit_array(seen, pixels.take(index).T)
    return seen


def _tint_rows(surface: Surface, colours: np.ndarray, how: int) -> None:
    """Blend each row with a colour, or with a grey, of its own."""
    column = opaque((1, surface.height))
    pygame.surfarray.pixels3d(column)[0] = colours
    surface.blit(pygame.transform.scale(column, surface.size), special_flags=how)


def _mirrored(places: np.ndarray, length: int) -> np.ndarray:
    """Past its edge the board is seen again, mirrored."""
    folded = places.astype(np.int32) % (2 * length)
    return np.asarray(np.minimum(folded, 2 * length - 1 - folded))


def _wall(view: View, look: str) -> None:
    """An obstacle that they fight across, seen end on."""
    if not look or look == "ditch":
        return
    colour = {"wall": (132, 130, 126), "hedge": (52, 92, 48)}.get(look, (140, 100, 58))
    for row in range(4):
        for column in (-1, 1) if row < 3 else (0,):
            stone = Rect(0, 0, 11 * view.scale, 8 * view.scale)
            stone.center = view.pixel(Vector2(column * (4.6 - row * 0.7), 3 + row * 6))
            shade = mix(colour, (0, 0, 0), (row + column) % 3 * 0.1)
            pygame.draw.rect(view.surface, shade, stone, border_radius=stone.height // 2)
            edge = mix(colour, (0, 0, 0), 0.6)
            pygame.draw.rect(view.surface, edge, stone, 2, border_radius=stone.height // 2)


_TUFTS: dict[str, tuple[Colour, float]] = {
    "scrub": ((86, 112, 48), 9),
    "wood": ((98, 128, 54), 8),
    "marsh": ((110, 122, 62), 15),
    "crops": ((204, 170, 78), 17),
}


def draw_underfoot(view: View, look: str, x: float, clock: float) -> None:
    """Rough ground round his feet, in front of them."""
    if look in _TUFTS:
        colour, tall = _TUFTS[look]
        for n in range(-9, 10):
            root = Vector2(x + n * 3.4, -2 - n * 7 % 3)
            tip = root + Vector2(n * 5 % 7 - 3 + sin(clock * 2 + n), tall * (0.6 + n * 3 % 5 / 10))
            blade = [view.pixel(p) for p in (root - Vector2(1, 0), tip, root + Vector2(1, 0))]
            pygame.draw.polygon(view.surface, mix(colour, (20, 30, 10), n % 3 * 0.16), blade)
    elif look == "ford":
        for n in range(2):
            wide = (40 + 34 * ((clock * 0.5 + n / 2) % 1)) * view.scale
            ripple = Rect(0, 0, wide, wide / 7).move_to(center=view.pixel(Vector2(x, 0)))
            pygame.draw.arc(view.surface, (226, 240, 240), ripple, 2.9, 6.5, round(view.scale / 2))
