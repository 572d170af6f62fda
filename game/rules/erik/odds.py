"""The odds of an ERIK attack, read off the enumerated exchange."""

from functools import lru_cache

from game.core.cards import Location, Odds, percent
from game.core.chances import Chances, chances, expected
from game.core.table import ACTOR, Table
from game.rules.erik.blow import Swing, armour_on, height_over, in_melee, locate
from game.rules.erik.exchange import Exchange, Shot, draw_sidearm, hack, loosed, melee, missile
from game.rules.erik.fighter import LOCATIONS, Fighter

_DAMAGE = {"light": "half a d6", "ordinary": "d6", "fearsome": "d6+2"}


def _armed(table: Table, attacker: Fighter) -> Swing:
    return in_melee(draw_sidearm(table, ACTOR, attacker))


@lru_cache(maxsize=128)
def attack_odds(attacker: Fighter, target: Fighter, shot: Shot | None, whole: bool = True) -> Odds:
    """Of a blow, or with a shot of a missile. Unless `whole`, a free hack is not played out."""
    if shot is None:
        results = chances(melee, attacker, target, whole)
        swing = chances(_armed, attacker)[0][0]
    else:
        results = chances(missile, attacker, target, shot)
        swing = loosed(attacker, shot)
    figures = _figures(results)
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


def _figures(results: Chances[Exchange]) -> dict[str, float]:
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
    return f"{weapon}, {_DAMAGE[swing.weight]}. Hits under {attacker.skill(swing.far)} on two dice."


def body_diagram(attacker: Fighter, target: Fighter) -> tuple[Location, ...]:
    spread = dict(chances(locate, height_over(attacker, target)))
    return tuple(
        Location(name, spread.get(name, 0.0), *armour_on(target.cover, name)) for name in LOCATIONS
    )


def _workings(attacker: Fighter, target: Fighter, swing: Swing) -> tuple[tuple[str, str], ...]:
    lines = [("Needs", attacker.workings(swing.far))]
    if swing.manner != "hack":
        lines.append(("Guard", target.guard(swing.manner == "missile").replace("-", " ")))
    if swing.manner == "strike" and target.parrying:
        lines.append(("Parry", f"under {target.skill()}"))
    return tuple(line for line in lines if line[1])
