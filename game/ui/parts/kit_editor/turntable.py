"""The large miniature, which the player turns by dragging it or with two arrows."""

from collections.abc import Iterable
from functools import partial
from itertools import takewhile
from time import monotonic

import pygame
from pygame import Surface

from game.art.poses import FACINGS
from game.art.requests import SIZES, Request
from game.core.model import Model
from game.scene.drawing import furniture, palette
from game.scene.drawing.boxes import Box
from game.scene.drawing.cache import cached_surface
from game.ui.toolkit.controls import Control, Spot
from game.ui.toolkit.widgets import Ui

_SETTLES = 0.7  # seconds without a change, after which the slow, sharp picture is painted


@cached_surface(megabytes=12)
def _lamplight(size: tuple[int, int]) -> Surface:
    """A pool of light, to be added to the felt."""
    glow = Surface((64, 64))
    for x in range(64):
        for y in range(64):
            light = max(0.0, 1 - ((x - 31.5) ** 2 + (y - 34) ** 2) / 30**2) ** 2
            glow.set_at((x, y), (round(96 * light), round(88 * light), round(56 * light)))
    return pygame.transform.smoothscale(glow, size)


class Turntable:
    def __init__(self) -> None:
        self.facing = FACINGS[0]
        self.previewed: Model | None = None  # how he would look with the part under the pointer
        self._shown: object = None
        self._since = 0.0
        self._gripped_at: int | None = None  # where a drag last turned him

    def turn(self, sixths: int) -> None:
        self.facing = FACINGS[(FACINGS.index(self.facing) + sixths) % len(FACINGS)]

    def _drag(self, pixels_to_a_turn: int, spot: Spot) -> None:
        if self._gripped_at is None:
            self._gripped_at = spot[0]
        sixths = int((spot[0] - self._gripped_at) / pixels_to_a_turn)
        self._gripped_at += sixths * pixels_to_a_turn
        self.turn(sixths)

    def draw(self, ui: Ui, box: Box, model: Model, next_up: Iterable[Model] = ()) -> Box:
        """Those `next_up` are painted when there is nothing else to paint. Returns the felt."""
        ui.plate(box, furniture.FRAME)
        felt = box.inset(14)
        ui.plate(felt, furniture.FELT)
        ui.surface.blit(_lamplight(felt.size), felt, special_flags=pygame.BLEND_RGB_ADD)
        furniture.rivet_corners(ui.surface, box.inset(8), ui.scale)
        self._draw_miniature(ui, felt, model, next_up)
        ui.declare(grip := Control("", felt, slide=partial(self._drag, ui.px(56))))
        if not ui.controls.is_held(grip):
            self._gripped_at = None
        foot = felt.inset(8).cut_bottom(46)
        self._draw_arrow(ui, foot.cut_left(46), "Turn left", -1)
        self._draw_arrow(ui, foot.cut_right(46), "Turn right", 1)
        return felt

    def _draw_miniature(self, ui: Ui, felt: Box, model: Model, next_up: Iterable[Model]) -> None:
        studio, size = ui.app.studio, max(1, min(felt.size))
        if self._shown != (shown := (model, self.facing, self.previewed)):
            self._shown, self._since = shown, monotonic()
            # Painted ahead, so that the next press or turn is answered in the same frame.
            pressed = [(self.previewed, self.facing)] if self.previewed else []
            turned = [(model, facing) for facing in FACINGS if facing != self.facing]
            studio.prepare(_quick(pressed), _quick(turned))
        hasty = studio.busy or monotonic() - self._since < _SETTLES
        studio.showpiece(model, size, self.facing, hasty).draw(ui.surface, felt.center)
        for other in takewhile(lambda _: not (hasty or studio.busy), next_up):
            studio.showpiece(other, size, self.facing, hasty=True)

    def _draw_arrow(self, ui: Ui, box: Box, label: str, way: int) -> None:
        ui.plate(box, furniture.IRON)
        colour = palette.CREAM if ui.area(box, label, partial(self.turn, way)) else palette.GOLD
        (x, y), size = box.center, 10 * ui.scale
        back = x - way * size * 0.7
        furniture.polygon(
            ui.surface, [(x + way * size, y), (back, y - size), (back, y + size)], colour
        )


def _quick(views: Iterable[tuple[Model, int]]) -> list[Request]:
    return [Request("showpiece", view, SIZES["showpiece"][0]) for view in views]
