"""The wood of the battle screen, with the parts that stay painted on it between frames."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from pygame import Rect, Surface

from game.art.studio import Studio
from game.scene.board.camera import Camera
from game.scene.board.ruler import draw_frame, draw_inches
from game.scene.drawing import furniture, text
from game.scene.drawing.art_memo import ArtMemo
from game.scene.drawing.boxes import around
from game.scene.drawing.canvas import Canvas
from game.scene.layout import Layout

T = TypeVar("T")


class Background:
    def __init__(self, surface: Surface, layout: Layout, studio: Studio) -> None:
        self.canvas, self.layout = Canvas(surface, layout.scale, studio), layout
        self._parts: defaultdict[str, ArtMemo[Any]] = defaultdict(partial(ArtMemo, studio))
        furniture.backdrop(surface, layout.scale)
        for panel in layout.panels:
            self.canvas.plate(panel, furniture.OAK)

    def paint(self, name: str, key: object, paint: Callable[[], T]) -> T:
        """Paint a part that covers all that was there, unless its key is as it was."""
        painted: T = self._parts[name].get(key, paint)
        return painted

    def repaint(self, name: str, rect: Rect, key: object, paint: Callable[[], T]) -> T:
        """Paint a part afresh on clean wood, unless its key is as it was."""
        canvas, panels = self.canvas, self.layout.panels

        def afresh() -> T:
            canvas.surface.set_clip(rect)
            text.cover(canvas.surface, rect)
            if (panel := rect.collidelist(panels)) >= 0:
                canvas.plate(panels[panel], furniture.OAK)
            try:
                return paint()
            finally:
                canvas.surface.set_clip(None)

        return self.paint(name, key, afresh)

    def forget(self, name: str) -> None:
        """Call when a part has been drawn over."""
        self._parts.pop(name, None)

    def copy_to(self, surface: Surface) -> None:
        if surface is not self.canvas.surface:
            surface.blit(self.canvas.surface)

    def paint_table(self, camera: Camera) -> None:
        self.paint("table", camera, lambda: self._draw_table(camera))

    def _draw_table(self, camera: Camera) -> None:
        """A camera that moves within the same frame needs only its inches marked again."""
        canvas, layout = self.canvas, self.layout
        surface, table = canvas.surface, layout.table

        def bare_wood() -> tuple[list[tuple[Surface, Rect]], bool]:
            for strip in around(camera.sight, table):
                surface.set_clip(strip)
                furniture.backdrop(surface, layout.scale)
                numbered_below = draw_frame(canvas, table, camera, layout.prompt)
            self.forget("prompt")
            marked = table.move_to(height=(layout.prompt.top or table.bottom) - table.top)
            marked = marked.clip(camera.sight.inflate([2 * (camera.view.top - table.top)] * 2))
            rails = (rail.clip(surface.get_rect()) for rail in around(camera.sight, marked))
            return [(surface.subsurface(it).copy(), it) for it in rails if it], numbered_below

        text.cover(surface, table)
        wood, numbered_below = self.paint("frame", (camera.view, camera.sight), bare_wood)
        surface.set_clip(table)
        surface.blits(wood)
        draw_inches(canvas, camera, numbered_below)
        surface.set_clip(None)
