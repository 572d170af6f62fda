"""How each cue is acted out: how long it takes, who moves, and what is seen and heard."""

from collections.abc import Callable
from functools import cache
from math import pi, sin
from typing import NamedTuple

from game.art.poses import turned, turns_between
from game.core.battle import NOBODY, AnyFigure
from game.core.board import INCH
from game.core.events import Event
from game.core.geometry import distance, heading
from game.saga import Line
from game.scene.board import motions
from game.scene.board.facing import facing_of, facing_towards, is_down, remembered_facings
from game.scene.board.motions import ease as ease
from game.scene.board.motions import hump, shifted
from game.scene.board.placing import Effect, Placing
from game.scene.event_index import EventIndex, wreckage

Placings = dict[int, Placing]

_TURN = 0.05  # seconds for a sixth of a turn
_LANDINGS = ("block", "armour", "wound", "shatter")
_BLUNTED = "shield-blunts"  # its cue is "block", but the blow goes on
_ROLLED_FOR_DAMAGE = ("strike", "hack", "sweep", "missile")
_GIVING_GROUND = ("steps-back", "withdraws")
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


def _parts(event: Event) -> tuple[AnyFigure, AnyFigure]:
    """The actor and the target. A figure who acts alone is both."""
    actor = event.after.figures[event.actor]
    return actor, actor if event.target == NOBODY else event.after.figures[event.target]


def _walk(event: Event) -> Act:
    path = event.path
    if len(path) < 2:
        return Act(0)
    seconds = 0.3 + 0.05 * min(motions.length_of(path) / INCH, 8)

    def placings(share: float) -> Placings:
        placing = motions.walking(path, (share - 0.05) * seconds, 0.85 * seconds)
        if event.kind in _GIVING_GROUND:
            placing = placing._replace(facing=0, passing_facing=0)
        return {event.actor: placing}

    return Act(seconds, 0.95, placings, "step", (Effect("dust", path[-1], 0.4),))


def _climb(event: Event) -> Act:
    walk = _walk(event)
    if not walk.seconds:
        return walk
    return walk._replace(
        seconds=walk.seconds + 0.25,
        placings=lambda share: {event.actor: motions.climbing(event.path, share)},
    )


def _hits(event: Event) -> bool:
    return bool(event.facts.get("passed", True))


def _swing(event: Event) -> Act:
    """The target's part. The attacker's may last for many events: see `_with_attacker`."""
    actor, target = _parts(event)
    if _hits(event):
        return Act(0.55, 0.6)

    def placings(share: float) -> Placings:
        dodge = hump(share, 0.35)
        at = shifted(target.at, heading(actor.at, target.at), 16 * dodge)
        return {target.id: Placing(at, passing_pose="guard" if dodge > 0.2 else "")}

    return Act(0.4, 0.6, placings, effects=(Effect("word", target.at, 0.8, "Miss"),))


def _missile(event: Event) -> Effect:
    actor, target = _parts(event)
    way, end = heading(actor.at, target.at), (float(target.at[0]), float(target.at[1]))
    if not _hits(event):
        end = shifted(shifted(end, way, 70), (way[1], -way[0]), 55)
    flight = 0.2 + min(0.3, distance(actor.at, end) / 3000)
    return Effect("missile", actor.at, flight, str(event.facts.get("weapon", "")), end)


def _shoot(event: Event) -> Act:
    missile = _missile(event)
    arrives = 0.18 + missile.seconds
    missed = Effect("dust", missile.to, 0.4), Effect("word", _parts(event)[1].at, 0.8, "Miss")
    return Act(arrives + 0.05, arrives / (arrives + 0.05), effects=() if _hits(event) else missed)


def _recoil(figure: AnyFigure, foe: AnyFigure, pose: str, far: float, flash: float = 0) -> Act:
    """A figure rocks back from a foe, once the dice have come to rest."""
    way = heading(foe.at, figure.at)
    facing = 0 if foe.id == figure.id else facing_towards(figure.at, foe.at)

    def placings(share: float) -> Placings:
        jolt = ease((share - 0.3) / 0.08) * (1 - ease((share - 0.45) / 0.5))
        at = shifted(figure.at, way, far * jolt)
        shown = pose if pose == "guard" or share >= 0.32 else "stand"
        recovered = "stand" if share > 0.85 else ""
        return {figure.id: Placing(at, shown, facing, 0, flash * jolt, recovered)}

    return Act(0.5, 0.32, placings)


