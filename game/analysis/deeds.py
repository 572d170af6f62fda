"""What each figure did in a battle, and how each side's strength ran out."""

from itertools import pairwise

from msgspec import Struct

from game.analysis.chronicle import Chronicle
from game.core.battle import NOBODY, AnyBattle, AnyFigure
from game.core.board import Path
from game.core.geometry import distance
from game.core.kills import kills_by

_FATES = {
    "fighting": "Still standing",
    "fleeing": "Running away",
    "senseless": "Senseless",
    "dead": "Dead",
    "out": "Out of the fight",
    "fled": "Fled",
    "escaped": "Got away",
    "went-home": "Went home",
}


class Deeds(Struct):
    """One figure's battle."""

    figure: AnyFigure  # as he ended it
    attacks: int = 0
    hits: int = 0  # attack rolls that succeeded, whatever stopped them afterwards
    dealt: int = 0  # strength taken from enemies
    taken: int = 0
    kills: list[int] = []  # in the order that they fell
    trail: list[Path] = []  # each of his moves
    feats: list[int] = []  # the events of his that were spectacular
    left_in: int = 0  # the round in which he left the table
    fate: str = ""

    @property
    def walked(self) -> float:
        return sum(distance(a, b) for path in self.trail for a, b in pairwise(path))


def deeds_of(chronicle: Chronicle) -> list[Deeds]:
    """In the order of the battle's figures."""
    deeds = [Deeds(figure) for figure in chronicle.last.figures]
    fell_at: dict[int, int] = {}
    for index, (event, line) in enumerate(zip(chronicle.events, chronicle.lines, strict=True)):
        if event.actor != NOBODY:
            own = deeds[event.actor]
            if line.cue in ("swing", "shoot"):
                own.attacks += 1
                own.hits += bool(event.facts.get("passed"))
            if line.cue == "spectacle":
                own.feats.append(index)
            if event.path and line.cue != "place":
                own.trail.append(event.path)
        for old, new in chronicle.changes(index):
            harm = max(0, chronicle.strength(old) - chronicle.strength(new))
            deeds[new.id].taken += harm
            if old.on_table and not new.on_table:
                deeds[new.id].left_in = event.after.round
            if (culprit := _enemy_to_blame(event.after, new)) is not None:
                deeds[culprit.id].dealt += harm
            if new.fallen and not old.fallen:
                fell_at[new.id] = index
    for own in deeds:
        kills = kills_by(chronicle.last, own.figure)
        own.kills = sorted(kills, key=lambda victim: fell_at.get(victim, 0))
        own.fate = _fate(chronicle, own)
    return deeds


def _enemy_to_blame(battle: AnyBattle, figure: AnyFigure) -> AnyFigure | None:
    """The enemy who last harmed him, unless he has harmed himself since."""
    culprit = None if figure.hurt_by == NOBODY else battle.figures[figure.hurt_by]
    return culprit if culprit and culprit.side != figure.side else None


def _fate(chronicle: Chronicle, deeds: Deeds) -> str:
    figure = deeds.figure
    dead = figure.fate == "dead" and not chronicle.setup.in_feud
    words = "Fallen" if figure.fate == "dead" and not dead else _FATES[figure.fate]
    if figure.fighting and deeds.taken:
        return f"Standing, with {chronicle.strength(figure)} left"
    if figure.fallen and (culprit := _enemy_to_blame(chronicle.last, figure)):
        words = f"{'Slain' if dead else 'Felled'} by {culprit.name}"
    elif figure.fallen and figure.hurt_how:
        words += f" ({figure.hurt_how.replace('-', ' ')})"
    return f"{words}, round {deeds.left_in}" if deeds.left_in else words


def champion(deeds: list[Deeds]) -> Deeds | None:
    """Whoever felled most, and then did most harm."""
    best = max(deeds, key=lambda own: (len(own.kills), own.dealt))
    return best if best.kills or best.dealt else None


def strength_over_time(chronicle: Chronicle) -> list[tuple[int, int, int]]:
    """A moment and both sides' strength on the table: at the start, each change, and the end."""

    def standing(moment: int) -> tuple[int, int, int]:
        battle = chronicle.battle_at(moment)
        first, second = (sum(map(chronicle.strength, battle.fighters(side))) for side in (0, 1))
        return moment, first, second

    points = [standing(0)]
    for index in range(chronicle.end):
        if any(chronicle.changes(index)) and (now := standing(index + 1))[1:] != points[-1][1:]:
            points.append(now)
    return points if points[-1][0] == chronicle.end else [*points, standing(chronicle.end)]
