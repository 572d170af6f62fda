"""How each cue is acted out: how long it takes, who moves, and what is seen and heard."""

from collections.abc import Callable
from itertools import pairwise
from math import pi, sin
from typing import NamedTuple

from game.core.battle import NOBODY, AnyFigure
from game.core.board import INCH, Path
from game.core.events import Event
from game.core.geometry import Vector, distance, heading
from game.saga import Line
from game.scene.board.placing import Effect, Placing
from game.scene.event_index import OUTCOMES, EventIndex, wreckage

Placings = dict[int, Placing]

_LUNGE = 24
_LETTERS_A_SECOND = 30


def _still(share: float) -> Placings:
    return {}


class Act(NamedTuple):
    """One event on the stage. Times within it are shares of its length."""

    seconds: float
    climax: float = 0  # when its change shows, its line is told, and its effects begin
    placings: Callable[[float], Placings] = _still
    sound: str = ""  # at the climax
    effects: tuple[Effect, ...] = ()
    lead_in: tuple[float, str, Effect] | None = None  # a time, a sound and an effect
    staged: bool = False  # it has a plaque from the climax on


def ease(share: float) -> float:
    share = min(max(share, 0), 1)
    return share * share * (3 - 2 * share)


def _hump(share: float, start: float = 0, end: float = 1) -> float:
    """Up from 0 to 1 and back, between two times."""
    return sin(pi * min(max((share - start) / (end - start), 0), 1))


def _shifted(at: Vector, way: Vector, length: float) -> Vector:
    return at[0] + way[0] * length, at[1] + way[1] * length


def _facing(start: Vector, end: Vector) -> int:
    return (end[0] > start[0]) - (end[0] < start[0])


def _length(path: Path) -> float:
    return sum(distance(*leg) for leg in pairwise(path))


def _along(path: Path, far: float) -> Vector:
    for start, end in pairwise(path):
        if far <= (leg := distance(start, end)):
            return _shifted(start, heading(start, end), far)
        far -= leg
    return path[-1]


def _parts(event: Event) -> tuple[AnyFigure, AnyFigure]:
    """The actor and the target. A figure who acts alone is both."""
    actor = event.after.figures[event.actor]
    return actor, actor if event.target == NOBODY else event.after.figures[event.target]


def _carry(event: Event, seconds: float, height: float) -> Act:
    path = event.path
    if len(path) < 2:
        return Act(0)
    length, facing = _length(path), _facing(path[0], path[-1])

    def placings(share: float) -> Placings:
        at = _along(path, length * ease((share - 0.08) / 0.8))
        return {
            event.actor: Placing(at, "stand", facing, height * min(1, 2 * _hump(share, 0, 0.95)))
        }

    dust = Effect("dust", path[-1], 0.4)
    return Act(seconds + 0.05 * min(length / INCH, 8), 0.95, placings, "step", (dust,))


def _swing(event: Event) -> Act:
    actor, target = _parts(event)
    way, facing = heading(actor.at, target.at), _facing(actor.at, target.at)
    hits = bool(event.facts.get("passed", True))

    def placings(share: float) -> Placings:
        reach = -8 * ease(share / 0.4) + (_LUNGE + 8) * ease((share - 0.4) / 0.2)
        reach *= 1 if hits else 1 - ease((share - 0.7) / 0.3)
        pose = "strike" if share > 0.45 else "stand"
        dodge = 0 if hits else 12 * _hump(share, 0.45)
        return {
            target.id: Placing(_shifted(target.at, way, dodge), "stand", -facing),
            actor.id: Placing(
                _shifted(actor.at, way, reach), pose, facing, 7 * _hump(share, 0, 0.6)
            ),
        }

    slash = Effect("slash", actor.at, 0.22, to=target.at)
    word = () if hits else (Effect("word", target.at, 0.8, "Miss"),)
    return Act(0.55 if hits else 0.4, 0.6, placings, "", word, (0.45, "swing", slash))


def _shoot(event: Event) -> Act:
    actor, target = _parts(event)
    way, hits = heading(actor.at, target.at), bool(event.facts.get("passed", True))
    end = target.at if hits else _shifted(_shifted(target.at, way, 70), (way[1], -way[0]), 55)
    draw, flight = 0.18, 0.2 + min(0.3, distance(actor.at, end) / 3000)
    missile = Effect("missile", actor.at, flight, str(event.facts.get("weapon", "")), end)
    seconds = draw + flight + 0.05
    placing = {actor.id: Placing(actor.at, "strike", _facing(actor.at, target.at))}
    missed = () if hits else (Effect("dust", end, 0.4), Effect("word", target.at, 0.8, "Miss"))
    loosed = (draw / seconds, "bow", missile)
    return Act(seconds, (draw + flight) / seconds, lambda share: placing, "", missed, loosed)


def _recoil(figure: AnyFigure, foe: AnyFigure, pose: str, far: float, flash: float = 0) -> Act:
    """A figure rocks back from a foe, once the dice have come to rest."""
    way, facing = heading(foe.at, figure.at), _facing(figure.at, foe.at)

    def placings(share: float) -> Placings:
        jolt = ease((share - 0.3) / 0.08) * (1 - ease((share - 0.45) / 0.5))
        at = _shifted(figure.at, way, far * jolt)
        return {figure.id: Placing(at, pose, facing, 0, flash * jolt)}

    return Act(0.5, 0.32, placings)


def _block(event: Event) -> Act:
    actor, foe = _parts(event)
    clash = _shifted(actor.at, heading(actor.at, foe.at), 25)
    effects = Effect("sparks", clash, 0.35), Effect("word", actor.at, 0.9, "Blocked")
    return _recoil(actor, foe, "guard", 9)._replace(sound="shield", effects=effects)


