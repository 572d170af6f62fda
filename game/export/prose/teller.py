"""Decides what a round's chapter tells, what it sums up, and in what order."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from msgspec import Struct

from game.analysis.chronicle import Chronicle, Round
from game.core.battle import NOBODY, AnyBattle
from game.core.english import capital, in_words, listed, the
from game.export.beats import Beat, beats_of
from game.export.prose.blows import BlowTeller
from game.export.prose.moves import CLIMBS, tell_moves
from game.export.prose.naming import MOST_NAMES, as_card, who
from game.export.prose.pen import Paragraph, Pen, Sentence
from game.export.prose.phrases import phrases
from game.files.saves import Bookmark
from game.saga.lines import blanks_of

__all__ = ["Chapter", "Paragraph", "Sentence", "chapters"]

_PARAGRAPH = 6  # sentences, after which the next blow begins another
_STOPPED = ("blocked", "parried", "armour")
_MOST_STOPPED = 2  # told singly in a turn


class Chapter(Struct, frozen=True):
    round: Round
    title: str
    parts: list[Paragraph | Bookmark]  # each bookmark follows the words for its moment

    @property
    def paragraphs(self) -> list[Paragraph]:
        return [part for part in self.parts if isinstance(part, list)]

    @property
    def weight(self) -> int:
        return sum(sentence.weight**2 for paragraph in self.paragraphs for sentence in paragraph)


def chapters(chronicle: Chronicle) -> list[Chapter]:
    teller = _Teller(chronicle)
    return [teller.chapter(each) for each in chronicle.rounds]


class _Teller:
    def __init__(self, chronicle: Chronicle) -> None:
        self.chronicle, self.lines = chronicle, chronicle.lines
        self.pen = Pen(chronicle)
        self.blows = BlowTeller(self.pen)
        self._blood_drawn = False
        self._habits: set[tuple[str, int]] = set()
        self._down: set[int] = set()  # those whose fall has been told

    def chapter(self, span: Round) -> Chapter:
        chronicle, pen = self.chronicle, self.pen
        pen.new_chapter()
        if span == chronicle.rounds[0]:
            prologue = (beat for beat in self._beats(0, span.first) if self._is_notable(beat))
            self._passage(list(prologue), chronicle.battle_at(span.first))
        beats = self._beats(span.first, span.end)
        marks = [mark for mark in chronicle.bookmarks if span.first < mark.moment <= span.end]
        turns = [i for i in range(span.first, span.end) if self.lines[i].cue == "turn"]
        cuts = sorted({span.first, *turns, *(self._cut(mark) for mark in marks), span.end})
        for first, end in pairwise(cuts):
            if passage := [beat for beat in beats if first <= beat.events[0] < end]:
                pen.pause(after=3)
                self._passage(passage, chronicle.battle_at(end))
            if end == span.end:
                self._close(span)
            for mark in marks:
                if self._cut(mark) == end:
                    pen.bookmark(mark)
        return Chapter(span, self._title(span, beats), pen.finish())

    def _beats(self, first: int, end: int) -> list[Beat]:
        beats = beats_of(self.chronicle, first, end)
        told = [beat for beat in beats if self._is_fresh(beat)]
        for beat in told:
            beat.sequel = beat.sequel if beat.sequel in told else None
        return told

    def _is_fresh(self, beat: Beat) -> bool:
        kind = beat.first.kind
        if kind in phrases().told_once:
            fresh = (kind, beat.actor) not in self._habits
            self._habits.add((kind, beat.actor))
            return fresh
        return kind not in phrases().untold

    def _cut(self, mark: Bookmark) -> int:
        """A bookmark waits for the end of its action, so as not to part a blow from its sequel."""
        rounds = (each.end for each in self.chronicle.rounds)
        return min(edge for edge in (*self.chronicle.steps, *rounds) if edge >= mark.moment)

    def _is_notable(self, beat: Beat) -> bool:
        return self.lines[beat.events[0]].weight >= 2

    def _title(self, span: Round, beats: Sequence[Beat]) -> str:
        fallen = [figure.name for figure in self.chronicle.fallen(span.first, span.end)]
        wound = next((beat for beat in beats if beat.damage), None)
        first_blood = None if self._blood_drawn else wound
        self._blood_drawn |= bool(wound or fallen)
        if len(fallen) > 2:
            return f"{capital(in_words(len(fallen)))} for the ravens"
        if fallen:
            return f"The fall of {listed(fallen)}"
        if first_blood:
            place = self.pen.landmarks.at(first_blood.first.after.figures[first_blood.target].at)
            return f"First blood {place.at}" if place else "First blood"
        lines = (self.lines[beat.events[0]] for beat in beats)
        return next(
            (line.title for line in lines if line.weight == 3 and line.cue == "spectacle"), ""
        )

    def _close(self, span: Round) -> None:
        battles = [self.chronicle.battle_at(moment) for moment in (span.first, span.end)]
        before, after = ([len(battle.fighters(side)) for side in (0, 1)] for battle in battles)
        if not any(isinstance(part, list) for part in self.pen.parts):
            ended = battles[1].result or span.end == self.chronicle.end
            self.pen.deal("cut-short" if ended else "quiet", {}, weight=0)
        if before == after or battles[1].result:
            return
        ahead, fewer = int(after[1] > after[0]), min(after)
        blanks = {"more": in_words(max(after)), "fewer": in_words(fewer) if fewer else "none"}
        blanks["ahead"] = the(self.chronicle.setup.sides[ahead].name)
        self.pen.deal("level" if after[0] == after[1] else "count", blanks, weight=0)

    def _passage(self, beats: list[Beat], end: AnyBattle) -> None:
        """A turn, or the part of one up to a bookmark."""
        charges = _charges(beats)
        futile = [blow for blow in _futile(beats) if blow not in charges]
        parties = Counter(party for party, _ in {(_party(blow), blow.actor) for blow in futile})
        futile = [blow for blow in futile if parties[_party(blow)] > 1]
        told = {*charges.values(), *futile}
        # The summary comes last, unless by then one whom it names is down or the battle is over.
        early = bool(end.result) or any(not end.figures[blow.actor].fighting for blow in futile)
        fighting = any(
            beat.kind == "blow" and self.lines[beat.events[0]].cue == "swing" for beat in beats
        )
        for manner, group in groupby(beats, _manner):
            run = list(group)
            if manner == "move":
                tell_moves(self.pen, [move for move in run if move not in told], fighting)
            elif manner == "shared":
                self._shared([beat for beat in run if beat not in told])
            for beat in run if not manner else ():
                if early and futile and beat is futile[0]:
                    self._sum_up(futile)
                if beat.kind == "aside" and beat not in told:
                    self._aside(beat)
                elif beat not in told:
                    told.update(self._blow(beat, charges.get(beat)))
        if not early:
            self._sum_up(futile)

    def _blow(self, blow: Beat, charge: Beat | None) -> list[Beat]:
        if not blow.damage and not blow.sequel and blow.target in self._down:
            return []
        if blow.cause == "riposte" and blow.outcome == "miss":
            return []
        if not blow.cause:
            self.pen.pause(after=_PARAGRAPH)
        if blow.first.kind.startswith("escape-"):
            self.blows.tell_as_the_saga_does(blow)
            return []
        told = self.blows.tell(blow, charge)
        if blow.fall is not None:
            self._down.add(blow.target)
        return told

    def _sum_up(self, futile: list[Beat]) -> None:
        for blow in futile:
            self.blows.missed(blow)
        for _, group in groupby(sorted(futile, key=_party), _party):
            blows = list(group)
            names = who(*(blow.actor for blow in blows))
            shots = all(self.lines[blow.events[0]].cue == "shoot" for blow in blows)
            deck = "shots-miss" if shots else "all-miss"
            deck = deck if all(blow.outcome == "miss" for blow in blows) else "no-harm"
            self.pen.deal(deck, {"names": names}, blows, weight=0)

    def _shared(self, beats: list[Beat]) -> None:
        """What several figures do alike is said once for them all."""
        groups: dict[tuple[str, object], list[Beat]] = {}
        for beat in beats:
            party = _party(beat) if len(beats) > MOST_NAMES else beat.first.by_umpire
            groups.setdefault((beat.first.kind, party), []).append(beat)
        for (kind, _), alike in groups.items():
            if len({beat.actor for beat in alike}) == 1:
                for beat in alike:
                    self._aside(beat)
            else:
                names = who(*(beat.actor for beat in alike))
                self.pen.deal(f"several-{kind}", {"names": names}, alike, weight=2)

    def _aside(self, beat: Beat) -> None:
        event, line = beat.first, self.lines[beat.events[0]]
        blanks = blanks_of(event) | {"actor": who(event.actor), "target": who(event.target)}
        if event.side != NOBODY:
            sides = self.chronicle.setup.sides
            blanks |= {
                "side": the(sides[event.side].name),
                "enemy": the(sides[1 - event.side].name),
            }
        blanks["dies"] = "falls" if self.chronicle.setup.in_feud else "dies"
        again = event.kind == "holds" and event.facts.get("rounds") != 1
        deck = "holds-again" if again else event.kind
        if event.kind == "mends" and event.actor == event.target:
            deck = "mends-self"
        if event.kind in ("slain", "dies"):
            place = self.pen.new_scene(event.after.figures[event.actor].at)
            blanks["place"] = f" {place}".rstrip()
            spent = not self.chronicle.strength(
                self.chronicle.battle_at(beat.events[0]).figures[event.actor]
            )
            deck = "falls-at-last" if spent else "falls"
        if deck in phrases().decks:
            self.pen.deal(deck, blanks, [beat], line.weight)
        else:
            card = as_card(re.sub("!$", ".", line.say), event.after, event.actor, event.target)
            self.pen.write(card, blanks, [beat], line.weight)
        if event.kind == "umpire-stands":
            self._down.discard(event.actor)
        self.pen.quip(beat.events[0])


def _manner(beat: Beat) -> str:
    if beat.kind == "move" or beat.first.kind in CLIMBS:
        return "move"
    return "shared" if f"several-{beat.first.kind}" in phrases().decks else ""


def _party(beat: Beat) -> tuple[int, bool]:
    """Only what one side does, and on one authority, shares a sentence."""
    return beat.first.after.figures[beat.actor].side, beat.first.by_umpire


def _charges(beats: list[Beat]) -> dict[Beat, Beat]:
    """By blow, the move that brought it about, where the two make one sentence."""
    closing = [beat for beat in beats if beat.kind == "move" and beat.target != NOBODY]
    chargers = Counter(move.target for move in closing)
    found = {}
    for move in closing if len(chargers) <= MOST_NAMES else ():
        later = beats[beats.index(move) + 1 :]
        blow = next((beat for beat in later if move.actor in (beat.actor, beat.target)), None)
        if not (blow and blow.kind == "blow" and not blow.cause and chargers[move.target] == 1):
            continue
        if (blow.actor, blow.target, _party(blow)) == (move.actor, move.target, _party(move)):
            found[blow] = move
    return found


def _futile(beats: list[Beat]) -> list[Beat]:
    """The blows that came to nothing and led to nothing, less the first few that were stopped."""
    futile, stopped = [], 0
    for blow, after in zip(beats, [*beats[1:], None], strict=False):
        answered = after and after.cause == "riposte" and after.outcome != "miss"
        if blow.cause or blow.sequel or answered or blow.first.kind.startswith("escape-"):
            continue
        stopped += blow.outcome in _STOPPED
        if blow.outcome == "miss" or (blow.outcome in _STOPPED and stopped > _MOST_STOPPED):
            futile.append(blow)
    return futile
