"""Finds room on the board for badges and tags: never on a head, and plainly their owner's."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import NamedTuple

from pygame import Rect, Vector2

from game.scene.board.camera import STATURE, Camera
from game.scene.drawing import palette, text
from game.scene.drawing.palette import Colour
from game.scene.drawing.visitor_marks import Visitor, tag_width
from game.scene.shown_figure import ShownFigure

BADGE, HURT_BAR = 34, 9  # a badge's side, and the bar below that of a man who is hurt
# Bearings from a base, in degrees from straight down and towards the side's own hand.
_BADGE_BEARINGS = (52, -52, 20, -20, 85, -85, 0, 120, -120)
_VISITOR_TAG, _LONGEST_VISITOR_TAG = 32, 6  # its height, and its width in heights
_BEARABLE = 0.2  # how much of a tape's tag may lie over figures before it looks for open ground
_MISLEADING = 2.5  # a spot that costs so many times a tag's area is worse than a long line
_ROAMING = ((60, 90, 130, 170), (220, 280), (350, 430, 520))  # how far it looks, on the board


class Look(NamedTuple):
    colour: Colour = palette.PARCHMENT
    ground: Colour = palette.SOOT
    size: int = 18
    face: text.Face = "bold"


class Tag(NamedTuple):
    words: str
    look: Look
    rect: Rect
    of: Vector2 | None = None  # the base of the figure whom it names
    pin: Vector2 | None = None  # where its line ends, if it needs one
    visitor: Visitor | None = None  # whose mark and colour it has


_PLAIN = Look()


def _hidden(rect: Rect, others: Sequence[Rect]) -> int:
    overlaps = (rect.clip(others[index]) for index in rect.collidelistall(others))
    return sum(each.width * each.height for each in overlaps)


def nearest(rect: Rect, point: Vector2) -> Vector2:
    return Vector2(Rect(point, (0, 0)).clamp(rect).topleft)


def is_hurt(shown: ShownFigure) -> bool:
    return shown.card.strength < shown.card.full


class Labels:
    """The labels of one picture. `unit` sizes those that belong to figures."""

    def __init__(self, camera: Camera, scale: float, unit: float) -> None:
        self._camera, self._unit = camera, unit
        self.scale = min(
            scale, unit * 1.15
        )  # tags shrink a little, or they would bury a small board
        self._bodies: list[Rect] = []
        self._bases: list[Vector2] = []
        self._heights: dict[tuple[float, float], float] = {}  # by base
        self._heads: list[Rect] = []
        self._taken: list[Rect] = []
        self.tags: list[Tag] = []

    def copy(self) -> "Labels":
        """To add to, leaving these as they are."""
        more = copy(self)
        more._bodies, more._bases, more._heights = (
            [*self._bodies],
            [*self._bases],
            {**self._heights},
        )
        more._heads, more._taken, more.tags = [*self._heads], [*self._taken], [*self.tags]
        return more

    def keep_clear(self, places: Iterable[Vector2], bulk: float = 1) -> None:
        """Prefer to leave the figures who stand there in sight."""
        wide, tall = self._camera.length(50 * bulk), self._camera.length(STATURE * bulk)
        for at in places:
            self._bases.append(at)
            self._heights[at.x, at.y] = tall
            self._bodies.append(Rect(at.x - wide / 2, at.y - tall, wide, tall * 1.25))

    def keep_off(self, head: Rect) -> None:
        self._heads.append(head.inflate(4, 4))

    def reserve(self, rects: Iterable[Rect]) -> None:
        self._taken += rects

    def badge_place(self, shown: ShownFigure) -> tuple[Rect, Vector2 | None]:
        """Reserve room for a badge. Returns it, and where it points if it is in doubt."""
        figure, unit = shown.figure, self._unit
        size = round(BADGE * unit), round((BADGE + HURT_BAR * is_hurt(shown)) * unit)
        base = self._camera.to_pixel(figure.at)
        reach = Vector2(0, self._camera.length(figure.radius) + 9 * unit)
        hand = -1 if figure.side else 1
        spots = [base + reach.rotate(hand * bearing) for bearing in _BADGE_BEARINGS]
        # In a scrum a badge goes on his own legs sooner than where it would seem another's.
        spots += [base + reach.rotate(bearing) * 0.45 for bearing in (0, 70, -70, 110, -110)]
        spots += [base - (0, self._camera.length(STATURE * 0.2))]
        place = self._take(size, spots, base)
        return place, self._pin(place, base)

    def covers_another(self, rect: Rect, base: Vector2) -> bool:
        """Whether a mark here would lie on anybody but the figure on this base."""
        return any(self._bases[index] != base for index in rect.collidelistall(self._bodies))

    def is_free(self, rect: Rect) -> bool:
        return rect.collidelist(self._heads) < 0 and rect.collidelist(self._taken) < 0

    def cost(self, rect: Rect, of: Vector2 | None = None) -> int:
        """How much would be lost under something put here. On another man, a tag seems his."""
        under = rect.collidelistall(self._bodies) if of is not None else ()
        others = [self._bodies[index] for index in under if self._bases[index] != of]
        return (
            2000 * _hidden(rect, self._heads)
            + 20 * _hidden(rect, self._taken)
            + 4 * _hidden(rect, others)
            + _hidden(rect, self._bodies)
        )

    def tag(
        self, words: str, spots: Sequence[Vector2], look: Look = _PLAIN, of: Vector2 | None = None
    ) -> None:
        """A tag at the clearest of some spots, the first preferred. `of` is the base it names."""
        words, size = self._plate(words, look)
        rect = self._take(size, spots, of)
        self.tags.append(Tag(words, look, rect, of, None if of is None else self._pin(rect, of)))

    def tag_visitor(self, visitor: Visitor, spots: Sequence[Vector2], of: Vector2) -> None:
        height = round(_VISITOR_TAG * self.scale)
        width = min(tag_width(visitor, height), _LONGEST_VISITOR_TAG * height)
        rect = self._take((width, height), spots, of)
        self.tags.append(Tag(visitor.name, _PLAIN, rect, of, self._pin(rect, of), visitor))

    def tag_if_clear(self, words: str, spots: Sequence[Vector2], look: Look = _PLAIN) -> None:
        """A tag that is left out sooner than crowd anything."""
        words, size = self._plate(words, look)
        others, room = self._taken + self._bodies + self._heads, round(24 * self.scale)
        for rect in (self._placed(size, spot) for spot in spots):
            if rect.inflate(room, room).collidelist(others) < 0:
                self._taken.append(rect)
                self.tags.append(Tag(words, look, rect))
                return

    def tag_point(self, words: str, spots: Sequence[Vector2], look: Look, point: Vector2) -> None:
        """A tag that leaves a crowd for open ground, on the end of a line to its point."""
        words, size = self._plate(words, look)
        rect, pin = min((self._placed(size, spot) for spot in spots), key=self.cost), None
        if not self.is_free(rect) or self.cost(rect) > _BEARABLE * size[0] * size[1]:
            rect, pin = self._roam(size, point), point
        self._taken.append(rect)
        self.tags.append(Tag(words, look, rect, pin=pin))

    def around(self, at: Vector2, radius: float, units: float = 16) -> list[Vector2]:
        """Spots for a tag beside a circle: below, above and to the sides."""
        gap = units * self.scale
        below, beside = radius + gap, radius + 2 * gap
        above = self._height(at) * 1.15 + gap if radius else gap
        ways = [(0, below), (0, -above), (beside, 0), (-beside, 0), (0, below + 1.5 * gap)]
        ways += [(way * beside, -above * high) for high in (0.4, 0.8) for way in (1, -1)]
        ways += [(0, 0)] if radius else []  # on his own feet
        return [at + way for way in ways]

    def beside(self, badge: Rect, base: Vector2, radius: float) -> list[Vector2]:
        """Spots for a short tag that can only be one figure's: by his badge, or on his rim."""
        at, step = Vector2(badge.center), badge.width * 1.1
        rim = [base + Vector2(0, radius + 8 * self._unit).rotate(turn) for turn in _BADGE_BEARINGS]
        return [*rim[:2], at + Vector2(step, 0), at - Vector2(step, 0), *rim[2:]]

    def is_doubtful(self, tag: Rect, base: Vector2) -> bool:
        """Whether a tag is nearly as close to somebody else as to the figure on this base."""
        own, middle = self._waist(base), Vector2(tag.center)
        edge_gap = nearest(tag, own).distance_to(own) + self._camera.length(10)
        middle_gap = middle.distance_to(own) + self._camera.length(10)
        around = tag.inflate(2 * middle_gap + 4, 2 * middle_gap + 4)
        near = (self._bases[index] for index in around.collidelistall(self._bodies))
        return any(
            middle.distance_to(waist) < middle_gap
            or nearest(tag, waist).distance_to(waist) < edge_gap
            for waist in (self._waist(other) for other in near if other != base)
        )

    def _plate(self, words: str, look: Look) -> tuple[str, tuple[int, int]]:
        style = text.Style(round(look.size * self.scale), look.colour, look.face)
        words = text.shorten(words, self._camera.view.width // 2, style)
        width = text.width(words, style) + round(16 * self.scale)
        return words, (width, round((look.size + 8) * self.scale))

    def _height(self, base: Vector2) -> float:
        return self._heights.get((base.x, base.y), self._camera.length(STATURE / 2))

    def _waist(self, base: Vector2) -> Vector2:
        """Of a man who stands. One who lies has his in the middle of his base."""
        standing = (base.x, base.y) in self._heights
        return base - (0, self._camera.length(STATURE * 0.3) * standing)

    def _pin(self, tag: Rect, base: Vector2) -> Vector2 | None:
        """The place on its owner at which a tag must point, unless it can only be his."""
        waist = self._waist(base)
        far = nearest(tag, waist).distance_to(waist) > self._height(base) * 1.1
        return waist if far or self.is_doubtful(tag, base) else None

    def _placed(self, size: tuple[int, int], spot: Vector2) -> Rect:
        return Rect(spot - Vector2(size) / 2, size).clamp(self._camera.view)

    def _take(self, size: tuple[int, int], spots: Sequence[Vector2], of: Vector2 | None) -> Rect:
        """The best free spot, or if none is any good the nearest open ground."""
        best, least = None, float("inf")
        for rank, spot in enumerate(spots):
            rect = self._placed(size, spot)
            if not self.is_free(rect) or (cost := self.cost(rect, of) + rank * size[1]) >= least:
                continue
            if of is not None and self.is_doubtful(rect, of):
                cost += size[0] * size[1]
            if cost < least:
                best, least = rect, cost
        if best is None or least > _MISLEADING * size[0] * size[1]:
            best = self._roam(size, spots[0] if of is None else self._waist(of), of)
        self._taken.append(best)
        return best

    def _roam(self, size: tuple[int, int], pin: Vector2, of: Vector2 | None = None) -> Rect:
        """The nearest open ground, by a line that crosses few figures."""
        in_the_way = self._bodies + self._heads + self._taken

        def cost(rect: Rect) -> float:
            line = nearest(rect, pin), pin
            near = Rect(pin, (1, 1)).union(rect).inflate(2, 2).collidelistall(in_the_way)
            crossed = sum(bool(in_the_way[index].clipline(line)) for index in near)
            return self.cost(rect, of) + size[1] * 6 * crossed

        def way(rect: Rect) -> float:
            return size[1] * pin.distance_to(rect.center) / 4

        tried: list[Rect] = []
        for distances in _ROAMING:
            ways = (Vector2(0, far).rotate(turn) for far in distances for turn in range(0, 360, 24))
            tried += (self._placed(size, pin + each * self._camera.length(1)) for each in ways)
            best, least = None, float("inf")
            for rect in filter(self.is_free, tried):
                if way(rect) < least and (total := way(rect) + cost(rect)) < least:
                    best, least = rect, total
            if best is not None:
                return best
        return min(tried, key=self.cost)