def _shatter(event: Event) -> Act:
    actor, foe = _parts(event)
    pieces = Effect("splinters", actor.at, 0.8, to=wreckage(event).at, side=actor.side)
    effects = pieces, Effect("harm", actor.at, 1.2, "Smashed!")
    return _recoil(actor, foe, "guard", 16)._replace(seconds=0.9, sound="shatter", effects=effects)


def _armour(event: Event) -> Act:
    foe, target = _parts(event)
    effects = Effect("sparks", target.at, 0.4), Effect("word", target.at, 0.9, "Clang!")
    return _recoil(target, foe, "stand", 7)._replace(sound="armour", effects=effects)


def _wound(event: Event) -> Act:
    foe, target = _parts(event)
    number = Effect("harm", target.at, 1.4, f"−{event.facts.get('damage', '')}".rstrip("−"))
    effects = Effect("blood", target.at, 0.6, to=foe.at), number
    return _recoil(target, foe, "stand", 18, 1)._replace(seconds=0.9, sound="blow", effects=effects)


def _fall(event: Event) -> Act:
    actor, _ = _parts(event)

    def placings(share: float) -> Placings:
        if share < 0.5:
            sway = _shifted(actor.at, (1, 0), 14 * share * sin(share * 8 * pi))
            return {actor.id: Placing(sway, "stand", 0, 22 * ease((share - 0.3) / 0.2))}
        drop = 22 * (1 - ease((share - 0.5) / 0.12)) + 5 * _hump(share, 0.62, 0.8)
        return {actor.id: Placing(actor.at, "fallen", 0, drop)}

    return Act(0.8, 0.6, placings, "fall", (Effect("dust", actor.at, 0.6),))


def _hop(event: Event, seconds: float, hops: int = 1) -> Act:
    actor, _ = _parts(event)

    def placings(share: float) -> Placings:
        return {actor.id: Placing(actor.at, lift=14 * abs(sin(share * hops * pi)))}

    return Act(seconds, 0.5 / hops, placings)


def _heal(event: Event) -> Act:
    actor, target = _parts(event)
    at = target.at if target.side == actor.side else actor.at
    return _hop(event, 0.6)._replace(effects=(Effect("glitter", at, 1), Effect("help", at, 1, "+")))


def _spectacle(event: Event) -> Act:
    sound = "song" if event.kind == "song" else "horn"
    glitter = Effect("glitter", _parts(event)[0].at, 1.2)
    return _hop(event, 0.9, 2)._replace(climax=0.5, sound=sound, effects=(glitter,))


_BY_CUE: dict[str, Callable[[Event], Act]] = {
    "move": lambda event: _carry(event, 0.3, 16),
    "cross": lambda event: _carry(event, 0.55, 42),
    "swing": _swing,
    "shoot": _shoot,
    "block": _block,
    "shatter": _shatter,
    "locate": lambda event: Act(0.45, 0.45),
    "armour": _armour,
    "wound": _wound,
    "fall": _fall,
    "heal": _heal,
    "spectacle": _spectacle,
}


def _plain_act(history: EventIndex, index: int) -> Act:
    event, line = history.events[index], history.lines[index]
    if line.cue in _BY_CUE and event.actor != NOBODY:
        return _BY_CUE[line.cue](event)
    match line.cue:
        case "pace" if history.run(index).start == index:
            return Act(0.4, 0.7)
        case "dice" if line.weight:
            return Act(0.35, 0.6)
        case "change" if line.weight and event.actor != NOBODY:
            return _hop(event, 0.3)
        case "round":
            horn = "horn" if event.after.round == 1 else ""
            return Act(0, sound=horn, effects=(Effect("call", (0, 0), 1.3, line.say),))
        case "end":
            return Act(0.5, 0.9, sound="horn")
    return Act(0)


def _pressing_home(act: Act, history: EventIndex, index: int) -> Act:
    """A man whose swing was good stays at full stretch until it has done its worst."""
    run = history.run(index)
    first = history.events[run.start]
    swung = history.lines[run.start].cue == "swing" and first.facts.get("passed", True)
    if index == run.start or not swung:
        return act
    if any(line.cue not in OUTCOMES for line in history.lines[run.start + 1 : index + 1]):
        return act
    last = index + 1 == run.stop or history.lines[index + 1].cue not in OUTCOMES
    actor, target = _parts(first)
    way, facing = heading(actor.at, target.at), _facing(actor.at, target.at)

    def placings(share: float) -> Placings:
        reach = _LUNGE * (1 - last * ease((share - 0.5) / 0.5))
        lunge = Placing(_shifted(actor.at, way, reach), "strike" if reach > 6 else "stand", facing)
        return {
            actor.id: lunge,
            target.id: Placing(target.at, facing=-facing),
            **act.placings(share),
        }

    return act._replace(placings=placings)


def _with_plaque(act: Act, line: Line) -> Act:
    """The same action at the same speed, and then time to read."""
    reading = 0.6 * line.weight + len(line.quip or line.say) / _LETTERS_A_SECOND
    action = act.seconds / (act.seconds + reading)
    lead_in = act.lead_in and (act.lead_in[0] * action, *act.lead_in[1:])
    return act._replace(
        seconds=act.seconds + reading,
        climax=act.climax * action,
        placings=lambda share: act.placings(share / action) if share < action else {},
        lead_in=lead_in,
        staged=True,
    )


def act_of(history: EventIndex, index: int) -> Act:
    act, line = _plain_act(history, index), history.lines[index]
    act = _pressing_home(act, history, index)
    return _with_plaque(act, line) if line.title or line.cue in ("spectacle", "end") else act
