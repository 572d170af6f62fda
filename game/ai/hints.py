"""What `jarl` would do, and why, in a sentence."""

from game.ai.jarl import Jarl
from game.ai.objectives import task_of
from game.ai.outlook import Spot
from game.core import victory
from game.core.actions import Aim
from game.core.battle import NOBODY, AnyBattle, AnyFigure
from game.core.cards import percent
from game.core.contact import engaged, foes_touching, gap, nearest_first, shot_refusal
from game.core.geometry import comes_within
from game.core.questions import DONE, Choice, Question
from game.core.ruleset import AnyRules

_NOTHING = {
    "deploy": "Accept the line-up: it will do.",
    "move": "Move nobody else: no one has anywhere better to be.",
    "rage": "Keep the rest calm: they would lose more by the rage than they gained.",
}
_REASONS = {
    "leave": "roll to leave: it costs nothing, and this melee is the wrong place to be",
    "shout": "exchange rolls with {target}: on balance they are better off with each other's dice",
    "re-roll": "spend resolve and roll again: this move is worth it",
    "resolve": "spend resolve on this attack: it will seldom buy more",
    "reload": "reload: an empty bow frightens nobody",
    "change": "take up the {item}: it will do more good than what is in hand",
    "berserk": "go berserk: first blow, and another damage die",
    "swig": "take the ale: a hack would more likely go wrong than hurt",
    "step-back": "step back: there is nothing to gain by staying in contact",
    "sweep": 'strike everyone within 2": a blow now beats a catch some day',
    "boast": "boast: the name may shake them",
    "keep-quiet": "keep quiet: a boast is likelier to cost than to pay",
    "top-damage": "take top damage: it does more than a maiming would",
    "take-hand": "take a hand: {target} will miss it",
    "take-eye": "take an eye: {target} will fight the worse for it",
    "disfigure": "disfigure {target}, who may well run",
    "spare": "spare {target}, who is out either way",
    "escape": "break free: the brawl favours {target}",
}
_AFTERTHOUGHTS = {
    "bash": ", worth the lowered shield",
    "two-hands": ", worth the wait",
    "brawl": ", and armour is no help against it",
    "throw": ", worth the weapon",
}


def hint(rules: AnyRules, battle: AnyBattle, question: Question) -> tuple[Choice, str]:
    choice, spot = Jarl("hint").decide(rules, battle, question)
    if choice.verb == DONE:
        return choice, _NOTHING.get(question.topic, "Do no more: nothing left is worth its risk.")
    man = battle.figures[choice.figure]
    advice = (
        _move_advice(rules, battle, man, spot)
        if spot
        else _action_advice(rules, battle, man, choice)
    )
    return choice, f"{man.name} should {advice}."


def _action_advice(rules: AnyRules, battle: AnyBattle, man: AnyFigure, choice: Choice) -> str:
    action = rules.actions[choice.verb]
    target = battle.figures[choice.target].name if choice.target != NOBODY else ""
    if reason := _REASONS.get(choice.verb):
        return reason.format(target=target, item=choice.item.replace("-", " "))
    if choice.verb in ("parry", "defend"):
        what = "parry" if choice.verb == "parry" else "get behind the shield"
        if engaged(battle, man):
            return f"{what}: it saves more than a blow would gain"
        return f"{what}: there is no attack worth making, and somebody may charge"
    if not (odds := action.odds(battle, choice)):
        return f"choose {action.label.lower()}"
    figures = ", ".join(f"{label.lower()} {figure}" for label, figure in odds.headline[:3])
    deed = f"{action.label.lower()} {target}"
    if choice.verb in ("throw", "hack", "two-hands") or choice.verb.startswith("break"):
        deed = f"{action.label.lower()} against {target}"
    if choice.verb == "two-hands":
        deed = f"use {deed}"
    why = "the best odds on offer" if action.aim is Aim.ENEMY else "worth the risk"
    if action.aim is Aim.FRIEND:
        why = "it does more good than an attack"
    return f"{deed}: {why} ({figures}){_AFTERTHOUGHTS.get(choice.verb, '')}"


def _move_advice(rules: AnyRules, battle: AnyBattle, man: AnyFigure, spot: Spot) -> str:
    moved = spot.figure
    after = battle.with_figure(moved)
    foe = nearest_first(moved, battle.fighters(1 - man.side))[0]
    if (task := task_of(battle, man)).destination and not spot.touching:
        if edge := victory.way_out(battle, man):
            return f"make for the {edge} edge: that is how this battle is won"
        return (
            "go for the loot, being nearest" if task.urgent else "make for the ground that counts"
        )
    if touching := foes_touching(after, moved):
        return _contact_advice(rules, battle, man, touching[0])
    if engaged(battle, man):
        return f"back out of the melee: staying by {foes_touching(battle, man)[0].name} costs more"
    if spot.purpose == "cross":
        return "cross here: the far side is the better place to be"
    if spot.shots and (target := _nearest_target(after, moved)):
        return f"move here, for a clear shot at {target.name}"
    if friend := _archer_screened(rules, after, moved):
        return f"move here, to stand between {friend.name} and the enemy"
    if gap(moved, foe) < gap(man, foe):
        return f"advance on {foe.name}: nobody wins this from the back"
    return f"give {foe.name} more room: there is more to lose than to gain any nearer"


def _contact_advice(rules: AnyRules, battle: AnyBattle, man: AnyFigure, foe: AnyFigure) -> str:
    odds = rules.actions["strike"].odds(battle, Choice("strike", man.id, foe.id))
    chance = f"{percent(odds.chances['hit'])} to land a blow" if odds else "a fair blow"
    if friends := [f for f in foes_touching(battle, foe) if f.id != man.id]:
        return f"gang up on {foe.name}, who is busy with {friends[0].name}: {chance}"
    if not rules.actions["shoot"].refusal(battle, foe):
        return f"close with {foe.name}, who cannot shoot while engaged: {chance}"
    return f"close with {foe.name}, the best match in reach: {chance}"


def _nearest_target(battle: AnyBattle, shooter: AnyFigure) -> AnyFigure | None:
    foes = nearest_first(shooter, battle.fighters(1 - shooter.side))
    return next((foe for foe in foes if not shot_refusal(battle, shooter, foe)), None)


def _archer_screened(rules: AnyRules, battle: AnyBattle, man: AnyFigure) -> AnyFigure | None:
    """An archer of his own whom he hides from the nearest enemy."""
    foe = nearest_first(man, battle.fighters(1 - man.side))[0]
    for friend in battle.fighters(man.side):
        shoots = friend.id != man.id and not rules.actions["shoot"].refusal(battle, friend)
        if shoots and comes_within(man.at, friend.at, foe.at, man.radius):
            return friend
    return None
