"""The record of a battle: enough to show it with no rules, and to resume or verify it with them."""

from functools import cache
from hashlib import sha256

import msgspec
from msgspec import Struct

from game.core.battle import AnyBattle
from game.core.dice import Roll
from game.core.events import Event
from game.core.questions import Answer
from game.core.ruling import Ruling


class Played(Struct, frozen=True, gc=False):
    """A finished step: the first on the agenda of the battle before it."""

    answers: tuple[Answer, ...]
    events: tuple[Event, ...]
    after: AnyBattle


class Edit(Struct, frozen=True):
    """A change made from outside the agenda, such as a concession or an umpire's ruling."""

    why: str
    answers: tuple[Answer, ...]  # those of the step that it cut short
    events: tuple[Event, ...]
    after: AnyBattle
    ruling: Ruling | None = None
    carried: int = 0  # how many answers of the next step were given before the ruling


class Rewind(Struct, frozen=True):
    """Play went back. What it took back stays in the record."""

    to: int  # how many steps and edits of the line were kept
    answers: tuple[Answer, ...] = ()  # those of the step that it cut short


class Seat(Struct, frozen=True):
    """A side changed hands."""

    side: int
    player: str


class Revise(Struct, frozen=True):
    """Play went on under another revision of the rules."""

    revision: int


Entry = Played | Edit | Rewind | Seat | Revise


class Record(Struct, frozen=True):
    """Every entry holds a snapshot, which costs little: battles share what has not changed."""

    revision: int  # of the rule set named in start.setup, at the start
    seed: int
    players: tuple[str, str]  # at the start
    start: AnyBattle
    entries: tuple[Entry, ...] = ()
    pending: tuple[Answer, ...] = ()  # given so far in the unfinished step

    def line(self) -> list[Played | Edit]:
        """The steps and edits that stand, after any rewinds."""
        line: list[Played | Edit] = []
        for entry in self.entries:
            if isinstance(entry, Rewind):
                del line[entry.to :]
            elif isinstance(entry, Played | Edit):
                line.append(entry)
        return line

    def events(self) -> list[Event]:
        return [event for entry in self.line() for event in entry.events]

    def latest(self) -> AnyBattle:
        """The battle after its last finished step."""
        line = self.line()
        return line[-1].after if line else self.start

    @property
    def umpired(self) -> bool:
        """Whether an umpire has had a hand in it, even in what was rewound (T13)."""
        return any(isinstance(entry, Edit) and entry.ruling for entry in self.entries)

    def seats(self) -> tuple[str, str]:
        """Who plays each side now."""
        players = list(self.players)
        for entry in self.entries:
            if isinstance(entry, Seat):
                players[entry.side] = entry.player
        return players[0], players[1]

    def revised(self) -> int:
        """The revision of the rules under which it was last played."""
        later = [entry.revision for entry in self.entries if isinstance(entry, Revise)]
        return later[-1] if later else self.revision

    def thrown(self) -> int:
        """How many dice the seed has given, those taken back included."""
        return sum(len(roll.faces) for roll in self.seeded_rolls())

    def seeded_rolls(self) -> list[Roll]:
        """Every roll that came from the seed, in order, those taken back included."""
        answers = [a for e in self.entries if not isinstance(e, Seat | Revise) for a in e.answers]
        return [a for a in (*answers, *self.pending) if isinstance(a, Roll) and a.thrower == "seed"]


def fingerprint(battle: AnyBattle) -> str:
    """A hash of the stored form of all that changes in a battle."""
    state = {name: _plain(value) for name, value in _set_fields(battle) if name != "setup"}
    return sha256(msgspec.json.encode(state, order="sorted")).hexdigest()[:16]


def _set_fields(struct: Struct) -> list[tuple[str, object]]:
    """Defaults are left out, so that a new field changes no old hash."""
    # msgspec's own omit_defaults goes by identity, which an equal string read from a file lacks.
    values = ((name, getattr(struct, name), default) for name, default in _defaults(type(struct)))
    return [(name, value) for name, value, default in values if value != default]


@cache
def _defaults(kind: type[Struct]) -> list[tuple[str, object]]:
    return [
        (f.name, f.default if f.default_factory is msgspec.NODEFAULT else f.default_factory())
        for f in msgspec.structs.fields(kind)
    ]


def _plain(value: object) -> object:
    if isinstance(value, Struct):
        return {name: _plain(field) for name, field in _set_fields(value)}
    return [_plain(item) for item in value] if isinstance(value, tuple) else value
