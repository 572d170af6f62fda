"""The board with all that lies flat on it and seldom changes."""

from dataclasses import replace
from typing import NamedTuple

import pygame
from pygame import Surface, Vector2

from game.art.sprite import opaque
from game.core.board import Path, Point, Shape
from game.core.setup import Setup
from game.scene.board import markings
from game.scene.board.camera import Camera
from game.scene.board.contours import draw_contours
from game.scene.board.marks import Overlay
from game.scene.board.recap import Recap
from game.scene.board.terrain import Terrain
from game.scene.drawing import furniture, materials, palette
from game.scene.drawing.boxes import around
from game.scene.drawing.cache import cached_surface

_BAIZE = furniture.FELT._replace(colour=(31, 36, 29))
_CLEARING = 125  # round a man in a melee, in hundredths: markings fade out within it


class GroundView(NamedTuple):
    """All that the picture of the ground depends on."""

    camera: Camera
    scale: float
    setup: Setup
    weather: str
    overlay: Overlay | None
    zone: Path
    trails: tuple[tuple[int, Path], ...]
    recap: Recap
    melee: tuple[Point, ...]  # where markings give way


def objectives(setup: Setup) -> list[Shape]:
    """The places on which this battle may turn."""
    names = [goal.place for side in setup.sides for goal in side.goals if goal.kind == "hold"]
    places = (setup.board.place(name) for name in (*names, setup.tie_break) if name)
    return list(dict.fromkeys(place for place in places if place))


def exits(setup: Setup) -> list[tuple[int, Path]]:
    """Each edge by which a side wants to leave."""
    right, bottom = setup.board.width, setup.board.height
    edges = {
        "top": ((0, 0), (right, 0)),
        "right": ((right, 0), (right, bottom)),
        "bottom": ((right, bottom), (0, bottom)),
        "left": ((0, bottom), (0, 0)),
    }
    return [(n, edges[g.edge]) for n, side in enumerate(setup.sides) for g in side.goals if g.edge]


def paint_ground(terrain: Terrain, work: GroundView, surface: Surface) -> Surface:
    """Onto a surface the size of the camera's view, which is returned."""
    unit = work.scale
    camera = replace(work.camera, view=surface.get_rect())
    board = camera.board_rect
    seen = board.clip(camera.view)
    if seen != camera.view:
        edged = board.inflate(4 * unit, 4 * unit)
        for strip in filter(None, around(seen, camera.view)):
            materials.veneer(surface, strip, _BAIZE, unit, (0, 0))
            surface.fill(palette.BACKDROP, edged.clip(strip))
    if not seen:
        return surface
    terrain.draw(surface, camera, seen, work.weather)
    surface.set_clip(seen)
    clearings = [_clearing(surface, camera, at) for at in work.melee]
    for place in objectives(work.setup):
        markings.area(surface, camera, place.points, palette.CREAM, 1.2 * unit)
    for side, edge in exits(work.setup):
        _chevrons(surface, camera, edge, side, unit)
    if work.zone:
        markings.area(surface, camera, work.zone, palette.GOLD, unit)
    if work.overlay and work.overlay.threat:
        draw_contours(surface, camera, work.overlay, unit)
    surface.blits(clearings)
    if work.overlay and not work.overlay.threat:  # his own reach matters most beside the enemy
        draw_contours(surface, camera, work.overlay, unit)
    for side, path in work.trails:
        markings.arrow(surface, camera, path, side, unit)
    for path in work.recap.moves:
        markings.trail(surface, camera, path, work.recap.side, unit)
    for attack in work.recap.attacks:
        if attack.shot:
            markings.flight(surface, camera, (attack.start, attack.end), work.recap.side, unit)
    surface.set_clip(None)
    _shade_of_frame(surface, unit)
    return surface


def _clearing(surface: Surface, camera: Camera, at: Point) -> tuple[Surface, Vector2]:
    """A soft round patch of the ground as it is now, to lay back over what is drawn next."""
    patch = markings.blot(round(camera.length(_CLEARING)), (255, 255, 255), 0.85).copy()
    corner = camera.to_pixel(at) - Vector2(patch.size) // 2
    ground = opaque(patch.size)
    ground.blit(surface, -corner)
    patch.blit(ground, special_flags=pygame.BLEND_RGB_MIN)
    return patch, corner


def _shade_of_frame(surface: Surface, unit: float) -> None:
    depth = max(2, round(12 * unit))
    for turn in (0, 90):
        surface.blit(_shade(max(surface.size), depth, turn))


@cached_surface(megabytes=1)
def _shade(length: int, depth: int, turn: int) -> Surface:
    strip = Surface((length, depth), pygame.SRCALPHA)
    for step in range(depth):
        strip.fill((0, 0, 0, round(120 * (1 - step / depth) ** 2)), (0, step, length, 1))
    return pygame.transform.rotate(strip, turn)


def _chevrons(surface: Surface, camera: Camera, edge: Path, side: int, unit: float) -> None:
    start, end = map(camera.to_pixel, edge)
    along = (end - start).normalize() * unit
    inward, count = along.rotate(90), max(2, round(start.distance_to(end) / (80 * unit)))
    for step in range(count):
        tip = start.lerp(end, (step + 0.5) / count) + inward * 8
        wings = [tip + inward * 14 - along * 14, tip, tip + inward * 14 + along * 14]
        furniture.stroke(surface, wings, palette.PARCHMENT, 9 * unit)
        furniture.stroke(surface, wings, palette.SIDE[side], 5 * unit)
