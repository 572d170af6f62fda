"""A round's events, gathered as a reader thinks of them: a move, a whole blow, anything else.

It goes mostly by each event's cue and not its kind, so it serves any rule set.
"""

from dataclasses import dataclass
from typing import Literal

from game.analysis.chronicle import Chronicle
from game.core.battle import NOBODY
from game.core.events import Event

_ATTACKS = ("swing", "shoot")
_PARTS_OF_A_BLOW = ("dice", "locate", "block", "armour", "wound")
_PLAIN_MOVES = ("moves", "runs", "closes", "charges")
_TURNS_AWAY = ("turns-to-leave", "back-blow", "free-back-blow")
_FELLING = ("killed-outright", "last-words", "expires", "knocked-out")  # these tell the fall too


@dataclass(eq=False)
class Beat:
    kind: Literal["move", "blow", "aside"]
    events: list[int]
    first: Event
    target: int
    outcome: str = ""  # of a blow: see assets/prose.toml
    damage: int = 0
    left: int = 0
    cause: Literal["", "riposte", "parting"] = ""
    sequel: "Beat | None" = None  # the aside that a blow led straight to
    fall: int | None = None  # the event of a fall that needs no words of its own

    @property
    def actor(self) -> int:
        return self.first.actor

    @property
    def told(self) -> list[int]:
        return self.events if self.fall is None else [*self.events, self.fall]


def beats_of(chronicle: Chronicle, first: int, end: int) -> list[Beat]:
    beats = _gathered(chronicle, first, end)
    for before, beat, after in zip([None, *beats], beats, [*beats[1:], None], strict=False):
        if beat.kind != "blow":
            continue
        step = chronicle.step_start(beat.events[0])
        if after and after.kind == "aside" and chronicle.step_start(after.events[0]) == step:
            beat.sequel = after
        if any(event.kind in _TURNS_AWAY for event in chronicle.events[step : beat.events[0]]):
            beat.cause = "parting"
        elif before and before.kind == "blow" and before.events[0] >= step:
            answers = (before.actor, before.target) == (beat.target, beat.actor)
            beat.cause = "riposte" if answers else ""
        _judge(chronicle, beat)
    return _with_falls_joined(chronicle, beats)


def _gathered(chronicle: Chronicle, first: int, end: int) -> list[Beat]:
    beats: list[Beat] = []
    blow: Beat | None = None
    for index in range(first, end):
        event, line = chronicle.events[index], chronicle.lines[index]
        if index == chronicle.step_start(index):
            blow = None
        if line.cue in _ATTACKS and event.target != NOBODY:
            beats.append(blow := Beat("blow", [index], event, event.target))
        elif blow and line.cue in _PARTS_OF_A_BLOW and line.weight + bool(line.title) < 3:
            blow.events.append(index)
        elif event.kind in _PLAIN_MOVES:
            if event.path and event.after.figures[event.actor].on_table:
                beats.append(Beat("move", [index], event, event.target))
        elif _is_news(chronicle, index):
            beats.append(Beat("aside", [index], event, event.target))
    return beats


def _is_news(chronicle: Chronicle, index: int) -> bool:
    event, line = chronicle.events[index], chronicle.lines[index]
    if line.cue in ("round", "turn", "place", "pace", "end"):
        return False
    if event.kind in ("stands", "slips") or event.kind.startswith("umpire-"):
        return True
    return line.weight >= (2 if line.cue in ("dice", "none") else 1)


def _judge(chronicle: Chronicle, blow: Beat) -> None:
    parts = {chronicle.lines[index].cue: chronicle.events[index] for index in blow.events}
    moments = blow.events[0], blow.events[-1] + 1
    victims = (chronicle.battle_at(moment).figures[blow.target] for moment in moments)
    before, blow.left = map(chronicle.strength, victims)
    blow.damage = int(parts["wound"].facts.get("damage", 0)) if "wound" in parts else 0
    stop, sequel = parts.get("block"), blow.sequel
    if blow.left < before:
        blow.damage = blow.damage or before - blow.left
        blow.outcome = _gravity(before, blow.left)
    elif blow.damage and not before:
        blow.outcome = "needless"
    elif not blow.first.facts.get("passed", True):
        own = sequel and sequel.actor == blow.actor
        mishap = sequel and chronicle.lines[sequel.events[0]].cue in ("spectacle", "shatter")
        blow.outcome = "wild" if own and mishap else "miss"
    elif "armour" in parts:
        blow.outcome = "armour"
    elif stop and (stop.facts.get("guard") or stop.kind == "shield-blocks"):
        blow.outcome = "blocked"
    elif stop and stop.kind.startswith("parry"):
        blow.outcome = "parried"


def _gravity(before: int, left: int) -> str:
    if not left:
        return "doom"
    if before - left == 1 or (before - left == 2 and left > 6):
        return "graze"
    return "maim" if 5 * left <= 2 * before else "wound"


def _with_falls_joined(chronicle: Chronicle, beats: list[Beat]) -> list[Beat]:
    """A fall goes with what caused it, unless the figure does or suffers more in between."""
    kept: list[Beat] = []
    doomed: dict[int, Beat] = {}
    for beat in beats:
        index = beat.events[0]
        if chronicle.lines[index].cue == "fall" and (cause := doomed.pop(beat.actor, None)):
            cause.fall = index
            if cause.kind == "blow":
                cause.outcome = "beaten" if beat.first.kind == "beaten" else "kill"
            continue
        kept.append(beat)
        if beat.actor in doomed and index > doomed[beat.actor].events[-1]:
            del doomed[beat.actor]
        if beat.kind == "aside":
            doomed.pop(beat.target, None)
        if beat.outcome == "doom" or beat.first.kind == "knocked-out":
            doomed[beat.target] = beat
        elif beat.first.kind in _FELLING:
            doomed[beat.actor] = beat
    return kept
