"""Badges and tags on the board, each put where it hides the least."""

from collections.abc import Callable, Iterable, Sequence

import pygame
from pygame import Rect, Vector2

from game.scene.board import markings
from game.scene.board.camera import STATURE, Camera
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.canvas import Canvas
from game.scene.drawing.palette import Colour
from game.scene.shown_figure import ShownFigure

# Bearings from a base, in degrees from straight down and towards the side's own hand.
_BADGE_BEARINGS = (52, -52, 20, -20, 85, -85, 0, 120, -120)
_BADGE = 32
_BEARABLE = 0.2  # how much of a tag may lie over figures before it looks for open ground
_ROAMING = (120, 170, 220, 280)  # how far it looks, on the board


def _hidden(rect: Rect, others: Sequence[Rect]) -> int:
    overlaps = (rect.clip(others[index]) for index in rect.collidelistall(others))
    return sum(each.width * each.height for each in overlaps)


def _nearest(rect: Rect, point: Vector2) -> Vector2:
    return Vector2(Rect(point, (0, 0)).clamp(rect).topleft)


class Labels:
    """The labels of one picture. `unit` sizes those that belong to figures."""

    def __init__(self, canvas: Canvas, camera: Camera, unit: float) -> None:
        self._canvas, self._camera, self._unit = canvas, camera, unit
        self._bodies: list[Rect] = []
        self._bases: list[Vector2] = []
        self._heights: dict[tuple[float, float], float] = {}  # by base
        self._taken: list[Rect] = []
        self._tags: list[tuple[Rect, Callable[[], None]]] = []

    def keep_clear(self, places: Iterable[Vector2], bulk: float = 1) -> None:
        """Prefer to leave the figures who stand there in sight."""
        wide, tall = self._camera.length(50 * bulk), self._camera.length(STATURE * bulk)
        for at in places:
            self._bases.append(at)
            self._heights[at.x, at.y] = tall
            body = Rect(at.x - wide / 2, at.y - tall, wide, tall * 1.25)
            # The face is counted three times over.
            self._bodies += [body, *[Rect(body.topleft, (wide, tall * 0.5))] * 2]

    def badge_place(self, shown: ShownFigure) -> tuple[Vector2, bool]:
        """Reserve room for a badge. Returns its way from his base, and whether it is in doubt."""
        figure, size = shown.figure, round(_BADGE * self._unit)
        base = self._camera.to_pixel(figure.at)
        reach = Vector2(0, self._camera.length(figure.radius) + 11 * self._unit)
        hand = -1 if figure.side else 1
        spots = [base + reach.rotate(hand * bearing) for bearing in _BADGE_BEARINGS]
        # In a scrum a badge goes on his own legs sooner than where it would seem another's.
        spots += [base + reach.rotate(bearing) * 0.45 for bearing in (0, 70, -70)]
        his = [spot for spot in spots if self._owner(spot) == base]
        his += [base - (0, self._camera.length(STATURE * 0.2))]
        place = self._best((size, size), his)
        return place.center - base, self.is_doubtful(place, base)

    def _owner(self, spot: Vector2) -> Vector2:
        """The base of the figure whom a badge here would be taken for."""
        waist = Vector2(0, self._camera.length(STATURE * 0.25))
        return min(self._bases, key=(spot + waist).distance_squared_to)

    def covers_another(self, rect: Rect, base: Vector2) -> bool:
        """Whether a mark here would lie on anybody but the figure on this base."""
        return any(self._bases[index // 3] != base for index in rect.collidelistall(self._bodies))

    def reserve(self, rects: Iterable[Rect]) -> None:
        self._taken += rects

    def tag(
        self,
        words: str,
        spots: Sequence[Vector2],
        colour: Colour = palette.PARCHMENT,
        ground: Colour = palette.SOOT,
        size: int = 18,
        face: text.Face = "bold",
        only_if_clear: bool = False,
        of: Vector2 | None = None,
        tied_to: Vector2 | None = None,
    ) -> None:
        """A tag at the clearest of some spots, the first preferred. `of` is the base it names.

        One that is `tied_to` a point leaves a crowd for open ground, on the end of a line.
        """
        # Tags shrink a little with a small board, or they would bury it.
        canvas = Canvas(
            self._canvas.surface, min(self._canvas.scale, self._unit * 1.15), self._canvas.studio
        )
        style = canvas.style(size, colour, face)
        words = text.shorten(words, self._camera.view.width // 2, style)
        plate = text.width(words, style) + canvas.px(16), canvas.px(size + 8)
        if only_if_clear:
            others = self._taken + self._bodies
            rects = (
                self._placed(plate, spot).inflate(canvas.px(24), canvas.px(24)) for spot in spots
            )
            spots = [Vector2(rect.center) for rect in rects if rect.collidelist(others) < 0]
        if not spots:
            return
        crowded = min(self._cost(self._placed(plate, spot)) for spot in spots)
        if tied_to is not None and crowded > _BEARABLE * plate[0] * plate[1]:
            rect = self._roam(plate, tied_to)
            self._line(rect, tied_to)
        else:
            rect = self._best(plate, spots)
        far = of is not None and _nearest(rect, of).distance_to(of) > self._height(of) * 1.5
        if of is not None and (far or self.is_doubtful(rect, of)):
            self._tether(rect, of)

        def paint() -> None:
            text.cover(canvas.surface, rect)
            furniture.tag(
                canvas.surface, words, rect.center, canvas.scale, colour, ground, size, face
            )

        self._tags.append((rect, paint))
        paint()

    def _height(self, base: Vector2) -> float:
        return self._heights.get((base.x, base.y), self._camera.length(STATURE))

    def _waist(self, base: Vector2) -> Vector2:
        return base - (0, self._camera.length(STATURE * 0.3))

    def is_doubtful(self, tag: Rect, base: Vector2) -> bool:
        """Whether a tag is nearly as close to somebody else as to the figure on this base."""

        def gap(at: Vector2) -> float:
            return _nearest(tag, self._waist(at)).distance_to(self._waist(at))

        near = gap(base) + self._camera.length(25)
        return any(gap(other) < near for other in self._bases if other != base)

    def _tether(self, tag: Rect, base: Vector2) -> None:
        pin = self._waist(base)
        if tag.bottom < (crown := base.y - self._height(base) * 0.8):
            pin.y = crown  # so as not to cross his face
        elif tag.top > (toes := base.y + self._camera.length(20)):
            pin.y = toes  # nor to skewer him
        self._line(tag, pin)

    def _line(self, tag: Rect, pin: Vector2) -> None:
        surface = self._canvas.surface
        for colour, width in ((palette.SOOT, 4.5), (palette.CREAM, 2)):
            markings.bar(surface, _nearest(tag, pin), pin, width * self._unit, colour)
            pygame.draw.aacircle(surface, colour, pin, (2 + width / 2) * self._unit)
        for rect, paint in self._tags:  # a line passes under the tags that it crosses
            if rect.clipline(_nearest(tag, pin), pin):
                paint()

    def around(self, at: Vector2, radius: float, units: float = 16) -> list[Vector2]:
        """Spots for a tag beside a circle: below, above and to the sides."""
        gap = self._canvas.px(units)
        below, beside = radius + gap, radius + 2 * gap
        above = self._height(at) * 1.1 + gap if radius else gap
        ways = ((0, below), (0, -above), (beside, 0), (-beside, 0), (0, below + 1.5 * gap))
        return [at + way for way in ways]

    def afield(self, at: Vector2) -> list[Vector2]:
        """Spots for a name that finds no room by its owner."""
        ways = (Vector2(0, far).rotate(turn) for far in (70, 115) for turn in range(0, 360, 45))
        return [at + way * self._canvas.scale for way in ways]

    def beside(self, badge: Rect, base: Vector2, radius: float) -> list[Vector2]:
        """Spots for a short tag that can only be one figure's: by his badge, or on his rim."""
        at, step = Vector2(badge.center), badge.width * 1.05
        rim = [base + Vector2(0, radius + 8 * self._unit).rotate(turn) for turn in _BADGE_BEARINGS]
        return [*rim[:2], at + Vector2(step, 0), at - Vector2(step, 0), *rim[2:]]

    def tip(self, words: str, at: Vector2) -> None:
        canvas, view = self._canvas, self._camera.view
        style, room = (
            canvas.style(20, palette.CREAM),
            min(canvas.px(400), view.width - canvas.px(40)),
        )
        lines = text.wrap(words, room, style)
        page = Rect(0, 0, max(text.width(line, style) for line in lines), 0)
        page.height = len(lines) * text.line_height(style)
        plate = page.inflate(canvas.px(22), canvas.px(12))
        plate.midtop = round(at.x), round(at.y) + canvas.px(34)
        if plate.bottom > view.bottom:
            plate.bottom = round(at.y) - canvas.px(34)
        plate.clamp_ip(view.inflate(-4, -4))
        page.center = plate.center
        text.cover(canvas.surface, plate)
        canvas.plate(plate, furniture.TAG._replace(rim=palette.FRAME))
        text.paragraph(canvas.surface, words, page, style, "centre")

    def _placed(self, size: tuple[int, int], spot: Vector2) -> Rect:
        return Rect(spot - Vector2(size) / 2, size).clamp(self._camera.view)

    def _cost(self, rect: Rect) -> int:
        return 20 * _hidden(rect, self._taken) + _hidden(rect, self._bodies)

    def _roam(self, size: tuple[int, int], pin: Vector2) -> Rect:
        """The nearest open ground, by a line that crosses few figures."""

        def cost(rect: Rect) -> float:
            line = _nearest(rect, pin), pin
            crossed = sum(bool(other.clipline(line)) for other in self._bodies + self._taken)
            return self._cost(rect) + size[1] * (pin.distance_to(rect.center) / 8 + 4 * crossed)

        ways = (Vector2(0, far).rotate(turn) for far in _ROAMING for turn in range(0, 360, 30))
        rects = (self._placed(size, pin + way * self._camera.length(1)) for way in ways)
        self._taken.append(best := min(rects, key=cost))
        return best

    def _best(self, size: tuple[int, int], spots: Sequence[Vector2]) -> Rect:
        best, least = Rect(), float("inf")
        for rank, spot in enumerate(spots):
            rect = self._placed(size, spot)
            cost = self._cost(rect)
            if cost + rank * size[1] < least:
                best, least = rect, cost + rank * size[1]
            if not cost:
                break
        self._taken.append(best)
        return best