def _block(event: Event) -> Act:
    actor, foe = _parts(event)
    if event.kind == _BLUNTED:
        word = Effect("word", actor.at, 0.9, "Blunted")
        return _recoil(actor, foe, "guard", 0)._replace(sound="shield", effects=(word,))
    clash = shifted(actor.at, heading(actor.at, foe.at), 25)
    words = "Parried" if event.kind.startswith("parry") else "Blocked"
    effects = Effect("sparks", clash, 0.35), Effect("word", actor.at, 0.9, words)
    return _recoil(actor, foe, "guard", 9)._replace(sound="shield", effects=effects)


def _shatter(event: Event) -> Act:
    actor, foe = _parts(event)
    pieces = Effect("splinters", actor.at, 0.8, to=wreckage(event).at, side=actor.side)
    effects = pieces, Effect("harm", actor.at, 1.2, "Smashed!")
    return _recoil(actor, foe, "guard", 16)._replace(seconds=0.9, sound="shatter", effects=effects)


def _armour(event: Event) -> Act:
    foe, target = _parts(event)
    effects = Effect("sparks", target.at, 0.4), Effect("word", target.at, 0.9, "Clang!")
    return _recoil(target, foe, "flinch", 7)._replace(sound="armour", effects=effects)


def _wound(event: Event) -> Act:
    foe, target = _parts(event)
    number = Effect("harm", target.at, 1.4, f"−{event.facts.get('damage', '')}".rstrip("−"))
    effects = Effect("blood", target.at, 0.6, to=foe.at), number
    recoil = _recoil(target, foe, "flinch", 18, 1)
    return recoil._replace(seconds=0.9, sound="blow", effects=effects)


def _fall(event: Event) -> Act:
    """The fall itself is `_with_falls`, since other events can fell a man too."""
    return Act(0.8, 0.6, sound="fall", effects=(Effect("dust", _parts(event)[0].at, 0.6),))


def _hop(event: Event, seconds: float, hops: int = 1) -> Act:
    actor, _ = _parts(event)

    def placings(share: float) -> Placings:
        return {actor.id: Placing(actor.at, bounce=14 * abs(sin(share * hops * pi)))}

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
    "move": _walk,
    "cross": _climb,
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


def landing(history: EventIndex, index: int) -> int:
    """The event at whose climax the blow or shot of this event's run lands.

    It is past the last event while the dice that will decide a hit are still to be rolled.
    """
    run = history.run(index)
    first = history.events[run.start]
    if not _hits(first):
        return run.start
    for later in run[1:]:
        if history.lines[later].cue in _LANDINGS and history.events[later].kind != _BLUNTED:
            return later
    undecided = run.stop == len(history.events) and first.kind.startswith(_ROLLED_FOR_DAMAGE)
    if undecided and not any(history.lines[later].cue in ("fall", "spectacle") for later in run):
        return run.stop
    return run.start


