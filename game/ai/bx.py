"""The computer's rules of thumb for the choices that only the B/X modes ask for."""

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
from game.rules.bx.marks import BxBattle, BxFigure, in_brawl
from game.rules.bx.moves import nearest_foe, straight_moves
from game.rules.bx.ruleset import Bx
from game.rules.bx.vikings.kit import DISFIGURE, TAKE_EYE, TAKE_HAND
from game.rules.bx.vikings.maiming import TOP_DAMAGE
from game.rules.bx.warrior import Warrior, modifier, reaction_modifier

_WORTH_BOASTING = 25  # percent
_HARD_TO_HIT = 15  # the face needed on the d20
_WORTH_A_PUNCH = 5  # how much easier it must be than a blow with his weapon

Adviser = Callable[[Bx, BxBattle, Question, BxFigure], Iterator[Choice]]


def advice(rules: AnyRules, battle: AnyBattle, question: Question) -> Choice | None:
    """A choice that is not the obvious advance or attack, if there is a better one."""
    if (adviser := _ADVISERS.get(question.topic)) and isinstance(rules, Bx):
        for number in question.figures:
            for choice in adviser(rules, battle, question, battle.figures[number]):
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
    pace = rules.mode.pace(battle, figure)
    reach = 2 * pace + INCH
    if not rules.actions["shoot"].refusal(battle, figure):
        kit = rules.mode.kit
        reach = max(reach, pace + max(map(kit.reach, kit.launchers(warrior))))
    unwanted = "move" if gap(figure, nearest_foe(battle, figure)) > reach else "run"
    return [action for action in moves if action.verb != unwanted]


def _usable(rules: Bx, battle: BxBattle, figure: BxFigure, verb: str) -> Iterator[Choice]:
    action = rules.actions[verb]
    if not action.refusal(battle, figure):
        yield from (c for c in action.choices(battle, figure) if action.could_hit(battle, c))


def _badly_hurt(warrior: Warrior) -> bool:
    return 2 * warrior.lost >= warrior.start


def _boast(rules: Bx, battle: BxBattle, question: Question, leader: BxFigure) -> Iterator[Choice]:
    fame = reputation(leader.profile, audience(battle, leader))
    bold = fame + 50 * reaction_modifier(leader.profile.scores.charisma) >= _WORTH_BOASTING
    verb = "boast" if bold and question.topic == "boast" else "keep-quiet"
    yield Choice(verb, leader.id, question.target)


def _rage(rules: Bx, battle: BxBattle, question: Question, figure: BxFigure) -> Iterator[Choice]:
    """Rage suits the badly hurt, and those whose weapon would otherwise be slow."""
    kit = rules.mode.kit
    if _badly_hurt(figure.profile) or kit.of(kit.melee_weapon(figure.profile)).two_handed:
        yield Choice("berserk", figure.id)


def _maim(rules: Bx, battle: BxBattle, question: Question, figure: BxFigure) -> Iterator[Choice]:
    """Top damage if that might finish him, and else the injury that he would feel most."""
    victim = battle.figures[question.target]
    foe = victim.profile
    weapon = rules.mode.weapon_in_hand(figure)
    top = rules.mode.weapon_die(weapon) + modifier(figure.profile.scores.strength)
    wanted = {
        TOP_DAMAGE: foe.hp <= top or not victim.fighting,
        TAKE_HAND: foe.shield or foe.hands_lost or rules.mode.in_both_hands(foe),
        DISFIGURE: not fearless(victim),
        TAKE_EYE: True,
    }
    for verb in (*(verb for verb, suits in wanted.items() if suits), TOP_DAMAGE):
        yield Choice(verb, figure.id, victim.id)


def _give_ground(
    rules: Bx, battle: BxBattle, question: Question, figure: BxFigure
) -> Iterator[Choice]:
    """One who fights best from afar backs out of a melee, striking as he goes."""
    warrior = figure.profile
    casts = warrior.calling == "magician" and warrior.talents
    shooter = rules.mode.kit.of(warrior.weapon).launcher
    if (casts or shooter) and (foes := foes_touching(battle, figure)):
        away = 2 * figure.at[0] - foes[0].at[0], 2 * figure.at[1] - foes[0].at[1]
        allowance = rules.actions["withdraw"].allowance(battle, figure)
        for way in straight_moves(battle, figure, away, allowance):
            if way.meets == NOBODY:
                yield Choice("withdraw", figure.id, path=way.path)


def _talent(rules: Bx, battle: BxBattle, question: Question, figure: BxFigure) -> Iterator[Choice]:
    for choice in _usable(rules, battle, figure, "mend"):
        if _badly_hurt(battle.figures[choice.target].profile):
            yield choice
    if figure.profile.calling == "magician" or not foes_touching(battle, figure):
        yield from _usable(rules, battle, figure, "mind-blow")


def _melee(rules: Bx, battle: BxBattle, question: Question, figure: BxFigure) -> Iterator[Choice]:
    if "brawl" not in question.verbs:
        return
    warrior, kit = figure.profile, rules.mode.kit
    short_weapon = kit.brawl_weapon(warrior)
    has_short_weapon = short_weapon in warrior.weapons
    indoors = battle.ground.indoors(figure.at)
    if in_brawl(figure):
        if warrior.blind or (not has_short_weapon and _badly_hurt(warrior)):
            yield from _usable(rules, battle, figure, "escape")
        return
    plain = next(_usable(rules, battle, figure, "strike"), None)
    if plain is None or not (foe := battle.figures[plain.target]).fighting:
        return

    def needs(verb: str) -> int:
        action = rules.actions[verb]
        assert isinstance(action, Strike)
        return rules.mode.to_hit(action.swing(battle, figure, foe), warrior, foe.profile).face

    hard = needs("strike") >= _HARD_TO_HIT
    fresh = foe.profile.hp > 6  # one d6 cannot kill him
    wanted = {
        "break-haft": needs("strike") > _HARD_TO_HIT and fresh and len(foe.profile.weapons) == 1,
        "break-shield": hard and fresh and warrior.scores.strength >= 9,
        "brawl": not has_short_weapon and needs("strike") - needs("brawl") >= _WORTH_A_PUNCH,
        "bash": (hard or not fresh) and len(foes_touching(battle, figure)) == 1,
        "two-hands": not (warrior.shield or indoors),
    }
    yield from (Choice(verb, figure.id, foe.id) for verb, suits in wanted.items() if suits)
    if indoors and has_short_weapon and warrior.weapon != short_weapon:
        yield Choice("draw", figure.id, item=short_weapon.word)


_ADVISERS: dict[str, Adviser] = {
    "boast": _boast,
    "boast-or-ambush": _boast,
    "rage": _rage,
    "maim": _maim,
    "move": _give_ground,
    "talents": _talent,
    "melee": _melee,
    "slow": _melee,
}
