"""A battle in prose: a chapter for each round, and a sentence for each blow that mattered.

It goes by each event's cue and not its kind, so it tells any rule set's battles.
"""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise
from random import Random

import msgspec
from msgspec import Struct

from game.analysis.chronicle import Chronicle, Round
from game.core.battle import NOBODY
from game.core.events import Event
from game.core.geometry import distance
from game.files.saves import Bookmark
from game.places import ASSETS

_ATTACKS = ("swing", "shoot")
_PARTS_OF_A_BLOW = ("dice", "locate", "block", "armour", "wound")
_PLAIN_MOVES = ("moves", "runs", "closes", "charges")  # summed up; others have their own words
_PARAGRAPH = 5  # sentences, after which the next pause ends it
_NUMBERS = "none one two three four five six seven eight nine ten eleven twelve"


class Sentence(Struct, frozen=True):
    words: str
    events: tuple[int, ...] = ()  # those that it tells of
    weight: int = 1


Paragraph = list[Sentence]


class Chapter(Struct, frozen=True):
    round: Round
    title: str
    paragraphs: list[Paragraph]
    bookmarks: list[Bookmark]

    @property
    def weight(self) -> int:
        return sum(sentence.weight**2 for paragraph in self.paragraphs for sentence in paragraph)


class _Phrases(Struct):
    verbs: dict[str, list[str]]
    nouns: dict[str, str]
    missiles: dict[str, str]
    places: dict[str, str]
    decks: dict[str, list[str]]


