"""One event as a line of the saga. The words are in assets/saga/, a file for each rule set."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from random import Random

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.core.battle import NOBODY, AnyBattle
from game.core.events import Event
from game.core.questions import Question
from game.places import ASSETS
from game.saga.pronouns import Name, name_of

UMPIRES_WORD = "The umpire's word."
_ALLOWED = "The umpire allowed it."


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    say: str
    why: str = ""
    cue: str = "none"
    weight: int = 1
    title: str = ""
    quips: str = ""  # a deck's name


class Book(Struct, forbid_unknown_fields=True):
    extends: str = ""
    events: dict[str, Entry] = {}
    prompts: dict[str, str] = {}
    quips: dict[str, tuple[str, ...]] = {}


class Line(Struct, frozen=True):
    say: str  # what happened
    why: str  # the dice, the number needed and what changed it
    cue: str  # how it is staged: see assets/saga/table.toml
    weight: int  # 0 routine, 1 ordinary, 2 notable, 3 a moment for the sagas
    title: str = ""  # the headline of a staged moment
    quip: str = ""  # words that are there for the fun of it
    makeshift: bool = False  # the book lacks its kind, or the event a fact


def _read(path: Path) -> Book:
    return msgspec.convert(tomllib.loads(path.read_text(encoding="utf-8")), Book)


@cache
def book(name: str) -> Book:
    own = _read(ASSETS / "saga" / f"{name}.toml")
    base = book(own.extends) if own.extends else _shared_quips()
    return Book("", base.events | own.events, base.prompts | own.prompts, base.quips | own.quips)


@cache
def _book_in_a_feud(name: str) -> Book:
    base, own = book(name), _read(ASSETS / "feud" / "falls.toml")
    return Book("", base.events | own.events, base.prompts, base.quips | own.quips)


def _shared_quips() -> Book:
    files = sorted((ASSETS / "saga" / "quips").glob("*.toml"))
    return Book(quips={name: deck for file in files for name, deck in _read(file).quips.items()})


def _name(battle: AnyBattle, figure: int) -> Name:
    return Name("") if figure == NOBODY else name_of(battle, battle.figures[figure])


def _names(battle: AnyBattle, side: int, actor: int, target: int) -> dict[str, object]:
    sides = battle.setup.sides
    return {
        "actor": _name(battle, actor),
        "target": _name(battle, target),
        "side": "" if side == NOBODY else sides[side].name,
        "enemy": "" if side == NOBODY else sides[1 - side].name,
        "round": battle.round,
    }


def blanks_of(event: Event) -> dict[str, object]:
    facts = event.facts
    blanks = _names(event.after, event.side, event.actor, event.target)
    blanks |= {k: v.replace("-", " ") if isinstance(v, str) else v for k, v in facts.items()}
    if facts.get("weapon") and event.actor != NOBODY:
        recruit = event.after.recruit(event.after.figures[event.actor])
        named = next((word for word in recruit.kit.split() if word == facts["weapon"]), None)
        if recruit.weapon_name and named:
            blanks["weapon"] = recruit.weapon_name
    dice = " and ".join("+".join(map(str, roll.faces)) for roll in event.rolls)
    mods = f" ({facts['mods']})" if facts.get("mods") else ""
    blanks |= {"dice": dice, "total": sum(sum(roll.faces) for roll in event.rolls), "mods": mods}
    if facts.keys() >= {"need", "test", "passed"}:
        verb = "is" if facts["passed"] else "is not"
        blanks["roll"] = f"{dice} {verb} {facts['test']} {facts['need']}{mods}"
    return blanks


def _plain(event: Event) -> Entry:
    """Words for a kind of event that only an older version of the rules knew."""
    who = ""
    if event.actor != NOBODY:
        who = "{actor}: "
    elif event.side != NOBODY:
        who = "{side}: "
    what = re.sub(r"[\W_]+", " ", event.kind).strip()
    why = "The dice show {dice}." if event.rolls else ""
    return Entry(f"{who}{what}.", why, "move" if event.path else "change")


def _as_the_umpire_tells_it(entry: Entry, event: Event) -> Entry:
    """With no dice there are no workings, and his word stands in their place (T13)."""
    if event.kind in ("won-by-ruling", "draw") or not (event.rolls or entry.cue == "end"):
        return replace(entry, why=UMPIRES_WORD)
    return replace(entry, why=f"{entry.why} {UMPIRES_WORD if entry.cue == 'end' else _ALLOWED}")


class Narrator:
    """Tells a battle's events in order, and repeats no quip until he has used all of its kind.

    His choices depend on the events alone, so that a replay has the same words.
    """

    def __init__(self) -> None:
        self._unsaid: dict[str, list[str]] = {}

    def line(self, event: Event) -> Line:
        setup = event.after.setup
        words = _book_in_a_feud(setup.rules) if setup.in_feud else book(setup.rules)
        entry = words.events.get(event.kind) or _plain(event)
        if event.by_umpire:
            entry = _as_the_umpire_tells_it(entry, event)
        blanks = defaultdict(lambda: "?", blanks_of(event))
        given = len(blanks)
        quip = self._draw(entry.quips, words.quips[entry.quips], event) if entry.quips else ""
        say, why, title, quip = (
            part.format_map(blanks) for part in (entry.say, entry.why, entry.title, quip)
        )
        makeshift = event.kind not in words.events or len(blanks) > given
        return Line(say, why, entry.cue, entry.weight, title, quip, makeshift)

    def _draw(self, name: str, deck: tuple[str, ...], event: Event) -> str:
        unsaid = self._unsaid[name] = self._unsaid.get(name) or list(deck)
        places = [figure.at for figure in event.after.figures]
        dice = [roll.faces for roll in event.rolls]
        # Of Random's methods, only random() is promised to stay the same between Pythons.
        luck = Random(f"{event.after.round} {event.actor} {dice} {places}").random()
        return unsaid.pop(int(luck * len(unsaid)))


def line_of(event: Event) -> Line:
    """One event on its own. For a whole battle, `tell` chooses the quips better."""
    return Narrator().line(event)


def tell(events: Iterable[Event]) -> list[Line]:
    """A battle's events, from its first."""
    return list(map(Narrator().line, events))


def prompt_of(battle: AnyBattle, question: Question) -> str:
    """What a question asks, without the name of the side that must answer."""
    names = _names(battle, question.side, question.figures[0], question.target)
    return book(battle.setup.rules).prompts[question.topic].format_map(names)
