"""A PDF to draw on. Lengths are points, from the top left of the page."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import NamedTuple, get_args

import pygame
from fpdf import FPDF, ViewerPreferences
from PIL import Image
from pygame import FRect, Surface

from game.scene.drawing import fonts, palette
from game.scene.drawing.fonts import Face
from game.scene.drawing.palette import Colour

POINTS = 72  # to the inch
MARGIN = 30
WHITE: Colour = (255, 255, 255)
TINT: Colour = (246, 239, 222)
RULED: Colour = (170, 150, 115)
_EMBEDDABLE = (".ttf", ".otf", ".ttc")  # the kinds of font file that a PDF can hold
_SMALLEST = 0.6  # of its size, to which a line may shrink before it is cut short


class Pen(NamedTuple):
    size: float
    face: Face = "text"
    colour: Colour = palette.INK


class Paper:
    """Words reach the page only through `write`, which reads no markup in them."""

    def __init__(self, size: str, title: str) -> None:
        self.pdf = pdf = FPDF(unit="pt", format=size)
        pdf.set_auto_page_break(False)
        pdf.set_title(title)
        pdf.set_creator("ERIK")
        pdf.set_lang("en-GB")
        pdf.viewer_preferences = ViewerPreferences(print_scaling="None")
        for face in get_args(Face):
            pdf.add_font(face, fname=fonts.file_of(face))
        self._widths: dict[tuple[str, Face], float] = {}

    @property
    def room(self) -> FRect:
        """The part of a page that any printer reaches."""
        return FRect(0, 0, self.pdf.w, self.pdf.h).inflate(-2 * MARGIN, -2 * MARGIN)

    def page(self, title: str, note: str) -> FRect:
        """Start a page with a heading, and return the room below it."""
        self.pdf.add_page()
        room, small = self.room, Pen(9, "bold", palette.FADED_INK)
        wide = min(self.width(note, small), room.width / 2)
        self.fit(note, room.right - wide, room.top + 15, wide, small)
        self.fit(title, room.left, room.top + 15, room.width - wide - 12, Pen(19, "title"))
        self.line([(room.left, room.top + 21), (room.right, room.top + 21)], 1, palette.BLOOD)
        return FRect(room.x, room.y + 27, room.width, room.height - 27)

    def _use(self, font: Face | Path, size: float) -> None:
        """Choose one of the game's faces, or a font of the machine's."""
        name = font if isinstance(font, str) else f"system-{font.name.lower()}"
        if name not in self.pdf.fonts:
            self.pdf.add_font(name, fname=fonts.file_of(font))
        self.pdf.set_font(name, size=size)

    def width(self, words: str, pen: Pen) -> float:
        if (key := (words, pen.face)) not in self._widths:
            self._widths[key] = 0
            for spelt, font in fonts.spans(words, pen.face, _EMBEDDABLE):
                self._use(font, 10)
                self._widths[key] += self.pdf.get_string_width(spelt) / 10
        return self._widths[key] * pen.size

    def write(self, words: str, x: float, baseline: float, pen: Pen) -> None:
        self.pdf.set_text_color(*pen.colour)
        for spelt, font in fonts.spans(words, pen.face, _EMBEDDABLE):
            self._use(font, pen.size)
            self.pdf.text(x, baseline, spelt)
            x += self.pdf.get_string_width(spelt)

    def centre(self, words: str, x: float, baseline: float, pen: Pen) -> None:
        self.write(words, x - self.width(words, pen) / 2, baseline, pen)

    def fit(self, words: str, x: float, baseline: float, room: float, pen: Pen) -> None:
        """One line, made smaller or at last cut short to fit."""
        share = room / max(self.width(words, pen), 0.01)
        pen = pen._replace(size=pen.size * max(_SMALLEST, min(1, share)))
        while len(words) > 1 and self.width(words, pen) > room + 0.01:
            words = words[:-2] + "…"
        self.write(words, x, baseline, pen)

    def wrap(self, words: str, room: float, pen: Pen, at: str = " ") -> list[str]:
        """Lines that break only where `at` stands."""
        lines: list[str] = []
        for word in " ".join(words.split()).split(at):
            if lines and self.width(lines[-1] + at + word, pen) <= room:
                lines[-1] += at + word
            else:
                lines.append(word)
        return lines

    def line(
        self, points: Sequence[tuple[float, float]], width: float, colour: Colour, dash: float = 0
    ) -> None:
        self.pdf.set_line_width(width)
        self.pdf.set_draw_color(*colour)
        self.pdf.set_dash_pattern(dash, dash * 0.7)
        self.pdf.polyline(points)
        self.pdf.set_dash_pattern()

    def box(self, rect: FRect, fill: Colour | None = None, rim: Colour | None = None) -> None:
        self.pdf.rect(rect.x, rect.y, rect.width, rect.height, self._paints(fill, rim, 0.5))

    def ring(self, x: float, y: float, radius: float, width: float, colour: Colour) -> None:
        self.pdf.set_line_width(width)
        self.pdf.set_draw_color(*colour)
        self.pdf.ellipse(x - radius, y - radius, 2 * radius, 2 * radius)

    def _paints(self, fill: Colour | None, rim: Colour | None, width: float) -> str:
        self.pdf.set_fill_color(*fill or WHITE)
        self.pdf.set_draw_color(*rim or WHITE)
        self.pdf.set_line_width(width)
        return "D" * bool(rim) + "F" * bool(fill)

    def plate(
        self,
        rect: FRect,
        fill: Colour | None = None,
        rim: Colour | None = None,
        corner: float = 4,
        width: float = 0.7,
    ) -> None:
        """A box with round corners."""
        style = self._paints(fill, rim, width)
        self.pdf.rect(
            rect.x, rect.y, rect.width, rect.height, style, round_corners=True, corner_radius=corner
        )

    def polygon(
        self,
        points: Sequence[tuple[float, float]],
        fill: Colour | None = None,
        rim: Colour | None = None,
        width: float = 0.7,
    ) -> None:
        self.pdf.polygon(points, style=self._paints(fill, rim, width))

    def disc(self, x: float, y: float, radius: float, fill: Colour) -> None:
        style = self._paints(fill, None, 0)
        self.pdf.ellipse(x - radius, y - radius, 2 * radius, 2 * radius, style)

    def fit_centred(self, words: str, x: float, baseline: float, room: float, pen: Pen) -> None:
        self.fit(words, x - min(self.width(words, pen), room) / 2, baseline, room, pen)

    def picture(self, surface: Surface, rect: FRect) -> None:
        """Stretched over a rectangle. What is clear in it comes out white."""
        sheet = Surface(surface.size)
        sheet.fill(WHITE)
        sheet.blit(surface)
        image = Image.frombytes("RGB", sheet.size, pygame.image.tobytes(sheet, "RGB"))
        image.save(jpeg := BytesIO(), "JPEG", quality=90)
        self.pdf.image(jpeg, rect.x, rect.y, rect.width, rect.height)
