"""How the next few turns look, if a side's men stand in given places.

Every figure is matched with the enemy whom he can do most harm soonest. A blow counts for less the
later it comes, by the exact chances of the move rolls and the real way round the terrain.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from math import sqrt
from operator import add
from statistics import median_high
from typing import Any

from msgspec.structs import replace

from game.ai.chart import Chart, chart_of
from game.ai.knowledge import Knowledge
from game.ai.objectives import has_goal, key_foes
from game.core.battle import AnyBattle, AnyFigure
from game.core.board import INCH, Point
from game.core.contact import CONTACT, CONTACT_OVER_OBSTACLE, touches
from game.core.geometry import distance
from game.core.questions import Choice
from game.core.ruleset import AnyRules

LATER = 0.4  # what a blow is worth for each round that it is put off
BOLDNESS = 1.5  # what harm done counts for, beside harm taken
ATTRITION = 0.7  # how much of his own harm a man who is sure to fall fails to do
KEY_FOE = 2.5  # how much more a leader or a loot-carrier matters, when the battle hangs on him
ONWARD = 0.4  # what a blow counts for, if he has yet to go and strike it
_BLOCKED_LINE = 0.35  # what is left of a shot for which he must first move
_FURTHEST = 52  # inches, from corner to corner of the largest board


@dataclass(slots=True)
class Spot:
    """Somewhere that a man might stand when the moves are over, and how he gets there."""

    figure: AnyFigure  # as he would be there
    choice: Choice | None = None  # None: he stays
    purpose: str = "stay"  # or cross, task, close, advance, shift
    acts: bool = True  # whether he could still attack from there this turn
    bonus: float = 0.0
    toll: float = 0.0  # the worth that he loses in leaving a melee
    legal: bool | None = None  # until the rules have been asked
    # Filled in by `Outlook.survey`. The lists go by enemy, and gains come with the enemy's number.
    touching: list[int] = field(default_factory=list)
    gaps: list[float] = field(default_factory=list)
    strike: tuple[float, int] = (0.0, 0)
    coming: list[float] = field(default_factory=list)  # how how_soon he could be here, from 0 to 1
    threat: list[float] = field(default_factory=list)
    shot_at: list[float] = field(default_factory=list)
    shots: list[tuple[float, float, int]] = field(default_factory=list)  # now, and later


@lru_cache(maxsize=256)
def closing_table(threat: tuple[tuple[int, float], ...]) -> tuple[float, ...]:
    """For each gap in inches: 1 if he is sure to cover it in a move, less for each turn more."""
    at_least = [chance for _, chance in threat] + [0.0]
    moves = [(far // INCH, at_least[n] - at_least[n + 1]) for n, (far, _) in enumerate(threat)]
    table = [1.0]
    for inches in range(1, _FURTHEST + 2):
        total = 0.0
        for far, chance in moves:
            total += chance * (1.0 if far >= inches else LATER * table[inches - far])
        table.append(total / (1 - LATER * (1 - at_least[0])))
    return tuple(table)


def how_soon(table: tuple[float, ...], gap: float) -> float:
    """Look a gap up in a `closing_table`. Part of an inch counts a little, to reward it."""
    whole, part = divmod(min(max(gap - CONTACT, 1) - 1, _FURTHEST * INCH), INCH)
    near, far = table[int(whole)], table[int(whole) + 1]
    return far + 0.25 * (near - far) * (1 - part / INCH)


@lru_cache(maxsize=8192)
def _locate(chart: Chart, at: Point) -> tuple[tuple[int, ...], bool]:
    """The node for a place, and whether a blow could come at it over an obstacle."""
    reach = chart.radius + CONTACT_OVER_OBSTACLE
    return chart.nearest(at), any(chart.ground.obstacles_within(at, reach))


def effective_gap(battle: AnyBattle, a: AnyFigure, b: AnyFigure) -> float:
    """From base to base, with what the terrain between them adds."""
    chart = chart_of(battle.setup.board, min(a.radius, b.radius))
    return _gap(chart, a.at, b.at, a.radius + b.radius)


@lru_cache(maxsize=8192)
def _gap(chart: Chart, a: Point, b: Point, bases: int) -> float:
    apart = distance(a, b)
    gap = apart - bases
    (here, walled), (there, behind) = _locate(chart, a), _locate(chart, b)
    if not (here and there):
        return gap
    straight = distance(chart.points[here[0]], chart.points[there[0]])
    detour = max(0.0, chart.field(there)[here[0]] - 1.06 * straight)
    if (walled or behind) and any(chart.ground.obstacles_between(a, b)):
        detour *= 0.2
    return gap + min(detour, _FURTHEST * INCH) * max(gap, 0) / apart


class Outlook:
    def __init__(
        self,
        rules: AnyRules,
        knowledge: Knowledge[Any],
        battle: AnyBattle,
        men: Sequence[AnyFigure],
        foes: Sequence[AnyFigure],
    ) -> None:
        self.rules, self.knowledge, self.battle = rules, knowledge, battle
        self.men, self.foes = men, foes
        side, everyone = men[0].side, (*men, *foes)
        wanted = key_foes(battle, 0) | key_foes(battle, 1)
        self.weight = {f.id: KEY_FOE if f.id in wanted else 1.0 for f in everyone}
        self._worths = [knowledge.worth(f.profile) + 1e-6 for f in everyone]
        self._weights = [self.weight[f.id] for f in everyone]
        self.unit = median_high(self._worths)  # the worth of a usual man
        self.impatience = _impatience(battle, side)
        self._closing = {f.id: closing_table(rules.threat(battle, f)) for f in everyone}
        self._open = [replace(f, profile=knowledge.stance(f.profile, guarded=False)) for f in foes]
        self._rates: dict[int, tuple[list[float], ...]] = {}
        for man in men:
            bare, guarded = (
                knowledge.stance(man.profile, guarded=False),
                knowledge.stance(man.profile, guarded=True),
            )
            self._rates[man.id] = (
                [max(0.0, knowledge.blow(bare, foe.profile)) for foe in self._open],
                [max(0.0, knowledge.blow(foe.profile, bare)) for foe in self._open],
                [max(0.0, knowledge.blow(foe.profile, guarded)) for foe in self._open],
            )
        self._bare = {man.id: knowledge.stance(man.profile, guarded=False) for man in men}

    def advantage(self, man: AnyFigure) -> float:
        """From 0 for a man who can only be hurt, through 1 for a match, to 2."""
        mine, theirs, _ = self._rates[man.id]
        given, taken = reduce(add, mine), reduce(add, theirs)  # `sum` differs between Pythons
        return 2 * given / (given + taken + 1e-9)

    def survey(self, spot: Spot) -> Spot:
        """Work out all about a spot that does not depend on where his friends stand."""
        man, battle, knowledge = spot.figure, self.battle, self.knowledge
        mine, theirs, parried = self._rates[man.id]
        future = LATER / (1 - LATER)
        spot.touching = [
            j for j, f in enumerate(self.foes) if touches(battle, man.at, man.radius, f)
        ]
        for j, foe in enumerate(self.foes):
            gap = 0.0 if j in spot.touching else effective_gap(battle, man, foe)
            coming = how_soon(self._closing[foe.id], gap) if gap else 1.0
            first = theirs[j] if spot.touching else parried[j]
            spot.gaps.append(gap)
            spot.coming.append(coming)
            spot.threat.append(coming * (first + future * theirs[j]))
            if not gap:
                now = 0.0
                if spot.acts:
                    now = max(0.0, knowledge.blow(self._bare[man.id], foe.profile))
                gain = now + future * mine[j]
            else:
                going = 0 if spot.touching else how_soon(self._closing[man.id], gap)
                gain = ONWARD * going * future * mine[j]
            if (
                gain * self.weight[foe.id]
                > spot.strike[0] * self._weights[len(self.men) + spot.strike[1]]
            ):
                spot.strike = gain, j
            spot.shot_at.append(0.0)
            if spot.touching:
                continue
            out, back = knowledge.missile(battle, man, foe), knowledge.missile(battle, foe, man)
            if max(out.gain, back.gain) > 0 and battle.ground.screen(man.at, foe.at) is None:
                shots_now = 1 if back.ready else 0
                spot.shot_at[j] = max(0.0, back.gain) * (shots_now + future * back.repeats)
                if out.gain > 0:
                    now = out.gain if out.ready and spot.acts else 0.0
                    spot.shots.append((now, out.gain * future * out.repeats, j))
        spot.shots.sort(key=lambda shot: -(shot[0] + shot[1]) * self.weight[self.foes[shot[2]].id])
        return spot

    def value(self, plan: Sequence[Spot]) -> float:
        """What the side stands to gain, less what it stands to lose. One spot for each man."""
        count = len(plan)
        engaged = {j for spot in plan for j in spot.touching}
        blows: list[tuple[int, int, float]] = []  # who, at whom, and how much
        chargers: dict[int, tuple[float, int]] = {}
        tempo = sqrt(LATER)
        for j in range(len(self.foes)):
            gain, i, shooting = self._foes_best_attack(plan, j, j in engaged)
            blows.append((count + j, i, tempo * gain))
            if not shooting and plan[i].coming[j] > chargers.get(i, (0.0, 0))[0]:
                chargers[i] = plan[i].coming[j], j
        total = 0.0
        for i, spot in enumerate(plan):
            total += spot.bonus
            if spot.touching:
                blows.append((i, count + spot.strike[1], spot.strike[0]))
                continue
            coming, charger = chargers.get(i, (0.0, 0))
            gain, j = spot.strike
            if spot.shots:
                now, later, target = self._best_shot(plan, spot, engaged)
                blows.append((i, count + target, now))
                gain, j = max((gain, j), (later, target))
            answer = self._rates[spot.figure.id][0][charger] * LATER / (1 - LATER)
            blows.append((i, count + charger, coming * answer))
            blows.append((i, count + j, gain * (1 - coming)))
        return total + self._balance(blows, count)

    def _foes_best_attack(
        self, plan: Sequence[Spot], j: int, engaged: bool
    ) -> tuple[float, int, bool]:
        """Enemy j's best attack: its gain, its victim, and whether it is a shot."""
        best, most, victim = 0.0, -1.0, 0
        shooting = False
        for i, spot in enumerate(plan):
            if engaged and spot.gaps[j]:
                continue
            weight, gain = self._weights[i], spot.threat[j]
            if gain * weight > most:
                best, most, victim, shooting = gain, gain * weight, i, False
            if not engaged and (gain := spot.shot_at[j]) * weight > most:
                if self._blocked(plan, spot.figure, self.foes[j]):
                    gain *= _BLOCKED_LINE
                if gain * weight > most:
                    best, most, victim, shooting = gain, gain * weight, i, True
        return best, victim, shooting

    def _best_shot(
        self, plan: Sequence[Spot], spot: Spot, engaged: set[int]
    ) -> tuple[float, float, int]:
        best = (0.0, 0.0, 0)
        for now, later, j in spot.shots:
            if j not in engaged:
                if not self._blocked(plan, spot.figure, self.foes[j]):
                    return now, max(later, best[1]), j
                best = max(best, (0.0, _BLOCKED_LINE * later, j))
        return best

    def _blocked(self, plan: Sequence[Spot], man: AnyFigure, foe: AnyFigure) -> bool:
        a, b = man.at, foe.at
        (ax, ay), length = a, distance(a, b)
        dx, dy = b[0] - ax, b[1] - ay
        for other in (*[spot.figure for spot in plan], *self.foes):
            x, y = other.at
            if (
                -other.radius * length < (x - ax) * dy - (y - ay) * dx < other.radius * length
                and 0 < (x - ax) * dx + (y - ay) * dy < length * length - 1
            ):
                return True
        return False

    def _balance(self, blows: list[tuple[int, int, float]], count: int) -> float:
        """Total the blows. Harm is capped by worth, and a man under attack does less of it."""
        worths = self._worths
        pressure = [0.0] * len(worths)
        for _, victim, amount in blows:
            pressure[victim] += amount
        harm = [0.0] * len(worths)
        for who, victim, amount in blows:
            failing = pressure[who] / (pressure[who] + worths[who])
            harm[victim] += amount * (1 - ATTRITION * failing)
        total = 0.0
        for n, amount in enumerate(harm):
            lost = self._weights[n] * amount * worths[n] / sqrt(amount * amount + worths[n] ** 2)
            total += -lost if n < count else lost * (BOLDNESS + 0.1 * self.impatience)
        return total


def _impatience(battle: AnyBattle, side: int) -> float:
    """Grows as time passes, and quickly when nothing happens. Nobody runs out the clock."""
    we_hold_out = has_goal(battle, side, "hold-out")
    they_hold_out = has_goal(battle, 1 - side, "hold-out")
    if we_hold_out and not they_hold_out:
        return 0.0
    lull = max(0, battle.round - 1 - battle.last_attack)
    spent = battle.round / battle.setup.round_limit
    impatience = lull * lull + 10 * spent * spent
    if they_hold_out and not we_hold_out:
        impatience += 3
    return impatience
