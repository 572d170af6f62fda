"""Writes sentences into paragraphs, and remembers what the reader has already been told."""

import re
from collections.abc import Iterable, Mapping

from msgspec import Struct

from game.analysis.chronicle import Chronicle
from game.core.battle import NOBODY
from game.core.board import Point
from game.export.beats import Beat
from game.export.prose.landmarks import Landmarks
from game.export.prose.naming import Naming, as_card, who
from game.export.prose.phrases import Dealer
from game.files.saves import Bookmark

_A_FALL = re.compile(r"\b(goes down|falls|dies|is dead)\b")
_QUIPS = 2  # in a round, and one in a paragraph


class Sentence(Struct, frozen=True):
    words: str
    events: tuple[int, ...] = ()  # those that it tells of
    weight: int = 1


Paragraph = list[Sentence]


class Pen:
    def __init__(self, chronicle: Chronicle) -> None:
        self.chronicle, self.landmarks = chronicle, Landmarks(chronicle.setup.board)
        self.dealer, self._naming = Dealer(chronicle.record.seed), Naming(chronicle.last)
        self.diced = any(e.rolls and e.target != NOBODY for e in chronicle.events)
        self.new_chapter()

    def new_chapter(self) -> None:
        self.parts: list[Paragraph | Bookmark] = []
        self._named: set[str] = set()  # places
        self._quips = 0
        self.pause()

    def pause(self, after: int = 0) -> None:
        """End the paragraph, if it has so many sentences."""
        if not after or len(self._paragraph) >= after:
            self._paragraph: Paragraph = []
            self._joked = False
            self._naming.forget()

    def finish(self) -> list[Paragraph | Bookmark]:
        """The chapter's parts. A sentence left on its own joins the paragraph before it."""
        parts: list[Paragraph | Bookmark] = []
        for part in self.parts:
            if parts and isinstance(parts[-1], list) and isinstance(part, list) and len(part) == 1:
                parts[-1] += part
            else:
                parts.append(part)
        return parts

    def bookmark(self, mark: Bookmark) -> None:
        self.parts.append(mark)
        self.pause()

    def write(
        self, card: str, blanks: Mapping[str, object], beats: Iterable[Beat] = (), weight: int = 1
    ) -> None:
        if not self._paragraph:
            self.parts.append(self._paragraph)
        events = tuple(index for beat in beats for index in beat.told)
        self._paragraph.append(Sentence(self._naming.sentence(card, blanks), events, weight))

    def deal(
        self, deck: str, blanks: Mapping[str, object], beats: Iterable[Beat] = (), weight: int = 1
    ) -> None:
        self.write(self.dealer.deal(deck, blanks), blanks, beats, weight)

    def quip(self, index: int) -> None:
        """The saga's joke about an event, so long as it tells nothing over again."""
        event, quip = self.chronicle.events[index], self.chronicle.lines[index].quip
        cast = {"actor": who(event.actor), "target": who(event.target)}
        spoken = quip.startswith("“") and quip.endswith("”") and quip.count("“") == 1
        if event.kind != "last-words":
            retells = event.kind in ("dies", "expires") or _A_FALL.search(quip)
            if not quip or retells or self._joked or self._quips >= _QUIPS:
                return
            self._quips += 1
        self._joked = True
        if not spoken:
            self.write(as_card(quip, event.after, event.actor, event.target), cast, weight=0)
        elif event.kind == "slain":
            self.deal("parting-words", cast | {"words": quip}, weight=0)
        else:
            self.write("{words}", {"words": quip}, weight=0)

    def arrive(self, point: Point) -> None:
        """The reader has just been told of this place."""
        if place := self.landmarks.at(point):
            self._named.add(place.name)

    def new_scene(self, point: Point) -> str:
        """Where a point is, unless the chapter has named that place already."""
        place = self.landmarks.at(point)
        if not place or place.name in self._named:
            return ""
        self._named.add(place.name)
        return place.at
