"""A position as the numbers that the judge learns from: some for each side, and some for both."""

from math import sqrt
from typing import NamedTuple

from game.ai import races
from game.ai.forecast import NEXT, NOW, Forecast, Man, Roster
from game.core.battle import AnyBattle
from game.core.board import INCH
from game.rules.bx.warrior import MORALE

_MODES = ("erik", "vikings", "ice")
_HARM = tuple(
    f"{way}_{turn}" for turn in ("now", "next", "later") for way in ("blows", "charges", "shots")
)


class Band(NamedTuple):
    """A side's men. Worth is measured against all that is on the table."""

    worth: float
    worth_after: float  # the forecast
    share_after: float
    men: float
    hitting: float
    shooters: float
    pace: float
    unbroken: float  # the share of those who came who still stand
    nerve: float
    leader: float
    strength: float  # as the round limit counts it, and mattering more as that comes
    engaged: float
    ahead: float  # his worth, for each man by how near he is to the enemy
    huddled: float  # the same, by how near his nearest friend is
    to_move: float
    to_attack: float
    to_follow: float


class Setting(NamedTuple):
    always: float
    size: float
    late: float
    apart: float


NAMES = (*Band._fields, *_HARM, *races.NAMES, *Setting._fields, *_MODES)

Features = tuple[list[float], list[float], list[float]]


def features(roster: Roster, battle: AnyBattle) -> Features:
    """The first side's, the second's, and the setting's. NAMES has a side's and the setting's."""
    forecast = Forecast(roster, battle)
    everyone = forecast.sides[0] + forecast.sides[1]
    worth, worth_after = races.worth_of(everyone)
    # The same lead in worth is safer in a larger battle, by about the root of its size.
    unit = worth / sqrt(len(everyone) or 1)
    late = 2 / (2 + races.rounds_left(battle))
    first, second = (
        [
            *_band(roster, forecast, side, unit, worth_after, late),
            *[harm / unit for turn in forecast.harm[side] for harm in turn],
            *races.races(forecast, side),
        ]
        for side in (0, 1)
    )
    gap = min([min(man.gaps) for man in forecast.sides[0] if man.gaps], default=0.0)
    setting = Setting(1.0, 4 / (4 + len(everyone)), late, gap / (gap + 6 * INCH))
    return first, second, [*setting, *[float(roster.rules.name == mode) for mode in _MODES]]


def _band(
    roster: Roster, forecast: Forecast, side: int, unit: float, all_after: float, late: float
) -> Band:
    battle, men = forecast.battle, forecast.sides[side]
    worth, after = races.worth_of(men)
    hitting = shooters = pace = nerve = leader = engaged = ahead = huddled = 0.0
    to_move = to_attack = to_follow = 0.0
    for man in men:
        traits = man.traits
        hitting += traits.hitting
        shooters += traits.worth * traits.shoots
        pace += traits.pace
        nerve += getattr(man.figure.profile, "current_morale", MORALE) - MORALE
        leader += man.figure.leader
        engaged += traits.worth * man.engaged
        ahead += traits.worth * _nearness(min(man.gaps, default=0.0))
        huddled += traits.worth * _nearness(_to_nearest_friend(man, men))
        to_move += man.move > 0
        to_attack += NOW in man.turns
        to_follow += NEXT in man.turns
    left = whole = 0
    for figure in battle.side(side):
        now, start = roster.rules.strength(figure.profile)
        whole += start
        left += now if figure.fate in ("fighting", "escaped") else 0
    count, root = len(men) or 1, sqrt(len(men) + len(forecast.sides[1 - side]) or 1)
    return Band(
        worth=worth / unit,
        worth_after=after / unit,
        share_after=after / all_after,
        men=len(men) / root,
        hitting=hitting / (hitting + count) * len(men) / root,
        shooters=shooters / unit,
        pace=pace / (pace + 4 * INCH * count),
        unbroken=len(men) / len(battle.side(side)),
        nerve=nerve / count / 4,
        leader=leader,
        strength=late * left / whole,
        engaged=engaged / unit,
        ahead=ahead / unit,
        huddled=huddled / unit,
        to_move=to_move / count,
        to_attack=to_attack / count,
        to_follow=to_follow / count,
    )


def _nearness(gap: float) -> float:
    return 3 * INCH / (3 * INCH + gap)


def _to_nearest_friend(man: Man, men: list[Man]) -> float:
    (x, y), least = man.figure.at, 100 * INCH * INCH
    for friend in men:
        if friend is not man:
            dx, dy = friend.figure.at[0] - x, friend.figure.at[1] - y
            least = min(least, dx * dx + dy * dy)
    return sqrt(least)