def _with_attacker(act: Act, history: EventIndex, index: int) -> Act:
    """He winds up, holds that while the dice are rolled, and strikes as they tell."""
    start = history.run(index).start
    first, cue = history.events[start], history.lines[start].cue
    if cue not in ("swing", "shoot") or first.actor == NOBODY or not act.seconds:
        return act
    lands, later = landing(history, index), range(index, history.run(index).stop)
    # A blow that has split a shield may go on to wound.
    pressed = cue == "swing" and _hits(first)
    harms = [n for n in later if pressed and history.lines[n].cue in ("armour", "wound")]
    if index > lands and not harms:
        return act
    recovers = not harms or harms[-1] == index
    actor, target = _parts(first)
    impact, weapon = act.climax * act.seconds, str(first.facts.get("weapon", ""))
    thrown = not weapon.endswith(("bow", "sling"))
    if cue == "swing":
        lead, sound = motions.SWING, "swing"
        effect = Effect("slash", actor.at, 0.2, weapon, target.at)
    else:
        lead = min(_missile(first).seconds, impact)
        sound, effect = "bow", _missile(first)._replace(seconds=lead)

    def placings(share: float) -> Placings:
        time = share * act.seconds
        since = time if index == start else 1
        until = impact - time if index == lands else lands - index
        if cue == "swing":
            left = act.seconds - time if recovers else 1
            attacker = motions.attacking(actor, target.at, since, until, left)
        else:
            attacker = motions.shooting(actor, target.at, since, until - lead, thrown)
        facing = facing_towards(target.at, actor.at)
        others = act.placings(share)
        waiting = others.get(target.id, Placing(target.at))._replace(facing=facing)
        return {**others, target.id: waiting, actor.id: attacker}

    lead_in = ((impact - lead) / act.seconds, sound, effect) if index == lands else None
    return act._replace(placings=placings, lead_in=lead_in)


def _with_falls(act: Act, history: EventIndex, index: int) -> Act:
    """Whoever this event fells goes over, and lands at its climax if there is time."""
    pairs = zip(history.battle(index).figures, history.battle(index + 1).figures, strict=False)
    felled = [new for old, new in pairs if old.on_table and is_down(new) and not is_down(old)]
    if not felled or not act.seconds:
        return act
    impact = act.climax * act.seconds
    struck = history.lines[index].cue in _LANDINGS
    lands = min(impact + motions.FALL if struck else max(impact, motions.FALL), act.seconds)

    def placings(share: float) -> Placings:
        time = share * act.seconds
        if struck and time < impact:
            return act.placings(share)
        return act.placings(share) | {f.id: motions.falling(f, lands - time) for f in felled}

    return act._replace(placings=placings)


def _with_reeling(act: Act, history: EventIndex, index: int) -> Act:
    """A man who is about to fall does not first recover from the blow."""
    if index + 1 not in history.run(index) or history.lines[index + 1].cue != "fall":
        return act
    doomed = history.events[index + 1].actor

    def placings(share: float) -> Placings:
        placed = act.placings(share)
        if doomed not in placed or placed[doomed].pose != "flinch":
            return placed
        return placed | {doomed: placed[doomed]._replace(passing_pose="")}

    return act._replace(placings=placings)


def _resting_facings(history: EventIndex, told: int) -> dict[int, int]:
    battle = history.battle(told)
    nearest = {f.id: facing_of(battle, f) for f in battle.figures if f.on_table or f.fallen}
    return nearest | remembered_facings(battle, history.events, told)


def _with_turns(act: Act, history: EventIndex, index: int) -> Act:
    """Nobody flips round: each turns from how he stood, and in time to stand as he will."""
    run, figures = history.run(index), history.battle(index).figures
    in_a_blow = history.lines[run.start].cue in ("swing", "shoot")
    lands = landing(history, index) if in_a_blow else index
    # Many acts are made only for their length, so the facings wait until they are needed.
    resting = cache(lambda told: _resting_facings(history, told))

    def placings(share: float) -> Placings:
        before, after, placed = resting(index), resting(index + 1), dict(act.placings(share))
        since, until = (int(part * act.seconds / _TURN) + 1 for part in (share, 1 - share))
        for number in before.keys() & after.keys():
            start, end, given = before[number], after[number], placed.get(number)
            if is_down(figures[number]) or (given is None and start == end):
                continue
            given = given or Placing(
                history.battle(index + (share >= act.climax)).figures[number].at
            )
            facing = given.passing_facing or given.facing or end
            if given.facing and index >= lands:
                facing = turned(end, facing, until)
            if not (given.facing and run.start < index <= lands):
                facing = turned(start, facing, max(since, abs(turns_between(start, end)) - until))
            placed[number] = given._replace(passing_facing=facing)
        return placed

    return act._replace(placings=placings) if act.seconds else act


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
    for added in (_with_attacker, _with_reeling, _with_falls, _with_turns):
        act = added(act, history, index)
    return _with_plaque(act, line) if line.title or line.cue in ("spectacle", "end") else act
