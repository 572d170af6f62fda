"""One event as a line of the saga. The words are in assets/saga/, a file for each rule set."""

import tomllib
from functools import cache

import msgspec
from msgspec import Struct

from game.core.battle import NOBODY, AnyBattle
from game.core.events import Event
from game.core.questions import Question
from game.places import ASSETS


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    say: str
    why: str = ""
    cue: str = "none"
    weight: int = 1


class Book(Struct, forbid_unknown_fields=True):
    extends: str = ""
    events: dict[str, Entry] = {}
    prompts: dict[str, str] = {}


class Line(Struct, frozen=True):
    say: str  # what happened
    why: str  # the dice, the number needed and what changed it
    cue: str  # how it is staged: see assets/saga/table.toml
    weight: int  # 0 routine, 1 ordinary, 2 notable, 3 a moment for the sagas


@cache
def book(name: str) -> Book:
    text = (ASSETS / "saga" / f"{name}.toml").read_text(encoding="utf-8")
    own = msgspec.convert(tomllib.loads(text), Book)
    base = book(own.extends) if own.extends else Book()
    return Book("", base.events | own.events, base.prompts | own.prompts)


def _names(battle: AnyBattle, side: int, actor: int, target: int) -> dict[str, object]:
    sides = battle.setup.sides
    return {
        "actor": "" if actor == NOBODY else battle.figures[actor].name,
        "target": "" if target == NOBODY else battle.figures[target].name,
        "side": "" if side == NOBODY else sides[side].name,
        "enemy": "" if side == NOBODY else sides[1 - side].name,
        "round": battle.round,
    }


def _blanks(event: Event) -> dict[str, object]:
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
    if "need" in facts:
        verb = "is" if facts["passed"] else "is not"
        blanks["roll"] = f"{dice} {verb} {facts['test']} {facts['need']}{mods}"
    return blanks


def line_of(event: Event) -> Line:
    entry = book(event.after.setup.rules).events[event.kind]
    blanks = _blanks(event)
    return Line(entry.say.format_map(blanks), entry.why.format_map(blanks), entry.cue, entry.weight)


def prompt_of(battle: AnyBattle, question: Question) -> str:
    """What a question asks, without the name of the side that must answer."""
    names = _names(battle, question.side, question.figures[0], question.target)
    return book(battle.setup.rules).prompts[question.topic].format_map(names)
