"""What every picture is drawn with: panels, words and portraits, on any surface."""

from io import BytesIO

import pygame
from pygame import Rect, Surface

from game.art.studio import Studio
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.boxes import Box, box_type
from game.scene.drawing.cache import cached_surface
from game.scene.drawing.palette import Colour
from game.scene.shown_figure import ShownFigure


class Canvas:
    """Lengths are design units, of `scale` pixels each. Boxes are in pixels."""

    def __init__(self, surface: Surface, scale: float, studio: Studio) -> None:
        self.surface, self.scale, self.studio = surface, scale, studio
        self.box = box_type(scale)
        self._grounds: list[tuple[Rect, bool]] = []

    @property
    def window(self) -> Box:
        return self.box(self.surface.get_rect())

    def px(self, units: float) -> int:
        return max(1, round(units * self.scale)) if units > 0 else round(units * self.scale)

    def style(
        self,
        size: float = 21,
        colour: Colour = palette.PARCHMENT,
        face: text.Face = "text",
        shadow: bool = False,
    ) -> text.Style:
        return text.Style(self.px(size), colour, face, shadow)

    def on_paper(self, box: Rect) -> bool:
        """Whether the last panel laid under this box is parchment."""
        spot = self._in_view(box).center
        return next((paper for it, paper in self._grounds[::-1] if it.collidepoint(spot)), False)

    def _in_view(self, box: Rect) -> Rect:
        return box

    def ink(self, box: Rect, faint: bool = False) -> Colour:
        """The colour in which to write there."""
        if self.on_paper(box):
            return palette.FADED_INK if faint else palette.INK
        return palette.DIM if faint else palette.PARCHMENT

    def plate(self, box: Rect, material: furniture.Material) -> None:
        furniture.plate(self.surface, box, material, self.scale)

    def panel(self, box: Rect, material: furniture.Material = furniture.OAK) -> Box:
        """Lay a panel, and return its inside."""
        self.plate(box, material)
        paper = material.grain == "paper"
        self._grounds.append((Rect(box), paper))
        return self.box(box).inset(26, 20) if paper else self.box(box).inset(16)

    def braid(self, box: Rect) -> None:
        colour = (141, 109, 60) if self.on_paper(box) else (160, 124, 62)
        furniture.braid(self.surface, box, self.scale, colour)

    def label(
        self,
        box: Rect,
        words: str,
        size: float = 21,
        colour: Colour | None = None,
        face: text.Face = "text",
        align: text.Align = "left",
    ) -> Rect:
        """One line, centred in the box's height."""
        style = self.style(size, colour or self.ink(box), face)
        return text.fit(self.surface, words, box, style, align)

    def heading(self, box: Rect, words: str, size: float = 30, align: text.Align = "left") -> None:
        """A title. One set to the left is followed by braid."""
        paper = self.on_paper(box)
        style = self.style(size, palette.INK if paper else palette.GOLD, "title", not paper)
        end = text.fit(self.surface, words, box, style, align).right + self.px(16)
        if align == "left" and box.right - end > self.px(48):
            self.braid(Rect(end, box.y, box.right - end, box.height))

    def paragraph(
        self,
        box: Rect,
        words: str,
        size: float = 21,
        colour: Colour | None = None,
        face: text.Face = "text",
        align: text.Align = "left",
    ) -> Rect:
        """Wrapped words, from the top of the box. Returns the part used."""
        style = self.style(size, colour or self.ink(box), face)
        return text.paragraph(self.surface, words, box, style, align)

    def prose(
        self,
        box: Box,
        words: str,
        size: float = 21,
        colour: Colour | None = None,
        face: text.Face = "text",
        align: text.Align = "left",
        gap: float = 10,
    ) -> None:
        """A paragraph that cuts the height it needs from the top of the box."""
        needed = text.height(words, box.width, self.style(size, face=face))
        self.paragraph(box.cut_top(needed / self.scale, gap), words, size, colour, face, align)

    def progress(self, box: Rect, fraction: float, words: str = "") -> None:
        self.plate(box, furniture.WELL)
        done = self.box(box).inset(4)
        done.width = round(done.width * max(0, min(fraction, 1)))
        pygame.draw.rect(self.surface, (138, 98, 30), done, border_radius=self.px(4))
        style = self.style(20, palette.CREAM, "bold", shadow=True)
        text.fit(self.surface, words, self.box(box).inset(10, 0), style, "centre")

    def portrait(self, player: ShownFigure, rect: Rect, grey: bool = False) -> None:
        self.plate(rect, furniture.NICHE._replace(colour=(58, 52, 46)) if grey else furniture.NICHE)
        size = rect.width - 2
        face = _photo(player.photo, size) if player.photo else None
        if not face or not face.width:
            face = self.studio.portrait(player.model, size).surface
        self.surface.blit(greyed(face) if grey else face, face.get_rect(center=rect.center))


@cached_surface(megabytes=4)
def greyed(picture: Surface) -> Surface:
    grey = pygame.transform.grayscale(picture)
    grey.set_alpha(150)
    return grey


@cached_surface(megabytes=4)
def _photo(data: bytes, size: int) -> Surface:
    """The middle square of a picture, or an empty surface if it cannot be read."""
    try:
        loaded = pygame.image.load(BytesIO(data))
    except pygame.error:
        return Surface((0, 0))
    square = Surface((min(loaded.size),) * 2, pygame.SRCALPHA)
    square.blit(loaded, loaded.get_rect(center=square.get_rect().center))
    return pygame.transform.smoothscale(square, (size, size))
