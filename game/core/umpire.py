"""Carrying out the umpire's rulings (T13). None throws a die."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from game.core import victory
from game.core.battle import NOBODY, AnyBattle, AnyFigure, Result, Step
from game.core.board import Point, inches
from game.core.contact import foes_touching, in_contact
from game.core.errors import IllegalChoice
from game.core.geometry import COMPASS, distance, heading, offset
from game.core.kills import not_earned
from game.core.live_table import LiveTable, NoSource, Waiting
from game.core.questions import Answer, Choice
from game.core.ruling import ALLOWED, ATTACKS, MOST_DAMAGE, PLACES, RULE, Ruling
from game.core.table import ACTOR, TARGET

if TYPE_CHECKING:
    from game.core.ruleset import AnyRules

Live = LiveTable[Any]
_CLEARANCE = 2  # hundredths left between bases that touch, so that rounding never overlaps them


def refusal(rules: "AnyRules", battle: AnyBattle, ruling: Ruling) -> str:
    """Why even the umpire cannot say that, or nothing if he can."""
    verb, numbers = ruling.verb, range(len(battle.figures))
    if battle.result:
        return "The battle is over."
    if ruling.side not in (NOBODY, 0, 1):
        return "There are only two sides."
    if verb in ("turn", "round", "win", "fight-on"):
        return ""
    aimed = verb in (*ATTACKS, "close")
    if ruling.figure not in numbers or (aimed and ruling.target not in numbers):
        return "There is no such figure."
    least = 1 if verb == "hurt" else 0
    if not least <= ruling.amount <= MOST_DAMAGE:
        return f"The number must be from {least} to {MOST_DAMAGE}."
    figure = battle.figures[ruling.figure]
    if verb == "stand":
        return (
            f"{figure.name} is standing already." if figure.fighting and not ruling.amount else ""
        )
    for each in (figure, *([battle.figures[ruling.target]] if aimed else [])):
        if not each.on_table and not (verb == "move" and each.fallen):
            return f"{each.name} is out of the fight. Say first that {each.name} stood up."
    if verb == "injure":
        if ruling.place not in rules.umpiring.injuries:
            return f"The {rules.title} rules have no such lasting injury."
        return rules.umpiring.injury_refusal(figure, ruling.place)
    if verb == "move" and ruling.to is None:
        return f"Where did {figure.name} go?"
    return _aim_refusal(rules, figure, battle.figures[ruling.target], ruling) if aimed else ""


def _aim_refusal(rules: "AnyRules", figure: AnyFigure, target: AnyFigure, ruling: Ruling) -> str:
    if figure.id == target.id:
        return f"That takes two, and only {figure.name} is named."
    if ruling.place not in ("", *PLACES):
        return f"A blow lands on one of these: {', '.join(PLACES)}."
    if ruling.missile and not rules.umpiring.missile(figure):
        return f"{figure.name} has nothing to shoot or throw."
    if ruling.verb == "allow" and figure.side == target.side:
        return "The rules have no dice for an attack on a friend. Say what came of it."
    return ""


def carry_out(
    rules: "AnyRules", battle: AnyBattle, cut_short: tuple[Answer, ...], ruling: Ruling
) -> Live:
    """The table after a ruling. `cut_short` are the answers of a step that it takes over from."""
    live = LiveTable(rules, battle, list(cut_short), NoSource())
    if cut_short:
        with suppress(Waiting):
            live.play()
        # An action has set out what follows it before it begins. A batch of dice has not.
        if not any(isinstance(answer, Choice) for answer in cut_short):
            live.update(agenda=battle.agenda)
    if why := refusal(rules, live.battle, ruling):
        raise IllegalChoice(why)
    before = live.battle
    live.hand_to_umpire()
    live.cast(ruling.figure, ruling.target)
    _RULINGS[ruling.verb](live, ruling)
    if ruling.verb not in ("move", "close", "allow", "fight-on") or cut_short:
        _settle(live, before)
    return live


def roll_for_it(live: Live, figure: int, target: int, missile: int) -> None:
    """The step in which an attack that the umpire has allowed is made with dice."""
    before = live.battle
    live.hand_to_umpire()
    live.cast(figure, target)
    if not refusal(live.rules, before, Ruling("allow", figure, target, missile=bool(missile))):
        live.rules.umpiring.roll_attack(live, bool(missile))
        _settle(live, before)


def _settle(live: Live, before: AnyBattle) -> None:
    if not live.battle.result:
        live.rules.umpiring.remove_casualties(live)
    for old, new in zip(before.figures, live.battle.figures, strict=True):
        if old.fallen != new.fallen:
            live.battle = live.battle.marked(not_earned(new), int(new.fallen))


def room_for(battle: AnyBattle, figure: AnyFigure, wanted: Point) -> Point:
    """The nearest place on the board at which his base is on no other. Terrain does not count."""
    board, radius = battle.setup.board, figure.radius
    x, y = wanted
    spot = min(max(x, radius), board.width - radius), min(max(y, radius), board.height - radius)
    if figure.fallen or _is_free(battle, figure, spot):
        return spot
    others = (other for other in battle.figures if other.on_table and other.id != figure.id)
    spots = [each for other in others for each in _spots_touching(battle, figure, other, spot)]
    return min(spots, key=lambda each: distance(each, spot), default=figure.at)


def beside(battle: AnyBattle, figure: AnyFigure, other: AnyFigure, way: Point) -> Point:
    """Where he would touch the other, coming from that way: on open ground, if there is any."""
    return min(
        _spots_touching(battle, figure, other, way),
        key=lambda spot: (not battle.ground.fits(spot, figure.radius), distance(spot, way)),
        default=figure.at,
    )


def _spots_touching(
    battle: AnyBattle, figure: AnyFigure, other: AnyFigure, way: Point
) -> list[Point]:
    """The free places that touch the other's base."""
    apart = figure.radius + other.radius + _CLEARANCE
    ways = (heading(other.at, way), *COMPASS) if way != other.at else COMPASS
    spots = (offset(other.at, each, apart) for each in ways)
    return [spot for spot in spots if _is_free(battle, figure, spot)]


