"""Small drawings that the sheets share. None needs colour to be read."""

import re
from math import cos, pi, sin

from pygame import FRect

from game.export.printing.paper import WHITE, Paper, Pen
from game.scene.drawing import palette
from game.scene.drawing.palette import INK, Colour

_CORNERS, _MIDDLE = ((-1, -1), (1, 1), (1, -1), (-1, 1)), ((0, 0),)
_PIPS = {
    1: _MIDDLE,
    2: _CORNERS[:2],
    3: _CORNERS[:2] + _MIDDLE,
    4: _CORNERS,
    5: _CORNERS + _MIDDLE,
    6: (*_CORNERS, (-1, 0), (1, 0)),
}
_UNBROKEN = "\N{NO-BREAK SPACE}"
_SHIELD = ((-1, -1), (1, -1), (1, 0.1), (0.65, 0.7), (0, 1.15), (-0.65, 0.7), (-1, 0.1))


def d6(paper: Paper, x: float, y: float, size: float, face: int, dark: bool = False) -> None:
    """A die showing its pips, centred on a point."""
    square = FRect(x - size / 2, y - size / 2, size, size)
    paper.plate(square, INK if dark else WHITE, INK, size / 6, max(0.5, size / 26))
    for across, down in _PIPS[face]:
        spot = x + across * size * 0.26, y + down * size * 0.26
        paper.disc(*spot, size * 0.1, WHITE if dark else INK)


def d20(paper: Paper, x: float, y: float, size: float, face: int) -> None:
    def round_it(count: int, radius: float) -> list[tuple[float, float]]:
        angles = (2 * pi * n / count for n in range(count))
        return [(x + radius * sin(angle), y - radius * cos(angle)) for angle in angles]

    outer, inner = round_it(6, size * 0.62), round_it(3, size * 0.5)
    paper.polygon(outer, WHITE, INK, size / 26)
    paper.polygon(inner, WHITE, INK, 0.5)
    for number, corner in enumerate(inner):
        for step in (-1, 0, 1):
            paper.line([corner, outer[(2 * number + step) % 6]], 0.5, INK)
    paper.centre(str(face), x, y + size * 0.17, Pen(max(11, size * 0.34), "bold"))


def cross(paper: Paper, box: FRect) -> None:
    paper.line([box.topleft, box.bottomright], 1, palette.BLOOD)
    paper.line([box.bottomleft, box.topright], 1, palette.BLOOD)


def side_mark(paper: Paper, x: float, y: float, radius: float, side: int, fill: Colour) -> None:
    """As on the screen: a shield for the first side, and a disc for the second."""
    if side:
        paper.disc(x, y, radius * 1.08, fill)
    else:
        paper.polygon([(x + dx * radius * 0.92, y + dy * radius) for dx, dy in _SHIELD], fill)


def banner(paper: Paper, rect: FRect, side: int, words: str, size: float, number: str = "") -> None:
    """A name after its side's mark: light on dark for the first side, else dark on light."""
    colour, half = palette.SIDE_ON_PAPER[side], rect.height / 2
    ground, ink = (WHITE, colour) if side else (colour, WHITE)
    paper.plate(rect, ground, colour, half / 3, min(1.2, half / 8))
    side_mark(paper, rect.x + half + 1, rect.centery - half * 0.04, half * 0.7, side, ink)
    if number:
        pen = Pen(half * 0.95, "bold", ground)
        paper.centre(number, rect.x + half + 1, rect.centery + pen.size * 0.3, pen)
    left, pen = rect.x + 2 * half + 1, Pen(size, "title", ink)
    paper.fit(words, left, rect.centery + size * 0.34, rect.right - left - 3, pen)


def plait(paper: Paper, left: float, right: float, y: float, height: float, colour: Colour) -> None:
    """Two strands that pass over and under each other."""
    crossings = max(2, round((right - left) / (height * 1.5)))
    step = (right - left) / crossings
    for number in range(crossings):
        for way, over in ((1, False), (-1, True)):
            shares = (n / 8 for n in range(9))
            points = [
                (left + (number + share) * step, y + way * cos(share * pi) * height / 2)
                for share in shares
            ]
            if over:
                paper.line(points[3:6], height * 0.62, WHITE)
            paper.line(points, height * 0.26, colour)


def arrow(paper: Paper, start: tuple[float, float], end: tuple[float, float]) -> None:
    """Only along the page or down it."""
    x, y = end
    across = start[1] == y
    barbs = [(x - 7, y - 4), (x - 7, y + 4)] if across else [(x - 4, y - 7), (x + 4, y - 7)]
    paper.line([start, (x - 5, y) if across else (x, y - 5)], 1.6, palette.BLOOD)
    paper.polygon([end, *barbs], palette.BLOOD)


class Passage:
    """The game's own words, wrapped, with **bold** in them. Never a player's words."""

    def __init__(self, paper: Paper, source: str, width: float, size: float) -> None:
        self.paper, self.size, self.leading = paper, size, size * 1.2
        self.lines: list[list[tuple[str, Pen]]] = []
        for paragraph in source.splitlines():
            self.lines.append([])
            used, bold = 0.0, False
            for word in re.findall(r"[^ ]+", paragraph):
                pieces = []
                for number, piece in enumerate(f"{word} ".replace(_UNBROKEN, " ").split("**")):
                    bold ^= number > 0
                    pieces.append((piece, Pen(size, "bold" if bold else "text")))
                length = sum(paper.width(*piece) for piece in pieces)
                if used and used + length - paper.width(" ", Pen(size)) > width:
                    self.lines.append([])
                    used = 0
                self._add(pieces)
                used += length

    def _add(self, pieces: list[tuple[str, Pen]]) -> None:
        line = self.lines[-1]
        for piece, pen in pieces:
            if line and line[-1][1] == pen:
                line[-1] = line[-1][0] + piece, pen
            elif piece:
                line.append((piece, pen))

    @property
    def height(self) -> float:
        return self.leading * len(self.lines)

    def draw(self, left: float, top: float) -> None:
        for number, line in enumerate(self.lines):
            x = left
            for words, pen in line:
                self.paper.write(words, x, top + self.size * 0.9 + number * self.leading, pen)
                x += self.paper.width(words, pen)
