"""Rules of thumb for the choices that only the B/X modes put. In ERIK they have nothing to say."""

from collections.abc import Callable, Iterator
from typing import Any

from game.core.actions import Action
from game.core.battle import NOBODY, AnyBattle, AnyFigure
from game.core.board import INCH
from game.core.contact import foes_touching, gap
from game.core.questions import Choice, Question
from game.core.ruleset import AnyRules
from game.rules.bx.attacks import Strike
from game.rules.bx.casualties import fearless
from game.rules.bx.ice.mode import ADEPTS, audience, reputation
from game.rules.bx.marks import BxBattle, BxFigure, brawling_with
from game.rules.bx.moves import nearest_foe, stride
from game.rules.bx.ruleset import Bx
from game.rules.bx.warrior import LAUNCHERS, Warrior, charm, modifier

_WORTH_BOASTING = 25  # percent
_HARD_TO_HIT = 15
_WORTH_A_PUNCH = 5  # how much easier it must be than a blow with his weapon

Thought = Callable[[Bx, BxBattle, Question, BxFigure], Iterator[Choice]]


def advice(rules: AnyRules, battle: AnyBattle, question: Question) -> Choice | None:
    """A choice that is not the obvious advance or attack, if there is a better one."""
    if isinstance(rules, Bx) and (thought := _THOUGHTS.get(question.topic)):
        for number in question.figures:
            for choice in thought(rules, battle, question, battle.figures[number]):
                if not rules.refusal(battle, question, choice):
                    return choice
    return None


def gaits(
    rules: AnyRules, battle: AnyBattle, figure: AnyFigure, moves: list[Action[Any]]
) -> list[Action[Any]]:
    """Those of his moves that suit. He runs only while no attack of his could reach."""
    if not isinstance(rules, Bx) or not battle.fighters(1 - figure.side):
        return moves
    warrior: Warrior = figure.profile
    if warrior.calling in ADEPTS and any(_usable(rules, battle, figure, "mind-blow")):
        return []
    pace = rules.mode.pace(battle, warrior)
    reach = 2 * pace + INCH
    if not rules.actions["shoot"].refusal(battle, figure):
        bows = (w.name for w in warrior.weapons if w.name in LAUNCHERS)
        reach = max(reach, pace + INCH * max(rules.mode.ranges[name][-1] for name in bows))
    unwanted = "move" if gap(figure, nearest_foe(battle, figure)) > reach else "run"
    return [action for action in moves if action.verb != unwanted]


def _usable(rules: Bx, battle: BxBattle, figure: BxFigure, verb: str) -> Iterator[Choice]:
    action = rules.actions[verb]
    if not action.refusal(battle, figure):
        yield from (c for c in action.choices(battle, figure) if action.could_hit(battle, c))


def _hurt(warrior: Warrior) -> bool:
    return 2 * warrior.lost >= warrior.start


def _boast(rules: Bx, battle: BxBattle, question: Question, leader: BxFigure) -> Iterator[Choice]:
    fame = reputation(leader.profile, audience(battle, leader))
    bold = fame + 50 * charm(leader.profile.scores.charisma) >= _WORTH_BOASTING
    verb = "boast" if bold and question.topic == "boast" else "keep-quiet"
    yield Choice(verb, leader.id, question.target)


def _rage(rules: Bx, battle: BxBattle, question: Question, figure: BxFigure) -> Iterator[Choice]:
    if _hurt(figure.profile) or figure.profile.sidearm.name == "battle-axe":
        yield Choice("berserk", figure.id)


def _maim(rules: Bx, battle: BxBattle, question: Question, figure: BxFigure) -> Iterator[Choice]:
    """Top damage if that might finish him, and else the injury that he would feel most."""
    victim = battle.figures[question.target]
    foe = victim.profile
    top = (6 if figure.profile.weapons else 3) + modifier(figure.profile.scores.strength)
    wanted = {
        "top-damage": foe.hp <= top or not victim.fighting,
        "take-hand": foe.shield or foe.hands_lost or rules.mode.in_both_hands(foe),
        "disfigure": not fearless(victim),
        "take-eye": True,
    }
    for verb in (*(verb for verb, true in wanted.items() if true), "top-damage"):
        yield Choice(verb, figure.id, victim.id)


def _give_ground(
    rules: Bx, battle: BxBattle, question: Question, figure: BxFigure
) -> Iterator[Choice]:
    """One who fights best from afar backs out of a melee, striking as he goes."""
    warrior = figure.profile
    shy = warrior.calling == "magician" and warrior.talents
    if (shy or warrior.weapon.name in LAUNCHERS) and (foes := foes_touching(battle, figure)):
        away = 2 * figure.at[0] - foes[0].at[0], 2 * figure.at[1] - foes[0].at[1]
        allowance = rules.actions["withdraw"].allowance(battle, figure)
        for way in stride(battle, figure, away, allowance):
            if way.meets == NOBODY:
                yield Choice("withdraw", figure.id, path=way.path)


def _talent(rules: Bx, battle: BxBattle, question: Question, figure: BxFigure) -> Iterator[Choice]:
    for choice in _usable(rules, battle, figure, "mend"):
        if _hurt(battle.figures[choice.target].profile):
            yield choice
    if figure.profile.calling == "magician" or not foes_touching(battle, figure):
        yield from _usable(rules, battle, figure, "mind-blow")


def _melee(rules: Bx, battle: BxBattle, question: Question, figure: BxFigure) -> Iterator[Choice]:
    if "brawl" not in question.verbs:
        return
    warrior, names = figure.profile, [weapon.name for weapon in figure.profile.weapons]
    indoors = battle.ground.indoors(figure.at)
    if brawling_with(figure) != NOBODY:
        if warrior.blind or ("sax" not in names and _hurt(warrior)):
            yield from _usable(rules, battle, figure, "escape")
        return
    plain = next(_usable(rules, battle, figure, "strike"), None)
    if plain is None or not (foe := battle.figures[plain.target]).fighting:
        return

    def needs(verb: str) -> int:
        action = rules.actions[verb]
        assert isinstance(action, Strike)
        return rules.mode.needs(action.swing(battle, figure, foe), warrior, foe.profile).face

    hard, fresh = needs("strike") >= _HARD_TO_HIT, foe.profile.hp > 6
    wanted = {
        "break-haft": needs("strike") > _HARD_TO_HIT and fresh and len(foe.profile.weapons) == 1,
        "break-shield": hard and fresh and warrior.scores.strength >= 9,
        "brawl": "sax" not in names and needs("strike") - needs("brawl") >= _WORTH_A_PUNCH,
        "bash": (hard or not fresh) and len(foes_touching(battle, figure)) == 1,
        "two-hands": not (warrior.shield or indoors),
    }
    yield from (Choice(verb, figure.id, foe.id) for verb, true in wanted.items() if true)
    if indoors and warrior.weapon.name != "sax":
        yield Choice("draw", figure.id, item="sax")


_THOUGHTS: dict[str, Thought] = {
    "boast": _boast,
    "boast-or-ambush": _boast,
    "rage": _rage,
    "maim": _maim,
    "move": _give_ground,
    "talents": _talent,
    "melee": _melee,
    "slow": _melee,
}