def _is_free(battle: AnyBattle, figure: AnyFigure, spot: Point) -> bool:
    board, radius, (x, y) = battle.setup.board, figure.radius, spot
    return (
        radius <= x <= board.width - radius
        and radius <= y <= board.height - radius
        and all(
            distance(spot, other.at) >= radius + other.radius
            for other in battle.figures
            if other.on_table and other.id != figure.id
        )
    )


def _go(live: Live, spot: Point) -> None:
    """It leaves him whatever move the dice have given him."""
    figure, battle = live.actor, live.battle
    if spot == figure.at:
        return
    live.rules.umpiring.let_go(live)
    # A move of his that waited for parting blows began from somewhere else.
    agenda = (s for s in live.battle.agenda if not (s.name == "go" and s.args[0] == figure.id))
    live.update(agenda=tuple(agenda))
    left = {foe.id for foe in foes_touching(battle, figure)}
    met = [f.id for f in foes_touching(battle, replace(figure, at=spot)) if f.id not in left]
    kind = "moves" if battle.round else "placed"
    if met and battle.round and figure.fighting:
        kind = "closes"
    live.cast(figure.id, met[0] if kind == "closes" else NOBODY)
    live.carry((spot,), kind, RULE, cost=inches(distance(figure.at, spot)))
    live.put(replace(live.actor, move=figure.move))
    if figure.fighting and battle.round:
        live.cast(figure.id)
        live.rules.umpiring.arrive(live)


def _move(live: Live, ruling: Ruling) -> None:
    assert ruling.to
    _go(live, room_for(live.battle, live.actor, ruling.to))


def _close(live: Live, ruling: Ruling) -> None:
    if not in_contact(live.battle, live.actor, live.target):
        _go(live, beside(live.battle, live.actor, live.target, ruling.to or live.actor.at))


def _begin_attack(live: Live, ruling: Ruling) -> bool:
    """He who strikes comes up first. Returns False if that took him off the table."""
    if not ruling.missile:
        _close(live, ruling)
    live.cast(ruling.figure, ruling.target)
    live.update(last_attack=live.battle.round)
    live.rules.umpiring.spend_attack(live)
    return live.actor.on_table and not live.battle.result


