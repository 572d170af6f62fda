"""The blows and shots of the next three turns, each at its mean, as the judge sees them."""

from dataclasses import dataclass, field
from functools import lru_cache
from math import ceil, sqrt
from typing import Any, NamedTuple

from game.ai.knowledge import Knowledge
from game.ai.objectives import key_foes
from game.ai.outlook import closing_table, effective_gap
from game.core.battle import AnyBattle, AnyFigure
from game.core.board import INCH, Point
from game.core.contact import CONTACT, CONTACT_OVER_OBSTACLE, touches
from game.core.geometry import comes_within
from game.core.ground import Ground
from game.core.ruleset import AnyRules

NOW, NEXT, LATER = TURNS = range(3)
IN_CONTACT, CHARGING, SHOOTING = WAYS = range(3)
_NEAR = 8 * INCH  # further off than this, the terrain between two men is not looked at
_FAR = 53  # inches: more than the longest gap


class Traits(NamedTuple):
    """What a profile is good for, by its exact odds against a typical fighter."""

    worth: float
    hitting: float  # his blow, as a multiple of the typical one
    exposed: float  # the worth that a typical blow takes from him
    guarded: float  # the same, if he gives up his attack for defence
    on_guard: bool
    shoots: bool
    pace: float  # his mean move
    reaches: tuple[float, ...]  # by inches, the chance that one move covers them
    closing: tuple[float, ...]  # the same, with later moves counting for less


@lru_cache(maxsize=16384)
def _traits(
    knowledge: Knowledge[Any], profile: object, threat: tuple[tuple[int, float], ...]
) -> Traits:
    typical, blow = knowledge.typical, knowledge.blow
    bare, guarded = knowledge.stance(profile, False), knowledge.stance(profile, True)
    pace, covered = 0.0, 0
    for far, chance in threat:
        pace, covered = pace + chance * (far - covered), far
    reaches = [next((p for far, p in threat if far >= n * INCH), 0.0) for n in range(_FAR + 1)]
    return Traits(
        worth=knowledge.worth(profile),
        hitting=max(0.0, blow(bare, typical)) / blow(typical, typical),
        exposed=max(0.0, blow(typical, bare)),
        guarded=max(0.0, blow(typical, guarded)),
        on_guard=profile == guarded != bare,
        shoots=knowledge.shot(bare, typical, 1).gain > 0,
        pace=pace,
        reaches=tuple(reaches),
        closing=closing_table(threat),
    )


@dataclass(slots=True, eq=False)
class Man:
    figure: AnyFigure
    traits: Traits
    wanted: bool  # the enemy's goals hang on him
    move: float = 0.0  # how far he can still go this turn
    turns: list[int] = field(default_factory=list)  # those in which he attacks
    gaps: list[float] = field(default_factory=list)  # by enemy, and 0 in contact
    met: dict[int, float] = field(default_factory=dict)  # by enemy, the chance of being in contact
    engaged: bool = False
    busy: float = 0.0  # the chance of being in contact with anybody
    health: float = 1.0  # the share of his worth that he is expected to keep
    pressure: float = 0.0  # the harm aimed at him in one turn


@lru_cache(maxsize=16384)
def _toll(ground: Ground, a: Point, b: Point) -> float | None:
    """What rough ground adds to a straight walk. None if something bars it."""
    return None if ground.barrier(a, b, 1) else ground.rough_length(a, b)


@lru_cache(maxsize=16384)
def _in_sight(ground: Ground, a: Point, b: Point) -> bool:
    return ground.screen(a, b) is None


class Roster:
    """Remembers the traits of one battle's figures."""

    def __init__(self, rules: AnyRules, knowledge: Knowledge[Any]) -> None:
        self.rules, self.knowledge = rules, knowledge
        self._known: dict[tuple[object, str], Traits] = {}

    def men(self, battle: AnyBattle) -> tuple[list[Man], list[Man]]:
        """Each side's standing figures."""
        weather, wanted = self.rules.weather(battle), key_foes(battle, 0) | key_foes(battle, 1)
        sides: tuple[list[Man], list[Man]] = [], []
        for figure in battle.figures:
            if figure.fate == "fighting":
                key = figure.profile, weather
                if (traits := self._known.get(key)) is None:
                    # Rounded, because Pythons differ in the last digit of a sum.
                    moves = tuple((d, round(p, 9)) for d, p in self.rules.threat(battle, figure))
                    traits = self._known[key] = _traits(self.knowledge, figure.profile, moves)
                if traits.worth:
                    sides[figure.side].append(Man(figure, traits, figure.id in wanted))
        return sides


