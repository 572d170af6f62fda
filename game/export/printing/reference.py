"""The quick reference: one side, few words, large type."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pygame import FRect

from game.art.figures import BODY_POINTS
from game.art.studio import Studio
from game.core.battle import AnyBattle
from game.core.ruleset import AnyRules
from game.export.printing import emblems
from game.export.printing.emblems import Passage
from game.export.printing.paper import RULED, TINT, WHITE, Paper, Pen
from game.export.printing.wording import reference_of
from game.export.printing.wording.parts import Reference, Stage
from game.scene.drawing.palette import BLOOD, INK

SMALLEST = 11  # points
_SIZES = (13, 12.5, 12, 11.5, SMALLEST)
_MASTHEAD, _HEADING, _GAP, _PAD, _DIE = 30, 19, 4, 5, 24
_BODY_SHARE, _BODY_PIXELS = 0.4, 760


class Band(NamedTuple):
    """A part that takes the page's whole width."""

    height: float
    draw: Callable[[float], None]  # given its top


class _Setter:
    """Sets the sheet at one size of type."""

    def __init__(self, paper: Paper, reference: Reference, studio: Studio, size: float) -> None:
        self.paper, self.reference, self.studio, self.size = paper, reference, studio, size
        self.room = paper.room
        self.bands = [self._turn(), self._blow(), self._events_and_body(), self._more()]
        self.spare = self.room.height - _MASTHEAD - sum(band.height + _GAP for band in self.bands)

    def _passage(self, words: str, width: float) -> Passage:
        return Passage(self.paper, words, width, self.size)

    def _heading(self, title: str, left: float, right: float, top: float) -> None:
        pen = Pen(16, "title", BLOOD)
        self.paper.write(title, left, top + 14, pen)
        start = left + self.paper.width(title, pen) + 6
        self.paper.line([(start, top + 10), (right, top + 10)], 0.8, RULED)

    def _turn(self) -> Band:
        room, paper, indent = self.room, self.paper, 84
        lead = self._passage(self.reference.lead, room.width)
        steps = [
            (it.title, self._passage(it.words, room.width - indent)) for it in self.reference.turn
        ]

        def draw(top: float) -> None:
            self._heading("The turn", room.left, room.right, top)
            lead.draw(room.x, top + _HEADING)
            y = top + _HEADING + lead.height + 3
            for number, (title, words) in enumerate(steps, 1):
                paper.disc(room.x + 8, y + 7.5, 7.8, BLOOD)
                paper.centre(str(number), room.x + 8, y + 11.3, Pen(SMALLEST, "bold", WHITE))
                paper.write(title, room.x + 21, y + 12, Pen(14, "title"))
                words.draw(room.x + indent, y + 1)
                y += words.height + 4

        return Band(_HEADING + lead.height + 3 + sum(it.height + 4 for _, it in steps), draw)

    def _blow(self) -> Band:
        room, stages, gap = self.room, self.reference.blow, 13
        shares = [len(stage.words) + 60 for stage in stages]
        widths = [(room.width - gap * (len(stages) - 1)) * it / sum(shares) for it in shares]
        words = [self._passage(s.words, w - 2 * _PAD) for s, w in zip(stages, widths, strict=True)]
        height = _DIE + 3 * _PAD + max(it.height for it in words)

        def draw(top: float) -> None:
            self._heading("A blow", room.left, room.right, top)
            x = room.x
            for stage, width, passage in zip(stages, widths, words, strict=True):
                box = FRect(x, top + _HEADING, width, height)
                self._stage(stage, box)
                passage.draw(x + _PAD, box.top + _DIE + 2 * _PAD)
                if stage is not stages[-1]:
                    y = box.top + _PAD + _DIE / 2
                    emblems.arrow(self.paper, (box.right, y), (box.right + gap, y))
                if stage.branches:
                    end = box.bottom + 9 + _GAP + self.spare / len(self.bands)
                    emblems.arrow(self.paper, (x + 30, box.bottom), (x + 30, end))
                x += width + gap

        return Band(_HEADING + height + 8, draw)

    def _stage(self, stage: Stage, box: FRect) -> None:
        paper, x, y = self.paper, box.x + _PAD, box.top + _PAD + _DIE / 2
        paper.plate(box, TINT, INK, 6)
        for sides, face in stage.dice:
            if sides == 6:
                emblems.d6(paper, x + _DIE / 2, y, _DIE, face, stage.defender)
            else:
                emblems.d20(paper, x + _DIE / 2 + 3, y + 1, _DIE + 3, face)
                x += 5
            x += _DIE + 3
        if not stage.dice:
            for crossed in (True, True, False):
                square = FRect(x, y - 7, 14, 14)
                paper.box(square, WHITE, INK)
                if crossed:
                    emblems.cross(paper, square)
                x += 16
        throw = "".join({f": d{sides}" for sides, _ in stage.dice if sides != 6})
        paper.write(stage.title + throw, x + 2, y + 5, Pen(14, "title"))

    def _events_and_body(self) -> Band:
        room, paper, pen = self.room, self.paper, Pen(self.size + 1, "title")
        width = room.width * (1 - _BODY_SHARE) - 12
        indent = max(paper.width(row.title, pen) for row in self.reference.events) + 14
        rows = [
            (it.title, self._passage(it.words, width - indent - 2)) for it in self.reference.events
        ]
        filled = sum(words.height + 2 for _, words in rows)
        height = max(filled, 138)
        pad = 1 + (height - filled) / len(rows) / 2

        def draw(top: float) -> None:
            self._heading(self.reference.events_title, room.left, room.left + width, top)
            y = top + _HEADING
            for number, (title, words) in enumerate(rows):
                if number % 2 == 0:
                    paper.box(FRect(room.x, y, width, words.height + 2 * pad), TINT)
                paper.centre(title, room.x + indent / 2, y + pad + self.size * 0.92, pen)
                words.draw(room.x + indent, y + pad)
                y += words.height + 2 * pad
            left = room.left + width + 12
            self._heading(self.reference.body_title, left, room.right, top)
            self._body(FRect(left, top + _HEADING, room.right - left, height))

        return Band(_HEADING + height, draw)

    def _body(self, box: FRect) -> None:
        paper, picture = self.paper, self.studio.body(self.reference.model, _BODY_PIXELS).surface
        drawn = picture.get_bounding_rect()
        place = FRect(drawn).fit(FRect(box.x, box.y, box.width * 0.48, box.height))
        paper.picture(picture.subsurface(drawn), place)
        scale, left = place.height / drawn.height, place.right + 16
        spots = sorted(self.reference.body, key=lambda spot: BODY_POINTS[spot.place][1])
        for number, spot in enumerate(spots):
            across, down = BODY_POINTS[spot.place]
            x = place.x + (across * picture.width - drawn.x) * scale
            y = place.y + (down * picture.height - drawn.y) * scale
            level = box.top + box.height * (number + 0.5) / len(spots)
            line = [(x, y), (left - 12, level), (left - 3, level)]
            paper.line(line, 2.4, WHITE)
            paper.line(line, 0.9, INK)
            paper.disc(x, y, 3.8, INK)
            paper.disc(x, y, 2.5, WHITE)
            for count, face in enumerate(spot.faces):
                emblems.d6(paper, left + 9 + 20 * count, level, 18, face)
            start = left + 21 * len(spot.faces) + 2
            words = self._passage(spot.words, box.right - start)
            words.draw(start, level - words.height / 2)

    def _more(self) -> Band:
        room, width = self.room, self.room.width / 2 - 8
        topics = [self._passage(f"**{it.title}.** {it.words}", width) for it in self.reference.more]

        def tall(column: Sequence[Passage]) -> float:
            return sum(it.height + 3 for it in column)

        splits = ((topics[:n], topics[n:]) for n in range(len(topics)))
        columns = min(splits, key=lambda pair: max(map(tall, pair)))

        def draw(top: float) -> None:
            emblems.plait(self.paper, room.left, room.right, top + 4, 5, RULED)
            for left, column in zip((room.left, room.right - width), columns, strict=True):
                for number, topic in enumerate(column):
                    topic.draw(left, top + 12 + tall(column[:number]))

        return Band(5 + max(map(tall, columns)), draw)


def print_reference(paper: Paper, rules: AnyRules, battle: AnyBattle, studio: Studio) -> None:
    """It holds none of a player's own words, so its length has a bound."""
    paper.pdf.add_page()
    room, reference = paper.room, reference_of(battle)
    title, note = Pen(30, "title"), Pen(14, "title")
    paper.write(rules.title, room.x, room.top + 21, title)
    start = room.right - paper.width("Quick reference", note)
    paper.write("Quick reference", start, room.top + 16, note)
    left = room.x + paper.width(rules.title, title) + 10
    emblems.plait(paper, left, start - 10, room.top + 11, 10, BLOOD)
    for size in _SIZES:
        if (setter := _Setter(paper, reference, studio, size)).spare >= 0:
            break
    top = room.top + _MASTHEAD
    for band in setter.bands:
        band.draw(top)
        top += band.height + _GAP + setter.spare / len(setter.bands)
