"""How a battle is won, and how it ends if nobody wins it (T11, T12)."""

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from game.core.battle import NOBODY, AnyBattle, AnyFigure, Loot, P, Result
from game.core.board import Board, Point
from game.core.contact import CONTACT
from game.core.geometry import COMPASS, distance, inside, middle, offset
from game.core.ground import ground_of
from game.core.live_table import LiveTable
from game.core.setup import BoardEdge, Goal, Setup

if TYPE_CHECKING:
    from game.core.ruleset import AnyRules

LULL = 3  # rounds with no attack, after which players are offered the ending
LOOT_RADIUS = 20
_LAST_ROUND = "last-round"
FOUGHT_ON = "fought-on"  # a mark: the umpire has set the goals aside, and doubled the time (T13)


class Progress(Struct, frozen=True):
    """How close a side is to one of its goals."""

    goal: Goal
    done: int
    needed: int

    @property
    def won(self) -> bool:
        return self.done >= self.needed

    @property
    def label(self) -> str:
        goal = self.goal
        return {
            "break": "Break the enemy",
            "last-man": "To the last man",
            "kill-leader": "Kill their leader",
            "hold": f"Hold {goal.place}",
            "hold-out": "Hold out",
            "loot": f"Loot off the {goal.edge}",
            "escape": f"Escape off the {goal.edge}",
        }[goal.kind]


def progress(battle: AnyBattle, side: int) -> list[Progress]:
    return [_progress(battle, side, goal) for goal in battle.setup.sides[side].goals]


def _progress(battle: AnyBattle, side: int, goal: Goal) -> Progress:
    foes = _came(battle, 1 - side)
    down = _lost(foes)
    match goal.kind:
        case "break":
            needed = _losses_to_break(foes)
            # A battle fought under the first revision may have been won with berserkers standing.
            if not (battle.result and battle.result.how == "break"):
                needed = max(needed, len(down) + len(_fighting_to_the_death(foes)))
            return Progress(goal, len(down), needed)
        case "last-man":
            return Progress(goal, len(down), len(foes))
        case "kill-leader":
            return Progress(goal, len([foe for foe in down if foe.leader]), 1)
        case "hold":
            return Progress(goal, battle.marks.get(_held(side, goal), 0), goal.count)
        case "hold-out":
            return Progress(goal, max(0, battle.round - 1), battle.setup.round_limit)
        case "loot":
            carriers = [loot.carrier for loot in battle.loot if loot.side == side]
            away = [n for n in carriers if n != NOBODY and battle.figures[n].fate == "escaped"]
            return Progress(goal, len(away), goal.count)
        case "escape":
            escaped = [figure for figure in battle.side(side) if figure.fate == "escaped"]
            return Progress(goal, len(escaped), goal.count)


def _came(battle: AnyBattle, side: int) -> list[AnyFigure]:
    return [figure for figure in battle.side(side) if figure.fate != "went-home"]


def _lost(band: list[AnyFigure]) -> list[AnyFigure]:
    return [figure for figure in band if figure.fate not in ("fighting", "escaped")]


def _losses_to_break(band: list[AnyFigure]) -> int:
    return len(band) - len(band) // 3


def _fighting_to_the_death(band: list[AnyFigure]) -> list[AnyFigure]:
    """Those who keep their side from being broken. Only some rule sets' profiles can say so."""
    return [f for f in band if f.fighting and getattr(f.profile, "fights_to_the_death", False)]


def _held(side: int, goal: Goal) -> str:
    return f"held-{side}-{goal.place}"


def holder(battle: AnyBattle, place: str) -> int | None:
    """The side with more fighting figures inside an objective."""
    shape = battle.setup.board.place(place)
    if shape is None:
        return None
    counts = [
        len([f for f in battle.fighters(side) if inside(f.at, shape.points)]) for side in (0, 1)
    ]
    return _greater(*counts)


def _greater(first: Fraction | int, second: Fraction | int) -> int | None:
    """The side with the greater number, if they differ."""
    if first == second:
        return None
    return 0 if first > second else 1


def share(rules: "AnyRules", battle: AnyBattle, side: int) -> Fraction:
    """What is left of a side's starting strength (T12)."""
    left = whole = 0
    for figure in battle.side(side):
        now, start = rules.strength(figure.profile)
        if figure.fate != "went-home":
            whole += start
        if figure.fate in ("fighting", "escaped"):
            left += min(now, start)
    return Fraction(left, whole)


def lull(battle: AnyBattle) -> bool:
    """Whether three whole rounds have gone by with no attack."""
    return battle.result is None and battle.round - 1 - battle.last_attack >= LULL


def end(live: LiveTable[Any], result: Result, rule: str) -> None:
    live.update(result=result, agenda=())
    live.cast_side(NOBODY if result.winner is None else result.winner)
    live.tell("draw" if result.winner is None else f"won-by-{result.how}", rule)


def check(live: LiveTable[Any]) -> None:
    """End the battle if a side has won it. Call after each whole exchange or simultaneous step."""
    _drop_loot(live)
    battle = live.battle
    ways = [next((p.goal.kind for p in progress(battle, side) if p.won), "") for side in (0, 1)]
    if not any(ways) or FOUGHT_ON in battle.marks:
        ways = ["" if battle.fighters(1 - side) else "last-man" for side in (0, 1)]
    if all(ways):
        end(live, Result(None, ways[0]), "T11")
    elif any(ways):
        end(live, Result(0 if ways[0] else 1, ways[0] or ways[1]), "T11")
    elif FOUGHT_ON not in battle.marks:
        for side in (0, 1):
            _tell_of_last_stand(live, side)


