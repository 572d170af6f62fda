"""The odds of a B/X attack, read off the enumerated attack itself."""

from functools import lru_cache

from game.core.cards import Odds, percent
from game.core.chances import Chances, chances, expected
from game.core.english import capital
from game.core.modifiers import Modifier, signed, total
from game.rules.bx.blow import Outcome, Swing, number
from game.rules.bx.mode import Mode
from game.rules.bx.warrior import Warrior

_LABELS = {
    "hit": "Hit",
    "mean_damage": "Damage",
    "kill": "Kill",
    "knockout": "Knock out",
    "breaks": "Breaks",
}
HARMFUL = ("hit", "mean_damage", "kill")


def odds_of(
    results: Chances[Outcome],
    keys: tuple[str, ...],
    summary: str,
    workings: tuple[tuple[str, str], ...] = (),
) -> Odds:
    """The odds of these results. `keys` names the figures to give."""
    every = {
        "hit": expected(results, lambda r: r.hit),
        "mean_damage": expected(results, lambda r: r.damage),
        "kill": expected(results, lambda r: r.target.hp <= 0),
        "knockout": expected(results, lambda r: r.knockout),
        "breaks": expected(results, lambda r: r.breaks),
    }
    headline = tuple(
        (_LABELS[key], f"{every[key]:.1f}" if key == "mean_damage" else percent(every[key]))
        for key in keys
        if every[key] or key in HARMFUL
    )
    outcomes = tuple((result.attacker, result.target, chance) for result, chance in results)
    return Odds(summary, {key: every[key] for key in keys}, headline, outcomes, (), workings)


@lru_cache(maxsize=512)
def attack_odds(mode: Mode, swing: Swing, attacker: Warrior, target: Warrior) -> Odds:
    to_hit, damage = mode.to_hit(swing, attacker, target), mode.damage(swing, attacker)
    weapon = str(swing.weapon).capitalize()
    keys: tuple[str, ...]
    if swing.manner == "escape":
        keys, what = ("hit",), "To break free"
    elif swing.manner.startswith("break"):
        keys, what = (
            ("hit", "breaks"),
            f"{weapon} at the {swing.manner.removeprefix('break-')}, {damage}",
        )
    else:
        keys, what = (*HARMFUL, *mode.odds_keys(swing)), f"{weapon}, {damage}"
    chance = "The enemy is helpless." if swing.helpless else f"Hits on {to_hit.face} or more."
    if mode.slow(swing, attacker):
        chance += " Strikes last."
    workings = [("THAC0", str(to_hit.thac0.amount)), ("AC", _armour(to_hit.armour))]
    workings += [
        (_heading(each), f"{signed(each.amount)} ({each.rule})") for each in to_hit.bonuses
    ]
    results = chances(mode.attack, swing, attacker, target)
    return odds_of(results, keys, f"{what}. {chance}", tuple(workings))


def _heading(each: Modifier) -> str:
    return capital(each.reason)


def _armour(parts: tuple[Modifier, ...]) -> str:
    return f"{number(total(parts))} ({', '.join(part.reason for part in parts)})"
