"""The odds of an ERIK attack, read off the enumerated exchange."""

from functools import lru_cache

from msgspec.structs import replace

from game.core.cards import Location, Odds, percent
from game.core.chances import Chances, chances, expected
from game.core.modifiers import signed, total
from game.core.table import ACTOR, Table
from game.rules.erik.blow import (
    Swing,
    damage_modifiers,
    guard_against,
    in_melee,
    location_modifiers,
    roll_location,
)
from game.rules.erik.exchange import Exchange, Shot, as_missile, draw_sidearm, hack, melee, missile
from game.rules.erik.fighter import LOCATIONS, Fighter, armour_on
from game.rules.erik.kit import Weight


def _melee_swing(table: Table, attacker: Fighter) -> Swing:
    return in_melee(draw_sidearm(table, ACTOR, attacker))


@lru_cache(maxsize=128)
def attack_odds(attacker: Fighter, target: Fighter, shot: Shot | None, whole: bool = True) -> Odds:
    """Of a blow, or with a shot of a missile. Unless `whole`, a free hack is not played out."""
    if shot is None:
        results = chances(melee, attacker, target, whole)
        swing = chances(_melee_swing, attacker)[0][0]
    else:
        results = chances(missile, attacker, target, shot)
        swing = as_missile(attacker, shot)
    swing = swing._replace(resolute=attacker.resolute)
    figures = _chances_of(results)
    third = ("Hit", "hit") if shot else ("Free hack", "free_hack")
    shown = (("Wound", "wound"), ("Kill", "kill"), third, ("Spectacle", "spectacular"))
    return Odds(
        _summary(attacker, swing),
        figures,
        tuple((label, percent(figures[key])) for label, key in shown),
        tuple((result.attacker, result.target, chance) for result, chance in results),
        body_diagram(attacker, target),
        _workings(attacker, target, swing),
    )


def odds_either_way(attacker: Fighter, target: Fighter, shot: Shot | None, whole: bool) -> Odds:
    """E25: the odds as he stands, and in words what resolve changes."""
    other = replace(attacker, resolute=not attacker.resolute)
    figures = attack_odds(other, target, shot, whole).chances
    otherwise = (
        f"{'With' if other.resolute else 'Without'} resolve: "
        f"wound {percent(figures['wound'])}, kill {percent(figures['kill'])}."
    )
    return replace(attack_odds(attacker, target, shot, whole), otherwise=otherwise)


def hack_odds(hacker: Fighter, target: Fighter) -> Odds:
    results = chances(hack, hacker, target)
    figures = {
        "wound": expected(results, lambda pair: pair[1].lost > target.lost),
        "kill": expected(results, lambda pair: pair[1].dead),
        "attacker_dies": expected(results, lambda pair: pair[0].dead),
    }
    labels = ("Wound", "Kill", "Own death")
    swing = in_melee(hacker, "hack")
    return Odds(
        _summary(hacker, swing),
        figures,
        tuple(zip(labels, map(percent, figures.values()), strict=True)),
        tuple((*pair, chance) for pair, chance in results),
        body_diagram(hacker, target),
        _workings(hacker, target, swing),
    )


def _chances_of(results: Chances[Exchange]) -> dict[str, float]:
    return {
        "hit": expected(results, lambda r: r.hit),
        "wound": expected(results, lambda r: r.wound),
        "kill": expected(results, lambda r: r.kill),
        "spectacular": expected(results, lambda r: r.spectacular),
        "free_hack": expected(results, lambda r: r.free_hack),
        "target_dies": expected(results, lambda r: r.target.dead),
        "attacker_dies": expected(results, lambda r: r.attacker.dead),
    }


def _summary(attacker: Fighter, swing: Swing) -> str:
    weapon = swing.weapon.replace("-", " ").capitalize()
    need = attacker.need(swing.far)
    dice = "the lowest two of three dice" if swing.resolute else "two dice"
    return f"{weapon}, {_damage_dice(swing.weight)}. Hits under {need.under} on {dice}."


def _damage_dice(weight: Weight) -> str:
    die = "half a d6" if weight == "light" else "d6"
    bonus = total(damage_modifiers(weight))
    return die + signed(bonus) if bonus else die


def body_diagram(attacker: Fighter, target: Fighter) -> tuple[Location, ...]:
    spread = dict(chances(roll_location, location_modifiers(attacker, target)))
    return tuple(
        Location(name, spread.get(name, 0.0), *armour_on(target.cover, name)) for name in LOCATIONS
    )


def _workings(attacker: Fighter, target: Fighter, swing: Swing) -> tuple[tuple[str, str], ...]:
    lines = []
    if workings := attacker.need(swing.far).workings:
        lines.append(("Needs", workings))
    if guard := guard_against(swing, target):
        lines.append(("Guard", guard.replace("-", " ")))
    if swing.can_be_parried and target.parrying:
        lines.append(("Parry", f"under {target.need().under}"))
    return tuple(lines)