class Forecast:
    """`harm[side][turn][way]` is the worth that a side takes, and `sides` the men after it."""

    def __init__(self, roster: Roster, battle: AnyBattle) -> None:
        self.battle, self._knowledge, self._ground = battle, roster.knowledge, battle.ground
        self.order = roster.knowledge.turn_order(battle)
        self.sides = roster.men(battle)
        self.harm = [[[0.0] * len(WAYS) for _ in TURNS] for _ in self.sides]
        self._everyone = self.sides[0] + self.sides[1]
        self._measure()
        for man in self._everyone:
            self._schedule(man)
        for turn in TURNS:
            self._play(turn)

    def _measure(self) -> None:
        for i, man in enumerate(self.sides[0]):
            figure = man.figure
            x, y = figure.at
            for j, foe in enumerate(self.sides[1]):
                other = foe.figure
                dx, dy = other.at[0] - x, other.at[1] - y
                gap = sqrt(dx * dx + dy * dy) - figure.radius - other.radius
                if gap < _NEAR:
                    gap = self._way_between(figure, other, gap)
                man.gaps.append(gap)
                foe.gaps.append(gap)
                if not gap:
                    man.met[j] = foe.met[i] = man.busy = foe.busy = 1.0
                    man.engaged = foe.engaged = True

    def _way_between(self, a: AnyFigure, b: AnyFigure, gap: float) -> float:
        if gap <= CONTACT_OVER_OBSTACLE and touches(self.battle, a.at, a.radius, b):
            return 0.0
        toll = _toll(self._ground, a.at, b.at)
        return effective_gap(self.battle, a, b) if toll is None else gap + toll

    def _schedule(self, man: Man) -> None:
        order, number = self.order, man.figure.id
        if number in order.moving and not man.engaged:
            man.move = man.figure.move or man.traits.pace
        if number in order.attacking:
            man.turns.append(NOW)
        if number in order.following or number in order.striking_late:
            man.turns.append(NEXT)
        man.turns.append(LATER)

    def _play(self, turn: int) -> None:
        charges: list[tuple[Man, int, Man, int, float]] = []
        for side, men in enumerate(self.sides):
            foes, harm = self.sides[1 - side], self.harm[side][turn]
            for i, man in enumerate(men):
                if turn not in man.turns or not foes:
                    continue
                way = IN_CONTACT if man.engaged else CHARGING
                amount, j, chance = self._best_blow(man, foes, turn)
                if man.traits.shoots and not man.engaged:
                    shot, target = self._best_shot(man, foes, turn, amount)
                    if shot:
                        way, amount, j = SHOOTING, shot, target
                harm[way] += amount * man.health
                foes[j].pressure += amount * man.health
                if way == CHARGING and chance:
                    charges.append((man, i, foes[j], j, chance))
        for man, i, foe, j, chance in charges:
            man.met[j] = foe.met[i] = chance
            man.busy += (1 - man.busy) * chance
            foe.busy += (1 - foe.busy) * chance
        for man in self._everyone:
            if man.pressure:
                share, man.pressure = man.pressure / (man.traits.worth * man.health), 0.0
                man.health = max(1e-3, man.health / (1 + share + share * share))

    def _best_blow(self, man: Man, foes: list[Man], turn: int) -> tuple[float, int, float]:
        """Its harm, the enemy's place in the list, and the chance of reaching him."""
        best, most = (0.0, 0, 0.0), 0.0
        for j, chance in self._within_reach(man, turn).items():
            harm = chance * man.traits.hitting * _exposure(foes[j], turn)
            if (appeal := 2 * harm if foes[j].wanted else harm) > most:
                best, most = (harm, j, chance), appeal
        return best

    def _within_reach(self, man: Man, turn: int) -> dict[int, float]:
        if man.engaged or (turn == NOW and not man.move):
            return man.met
        if turn == NOW and man.figure.move:
            return {j: 1.0 for j, gap in enumerate(man.gaps) if gap - CONTACT <= man.move}
        table = man.traits.closing if turn == LATER else man.traits.reaches
        free, chances = 1 - man.busy, dict(man.met)
        for j, gap in enumerate(man.gaps):
            inches = int(gap - CONTACT + INCH - 1) // INCH
            if inches < _FAR and (chance := table[inches]):
                chances[j] = chances.get(j, 0.0) + free * chance
        return chances

    def _best_shot(self, man: Man, foes: list[Man], turn: int, least: float) -> tuple[float, int]:
        """His best shot with a clear line, if it does more harm than `least`."""
        knowledge, profile, shots = self._knowledge, man.figure.profile, []
        typical = knowledge.typical
        usual = knowledge.blow(typical, typical)
        for j, foe in enumerate(foes):
            if not foe.engaged:
                missile = knowledge.shot(profile, typical, ceil(man.gaps[j] / INCH))
                share = missile.ready if turn == man.turns[0] else missile.repeats
                harm = share * missile.gain / usual * foe.traits.exposed * foe.health
                if (harm := harm * (1 - man.busy) * (1 - foe.busy)) > least:
                    shots.append((harm, j))
        shots.sort(reverse=True)
        for harm, j in shots[:3]:
            if self._clear(man, foes[j]):
                return harm, j
        if shots and (turn != NOW or man.move) and shots[0][0] / 2 > least:
            return shots[0][0] / 2, shots[0][1]  # he may yet move to where he can see
        return 0.0, 0

    def _clear(self, man: Man, foe: Man) -> bool:
        a, b = man.figure.at, foe.figure.at
        if not _in_sight(self._ground, a, b):
            return False
        for other in self._everyone:
            base = other.figure
            if other is not man and other is not foe and comes_within(base.at, a, b, base.radius):
                return False
        return True


def _exposure(man: Man, turn: int) -> float:
    """What a typical blow would take from him. One with nobody to attack is taken to defend."""
    traits = man.traits
    idle = not (man.busy or traits.shoots) and man.turns[0] < turn
    guarded = idle or (traits.on_guard and turn <= man.turns[0])
    return (traits.guarded if guarded else traits.exposed) * man.health
