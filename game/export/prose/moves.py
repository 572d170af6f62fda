"""Tells a turn's moves, several figures to a sentence, by where they go."""

from collections.abc import Sequence
from typing import NamedTuple

from game.core.battle import NOBODY
from game.core.board import INCH
from game.core.events import Event
from game.core.geometry import distance
from game.export.beats import Beat
from game.export.prose.naming import MOST_NAMES, who
from game.export.prose.pen import Pen

_MOST_CLAUSES = 3  # of moves that meet no enemy
_ENTRIES = ("enter", "wade", "follow")
CLIMBS = ("crosses", "slips")


class _Going(NamedTuple):
    deck: str
    side: int
    by_umpire: bool
    name: str = ""  # of the place
    place: str = ""  # as the sentence needs it
    target: int = NOBODY


def length_of(move: Event) -> float:
    return distance(move.path[0], move.path[-1])


def tell_moves(pen: Pen, moves: Sequence[Beat], fighting: bool) -> None:
    """Once there is fighting, a move that reaches nothing is left to the picture.

    In a battle played with dice, the umpire's moves are always owned up to.
    """
    groups: dict[_Going, list[Beat]] = {}
    crowd = len({move.target for move in moves} - {NOBODY}) > MOST_NAMES
    movers = {move.actor for move in moves}
    for move in moves:
        going = _going(pen, move.first, movers, crowd)
        idle = going.deck in ("advance", "make-for", "reach") and fighting
        if not (idle or going.deck == "shift") or (going.by_umpire and pen.diced):
            groups.setdefault(going, []).append(move)
    # A place is named once, for those who get furthest.
    for deck in ("make-for", "reach"):
        named = {going.name for going in groups if going.deck != deck}
        groups = {g: m for g, m in groups.items() if g.deck != deck or g.name not in named}
    meetings = [going for going in groups if going.deck in ("close", "lines-meet")]
    others = sorted(
        (going for going in groups if going not in meetings),
        key=lambda going: (
            going.deck != "crosses",
            going.deck != "slips",
            not going.place,
            -len(groups[going]),
        ),
    )
    others[_MOST_CLAUSES:] = [g for g in others[_MOST_CLAUSES:] if g.by_umpire and pen.diced]
    while others:
        paired = len(others) > 1 and others[0].by_umpire == others[1].by_umpire
        _tell(pen, {going: groups[going] for going in others[: 1 + paired]})
        del others[: 1 + paired]
    for going in meetings:
        _tell(pen, {going: groups[going]})


def _going(pen: Pen, move: Event, movers: set[int], crowd: bool) -> _Going:
    landmarks, figure = pen.landmarks, move.after.figures[move.actor]
    going = _Going("shift", figure.side, move.by_umpire)
    if move.kind in CLIMBS:
        obstacle = landmarks.obstacle_at(figure.at)
        return going._replace(deck=move.kind, name=obstacle, place=obstacle)
    if move.target != NOBODY:
        return (
            going._replace(deck="lines-meet")
            if crowd
            else going._replace(deck="close", target=move.target)
        )
    start, end = landmarks.at(move.path[0]), landmarks.at(move.path[-1])
    if end and end.within and end != start:
        wet = end.name.split()[-1].lower() in ("ford", "shallows", "marsh", "snowdrift")
        friends = (f for f in move.after.fighters(figure.side) if f.id not in movers)
        follows = any(landmarks.at(friend.at) == end for friend in friends)
        entry = "wade" if wet else "enter"
        return going._replace(deck="follow" if follows else entry, name=end.name, place=end.to)
    if length_of(move) < INCH:
        return going
    if end and not (start and start.name == end.name):
        return going._replace(deck="reach", name=end.name, place=end.to)
    if goal := landmarks.goal_ahead(move.path):
        return going._replace(deck="make-for", name=goal, place=goal)
    foes = move.after.fighters(1 - figure.side)
    before, after = (
        min((distance(spot, foe.at) for foe in foes), default=0)
        for spot in (move.path[0], move.path[-1])
    )
    if abs(before - after) < INCH / 2:
        return going
    return going._replace(deck="advance" if after < before else "give-ground")


def _tell(pen: Pen, groups: dict[_Going, list[Beat]]) -> None:
    """One sentence, with a clause for each group."""
    clauses: list[str] = []
    blanks: dict[str, object] = {}
    for number, (going, moves) in enumerate(groups.items()):
        movers, place = who(*(move.actor for move in moves)), going.place
        if going.deck in ("close", "lines-meet"):
            spot = moves[0].first.after.figures[moves[0].target].at
            place = f" {pen.new_scene(spot)}".rstrip()
            blanks["target"] = who(moves[0].target)
        elif going.deck in _ENTRIES:
            pen.arrive(moves[0].first.path[-1])
        again = number and going.deck == "slips" and next(iter(groups)).name == going.name
        deck = ("slips-too" if again else going.deck) + "-one" * (len(movers.figures) == 1)
        card = pen.dealer.deal(deck, ("place", "target"))
        clauses.append(f"{{names{number}}} " + card.replace("{place}", f"{{place{number}}}"))
        blanks |= {f"names{number}": movers, f"place{number}": place}
    joint = pen.dealer.deal("meanwhile", ()) if len(clauses) > 1 else ""
    told = [move for moves in groups.values() for move in moves]
    pen.write(joint.join(clauses) + ".", blanks, told, int("target" in blanks))