def _attack(live: Live, ruling: Ruling) -> None:
    if not _begin_attack(live, ruling):
        return
    umpiring, hits = live.rules.umpiring, ruling.verb != "miss"
    weapon = umpiring.arm(live, ruling.missile)
    if ruling.missile:
        umpiring.pay_for_shot(live)
    kind = f"{'missile' if ruling.missile else 'strike'}-{'hits' if hits else 'misses'}"
    live.tell(kind, RULE, weapon=weapon, passed=hits)
    damage = _strength(live, live.target) if ruling.verb == "fell" else ruling.amount
    if hits and not umpiring.wound(live, weapon, ruling.place, damage):
        if live.rules.model(live.battle, live.target).shield == "held":
            live.tell("shield-blocks", RULE, TARGET, guard="shield")
        else:
            live.tell("parry-stops", RULE, TARGET)


def _allow(live: Live, ruling: Ruling) -> None:
    if _begin_attack(live, ruling):
        live.tell("umpire-allows", RULE)
        live.push(Step(ALLOWED, (ruling.figure, ruling.target, int(ruling.missile))))


def _strength(live: Live, figure: AnyFigure) -> int:
    return live.rules.strength(figure.profile)[0]


def _weaken(live: Live, damage: int) -> int:
    left = max(0, _strength(live, live.actor) - damage)
    live.change(ACTOR, live.rules.with_strength(live.actor.profile, left))
    return left


def _hurt(live: Live, ruling: Ruling) -> None:
    left = _weaken(live, ruling.amount)
    live.put(replace(live.actor, hurt_by=NOBODY, hurt_how=""))
    live.tell("umpire-hurt", RULE, damage=ruling.amount, left=left)


def _fall(live: Live, ruling: Ruling) -> None:
    """He fell to the man who last hurt him, if that man is still upon him."""
    figure = live.actor
    _weaken(live, _strength(live, figure))
    if figure.hurt_by not in [foe.id for foe in foes_touching(live.battle, figure)]:
        live.put(replace(live.actor, hurt_by=NOBODY, hurt_how=""))


def _flee(live: Live, ruling: Ruling) -> None:
    live.rules.umpiring.let_go(live)
    live.put(replace(live.actor, fate="fled", move=0))
    live.tell("fled", RULE)


def _stand(live: Live, ruling: Ruling) -> None:
    rules, figure = live.rules, live.actor
    left = ruling.amount or max(1, _strength(live, figure))
    profile = rules.with_strength(rules.umpiring.revived(figure.profile), left)
    risen = replace(figure, fate="fighting", profile=profile)
    live.put(replace(risen, at=room_for(live.battle, risen, figure.at)))
    live.tell("umpire-mends" if figure.fighting else "umpire-stands", RULE, left=left)


def _move_on(live: Live, ruling: Ruling) -> None:
    live.rules.umpiring.remove_casualties(live)
    if not (battle := live.battle).result:
        first = ruling.side if ruling.side != NOBODY else battle.setup.first or 0
        live.battle = live.rules.umpiring.move_on(battle, ruling.verb == "round", first)


def _win(live: Live, ruling: Ruling) -> None:
    victory.end(live, Result(None if ruling.side == NOBODY else ruling.side, "ruling"), RULE)


def _fight_on(live: Live, ruling: Ruling) -> None:
    live.battle = live.battle.marked(victory.FOUGHT_ON)
    live.cast_side(NOBODY)
    live.tell("umpire-fight-on", RULE)


_RULINGS: dict[str, Callable[[Live, Ruling], None]] = {
    "move": _move,
    "close": _close,
    "hit": _attack,
    "miss": _attack,
    "fell": _attack,
    "allow": _allow,
    "hurt": _hurt,
    "injure": lambda live, ruling: live.rules.umpiring.injure(live, ruling.place),
    "fall": _fall,
    "flee": _flee,
    "stand": _stand,
    "turn": _move_on,
    "round": _move_on,
    "win": _win,
    "fight-on": _fight_on,
}