def _tell_of_last_stand(live: LiveTable[Any], side: int) -> None:
    """Say once why the battle goes on, when only a berserker keeps that side unbroken."""
    battle, told = live.battle, f"last-stand-{side}"
    band = _came(battle, side)
    if told in battle.marks or len(_lost(band)) < _losses_to_break(band):
        return
    if any(goal.kind == "break" for goal in battle.setup.sides[1 - side].goals):
        live.battle = battle.marked(told)
        live.cast(_fighting_to_the_death(band)[0].id)
        live.tell("fights-on", "T11", also="V11")


def call_time(live: LiveTable[Any]) -> None:
    """Decide the battle as at the round limit."""
    battle = live.battle
    holding_out = [
        side
        for side, band in enumerate(battle.setup.sides)
        if any(goal.kind == "hold-out" for goal in band.goals)
    ]
    winner = holding_out[0] if len(holding_out) == 1 else None
    how = "hold-out"
    if winner is None:
        winner, how = holder(battle, battle.setup.tie_break), "tie-break"
    if winner is None:
        winner, how = _greater(*(share(live.rules, battle, side) for side in (0, 1))), "strength"
    end(live, Result(winner, how, at_limit=True), "T12")


def end_round(live: LiveTable[Any]) -> None:
    """The last step of a round: score the places held, then stop or call the next round."""
    for side, band in enumerate(live.battle.setup.sides):
        for goal in band.goals:
            if goal.kind == "hold" and holder(live.battle, goal.place) == side:
                rounds = live.battle.marks.get(_held(side, goal), 0) + 1
                live.battle = live.battle.marked(_held(side, goal), rounds)
                live.cast_side(side)
                live.tell("holds", "T11", place=goal.place, rounds=rounds, needed=goal.count)
    check(live)
    if live.battle.result is None and last_round(live.battle):
        call_time(live)


def last_round(battle: AnyBattle) -> bool:
    limit = battle.setup.round_limit * (2 if FOUGHT_ON in battle.marks else 1)
    return battle.round >= limit or _LAST_ROUND in battle.marks


def call_last_round(live: LiveTable[Any]) -> None:
    """An edit: bring the round limit forward to the end of this round."""
    live.battle = live.battle.marked(_LAST_ROUND)


def lay_out_loot(setup: Setup) -> tuple[Loot, ...]:
    """Spread each loot goal's sacks about the middle of its place, but for those already moved."""
    ground = ground_of(setup.board)
    loot: list[Loot] = []
    for side, band in enumerate(setup.sides):
        moved = _moved_loot(setup, side)
        for goal in band.goals:
            if goal.kind == "loot" and (shape := setup.board.place(goal.place)):
                centre = middle(shape.points)
                ring = [offset(centre, way, far) for far in (60, 120) for way in COMPASS[::2]]
                room = [
                    p
                    for p in (centre, *ring)
                    if inside(p, shape.points) and ground.fits(p, LOOT_RADIUS)
                ] or [centre]
                loot += [next(moved, Loot(side, room[n % len(room)])) for n in range(goal.count)]
    return tuple(loot)


def _moved_loot(setup: Setup, side: int) -> Iterator[Loot]:
    band = setup.sides[side]
    for number, recruit in enumerate(band.recruits, side * len(setup.sides[0].recruits)):
        if recruit.loot and recruit.fate in ("fighting", "escaped"):
            yield Loot(side, recruit.at or (0, 0), number)
    yield from (Loot(side, at) for at in band.sacks if ground_of(setup.board).fits(at, 1))


def carrying(battle: AnyBattle, figure: AnyFigure) -> bool:
    return any(loot.carrier == figure.id for loot in battle.loot)


def way_out(battle: AnyBattle, figure: AnyFigure) -> BoardEdge | None:
    """The edge by which he would win something for his side."""
    for goal in battle.setup.sides[figure.side].goals:
        if goal.kind == "escape" or (goal.kind == "loot" and carrying(battle, figure)):
            return goal.edge
    return None


def at_edge(board: Board, figure: AnyFigure, edge: BoardEdge) -> Point:
    """Where he would stand, touching that edge, after going straight for it."""
    (x, y), radius = figure.at, figure.radius
    return {
        "top": (x, radius),
        "bottom": (x, board.height - radius),
        "left": (radius, y),
        "right": (board.width - radius, y),
    }[edge]


def arrive(live: LiveTable[P]) -> None:
    """After any move by the actor: he picks up the loot he touches, or leaves by his edge."""
    battle, figure = live.battle, live.actor
    for number, loot in enumerate(battle.loot):
        if (
            (loot.side, loot.carrier) == (figure.side, NOBODY)
            and distance(loot.at, figure.at) <= figure.radius + LOOT_RADIUS + CONTACT
            and not carrying(live.battle, figure)
        ):
            _set_loot(live, number, replace(loot, carrier=figure.id))
            live.tell("takes-loot", "T11")
    edge = way_out(live.battle, figure)
    if edge and distance(figure.at, at_edge(battle.setup.board, figure, edge)) <= CONTACT:
        live.put(replace(figure, fate="escaped"))
        live.tell("escapes", "T2")
        check(live)


def _drop_loot(live: LiveTable[Any]) -> None:
    for number, loot in enumerate(live.battle.loot):
        carrier = live.battle.figures[loot.carrier]
        if loot.carrier != NOBODY and carrier.fate not in ("fighting", "escaped"):
            _set_loot(live, number, Loot(loot.side, carrier.at))
            live.cast(carrier.id)
            live.tell("drops-loot", "T11")


def _set_loot(live: LiveTable[Any], number: int, loot: Loot) -> None:
    live.update(loot=(*live.battle.loot[:number], loot, *live.battle.loot[number + 1 :]))