@cache
def _phrases() -> _Phrases:
    text = (ASSETS / "prose.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), _Phrases)


def listed(names: Sequence[str]) -> str:
    """
    >>> listed(["Orm"]), listed(["Orm", "Aud", "Bo"])
    ('Orm', 'Orm, Aud and Bo')
    """
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def the(band: str) -> str:
    """
    >>> the("Sea Wolves"), the("The Few"), the("Orm's Lads")
    ('the Sea Wolves', 'The Few', "Orm's Lads")
    """
    return band if re.match(r"(?i)the |\S+['’]s? ", band) else f"the {band}"


def in_words(number: int) -> str:
    return _NUMBERS.split()[number] if number <= 12 else str(number)


def chapters(chronicle: Chronicle) -> list[Chapter]:
    teller = _Teller(chronicle)
    return [teller.chapter(each) for each in chronicle.rounds]


class _Teller:
    def __init__(self, chronicle: Chronicle) -> None:
        self.chronicle, self.events, self.lines = chronicle, chronicle.events, chronicle.lines
        self._random = Random(chronicle.record.seed)
        self._hands: dict[str, list[str]] = {}
        self._step_starts = set(chronicle.steps)
        self._finished: set[int] = set()  # those whose last wound has been told
        self._blood_drawn = False

    def chapter(self, span: Round) -> Chapter:
        turns = [i for i in range(span.first + 1, span.end) if self.lines[i].cue == "turn"]
        paragraphs: list[Paragraph] = []
        for first, end in pairwise([span.first, *turns, span.end]):
            for number, passage in enumerate(self._passages(first, end)):
                room = 2 if number == 0 else _PARAGRAPH
                if not paragraphs or len(paragraphs[-1]) >= room:
                    paragraphs.append([])
                paragraphs[-1] += passage
        paragraphs = paragraphs or [[Sentence(self._deal("quiet"), weight=0)]]
        opens = span == self.chronicle.rounds[0]
        if opens:
            prologue = [index for index in range(span.first) if self.lines[index].weight >= 2]
            paragraphs[0][:0] = map(self._aside, prologue)
        paragraphs[-1] += self._head_count(span)
        first = 0 if opens else span.first + 1
        notes = [mark for mark in self.chronicle.bookmarks if first <= mark.moment <= span.end]
        return Chapter(span, self._title(span), paragraphs, notes)

    def _title(self, span: Round) -> str:
        fallen = [figure.name for figure in self.chronicle.fallen(span.first, span.end)]
        marks = [m for m in self.chronicle.milestones if span.first < m.moment <= span.end]
        first_blood = not self._blood_drawn and any(mark.kind == "wound" for mark in marks)
        self._blood_drawn |= first_blood
        if len(fallen) > 2:
            return f"{in_words(len(fallen)).capitalize()} for the ravens"
        if fallen:
            return f"The fall of {listed(fallen)}"
        if first_blood:
            return "First blood"
        titles = (self.lines[m.moment - 1].title for m in marks if m.kind == "spectacle")
        return next(filter(None, titles), "")

    def _head_count(self, span: Round) -> list[Sentence]:
        battles = [self.chronicle.battle_at(moment) for moment in (span.first, span.end)]
        before, after = ([len(battle.fighters(side)) for side in (0, 1)] for battle in battles)
        if before == after or battles[1].result:
            return []
        first, second = (the(side.name) for side in self.chronicle.setup.sides)
        a, b = map(in_words, after)
        return [Sentence(self._deal("count", first=first, second=second, a=a, b=b), weight=0)]

    def _passages(self, first: int, end: int) -> Iterator[Paragraph]:
        """Runs of sentences that belong together. Idle moves and misses are summed up."""
        passage: Paragraph = []
        misses: list[int] = []
        for moving, group in groupby(self._beats(first, end), lambda beat: self._moves(beat[0])):
            beats = list(group)
            if moving:
                yield from filter(None, [passage, self._movement([beat[0] for beat in beats])])
                passage = []
                continue
            for beat, following in zip(beats, [*beats[1:], []], strict=True):
                if not self._attacks(beat[0]):
                    if self.lines[beat[0]].cue == "fall":
                        passage[:0] = self._misses(misses)
                        misses = []
                    passage.append(self._aside(beat[0]))
                    continue
                sequel = bool(following) and following[0] not in self._step_starts
                outcome = self._outcome(beat, following if sequel else [])
                if outcome == "miss" and not sequel:
                    misses.append(beat[0])
                    continue
                if outcome == "kill" and beat[0] in self._step_starts:
                    passage += self._misses(misses)  # while all whom they name are alive
                    misses = []
                if beat[0] in self._step_starts and passage:
                    yield passage
                    passage = []
                passage += self._blow(beat, outcome, passage)
        if not self.chronicle.battle_at(end).result:
            passage += self._misses(misses)
        if passage:
            yield passage

    def _beats(self, first: int, end: int) -> list[list[int]]:
        """Each attack with its defences and its wound, and each other event worth telling."""
        beats: list[list[int]] = []
        blow: list[int] | None = None
        for index in range(first, end):
            line = self.lines[index]
            if index in self._step_starts:
                blow = None
            if self._attacks(index):
                beats.append(blow := [index])
            elif blow and line.cue in _PARTS_OF_A_BLOW and line.weight + bool(line.title) < 3:
                blow.append(index)
            elif self._worth_telling(index):
                beats.append([index])
        return beats

    def _worth_telling(self, index: int) -> bool:
        line = self.lines[index]
        if line.cue in ("round", "turn", "place", "pace", "end"):
            return False
        return self._moves(index) or line.weight >= (2 if line.cue in ("dice", "none") else 1)

    def _moves(self, index: int) -> bool:
        return self.events[index].kind in _PLAIN_MOVES and bool(self.events[index].path)

    def _attacks(self, index: int) -> bool:
        return self.lines[index].cue in _ATTACKS and self.events[index].target != NOBODY

    def _aside(self, index: int) -> Sentence:
        event, line = self.events[index], self.lines[index]
        words = line.say
        if line.cue == "fall" and event.actor in self._finished:
            self._finished.remove(event.actor)
            words = "" if line.quip else self._deal("falls", actor=self._name(event.actor))
        return Sentence(f"{words} {line.quip}".strip(), (index,), line.weight)

    def _movement(self, moves: list[int]) -> Paragraph:
        groups: dict[tuple[str, int, int], list[int]] = {}
        for index in moves:
            event = self.events[index]
            manner = "close" if event.target != NOBODY else _heading(event)
            groups.setdefault((manner, event.side, event.target), []).append(index)
        sentences = []
        for (manner, side, target), indices in sorted(groups.items(), key=lambda g: g[0][2] >= 0):
            movers = list(dict.fromkeys(self.events[index].actor for index in indices))
            names = listed([self._name(mover) for mover in movers])
            if len(movers) > 3 and target == NOBODY:
                band = the(self.chronicle.setup.sides[side].name)
                names = f"{in_words(len(movers)).capitalize()} of {band}"
            deck = f"{manner}s" if len(movers) == 1 else manner
            words = self._deal(deck, names=names, target=self._name(target))
            sentences.append(Sentence(words, tuple(indices), int(target != NOBODY)))
        return sentences

    def _outcome(self, beat: list[int], sequel: list[int]) -> str:
        attack, cues = self.events[beat[0]], [self.lines[index].cue for index in beat]
        moments = beat[0], beat[-1] + 1
        victims = (self.chronicle.battle_at(moment).figures[attack.target] for moment in moments)
        before, after = map(self.chronicle.strength, victims)
        if after < before:
            share = 1 - after / before
            return (
                "graze" if share < 0.25 else "wound" if share < 0.6 else "maim" if after else "kill"
            )
        stop = self.events[beat[cues.index("block")]] if "block" in cues else None
        if (
            stop
            and attack.facts.get("passed")
            and (stop.facts.get("guard") or "need" in stop.facts)
        ):
            return "blocked" if stop.facts.get("guard") else "parried"
        if "armour" in cues:
            return "armour"
        if attack.facts.get("passed", True):
            return ""
        return "wild" if sequel and self.lines[sequel[0]].cue == "spectacle" else "miss"

    def _blow(self, beat: list[int], outcome: str, before: Paragraph) -> Paragraph:
        if not outcome:  # no deck has words for it, so use the rule set's own
            return [self._aside(index) for index in beat if self.lines[index].cue != "dice"]
        attack = self.events[beat[0]]
        blanks = self._blanks(beat)
        words = self._deal(f"{self.lines[beat[0]].cue}-{outcome}", **blanks)
        last = self.events[before[-1].events[0]] if before and before[-1].events else None
        if last and (last.actor, last.target) == (attack.target, attack.actor):
            words = f"{self._deal('reply', **blanks)} {words}"
        if outcome == "kill":
            self._finished.add(attack.target)
        return [Sentence(words, tuple(beat), {"kill": 3, "maim": 2}.get(outcome, 1))]

    def _misses(self, misses: list[int]) -> Paragraph:
        names = list(dict.fromkeys(self._name(self.events[index].actor) for index in misses))
        if len(names) == 1:
            return self._blow(misses[:1], "miss", [])
        return (
            [Sentence(self._deal("misses", names=listed(names)), tuple(misses), 0)] if names else []
        )

    def _blanks(self, beat: list[int]) -> dict[str, str]:
        attack, phrases = self.events[beat[0]], _phrases()
        facts = {k: str(v) for i in reversed(beat) for k, v in self.events[i].facts.items() if v}
        facts = {name: phrases.nouns.get(word, word) for name, word in facts.items()}
        weapon = facts.get("weapon", "weapon")
        verbs = next((v for k, v in phrases.verbs.items() if k in weapon), phrases.verbs["other"])
        article = "a" if weapon == "fist" else "the"
        missile = next((v for k, v in phrases.missiles.items() if k in weapon), weapon)
        return {
            "actor": self._name(attack.actor),
            "target": self._name(attack.target),
            "weapon": self._own_weapon(attack) or f"{article} {weapon}".replace("-", " "),
            "cuts": self._random.choice(verbs),
            "missile": missile.replace("-", " "),
            "where": phrases.places.get(facts.get("location", ""), ""),
            "guard": f"the {facts.get('guard', 'shield')}".replace("-", " "),
            "armour": f"the {facts.get('armour', 'armour')}".replace("-", " "),
        }

    def _own_weapon(self, attack: Event) -> str:
        """Its name, if it is the one that he came with and it has one."""
        start = self.chronicle.record.start
        owner = start.figures[attack.actor]
        rules, weapon = self.chronicle.rules, str(attack.facts.get("weapon"))
        same = rules.model(start, owner).weapon == rules.shape_of(weapon)
        return start.recruit(owner).weapon_name if same else ""

    def _name(self, figure: int) -> str:
        return "" if figure == NOBODY else self.chronicle.last.figures[figure].name

    def _deal(self, deck: str, **blanks: str) -> str:
        if not self._hands.get(deck):
            cards = _phrases().decks[deck]
            self._hands[deck] = self._random.sample(cards, len(cards))
        return self._hands[deck].pop().format_map(blanks)


def _heading(move: Event) -> str:
    foes = move.after.fighters(1 - move.side)
    start, end = (
        min((distance(spot, foe.at) for foe in foes), default=0)
        for spot in (move.path[0], move.path[-1])
    )
    return "advance" if end < start else "shift"
