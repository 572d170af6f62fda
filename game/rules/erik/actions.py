"""What an ERIK figure can do, and the standing orders that make some of it routine."""

from collections.abc import Container, Iterator

from msgspec.structs import replace

from game.core.actions import Action, Aim, Crossing, Explanation, Moving, Plain
from game.core.battle import Battle, Figure
from game.core.board import INCH
from game.core.cards import ASK, NEVER, Odds, Order, percent
from game.core.chances import chances, expected
from game.core.contact import engaged, foes_touching, gap, in_contact, shot_refusal, touches
from game.core.deployment import Place
from game.core.geometry import COMPASS, distance, offset
from game.core.movement import walk
from game.core.questions import Choice
from game.core.table import ACTOR
from game.rules.erik import house, house_actions, turn
from game.rules.erik.defence import Attack, parry
from game.rules.erik.exchange import Shot, as_missile, melee, missile
from game.rules.erik.fighter import LOWEST_ROLL, Fighter
from game.rules.erik.kit import BOWS, MADE_TO_THROW, THROWN
from game.rules.erik.odds import attack_odds, hack_odds, odds_either_way
from game.rules.erik.turn import LEAVING, MAY_CROSS, ROLLED, STUNNED_NOW, ErikStage

ErikBattle = Battle[Fighter]
ErikFigure = Figure[Fighter]

ORDERS = (
    Order("idle", "Idle men", {"parry": "Parry", NEVER: "Do nothing", ASK: "Ask me"}),
    Order("engaged", "Engaged men", {NEVER: "Stay", ASK: "Ask me"}),
    Order("hack", "Free hacks", {"hack": "Strike", "swig": "Swig ale", ASK: "Ask me"}),
    Order("throw", "Spears, axes, daggers", {NEVER: "Keep hold", ASK: "Ask me to throw"}),
    Order("reload", "Empty bows", {"reload": "Reload", ASK: "Ask me"}),
    *house_actions.ORDERS,
)
_STUNNED = "He is stunned, and makes no attack this turn (E22)."
_NOT_ROLLED = "He is engaged: he must roll to leave first (E8)."


class Move(Moving[Fighter]):
    verb, label, rule = "move", "Move", "E6"
    effect = "He goes as far as his move roll allows, and stops at the first enemy he meets."
    cost = "His move. Each enemy whom he leaves gets a free hack."
    chance = "His dice are already rolled."

    def refusal(self, battle: ErikBattle, figure: ErikFigure) -> str:
        if ROLLED not in figure.marks:
            return _NOT_ROLLED
        return "" if figure.move else "His move roll gave him no move (E6)."

    def perform(self, live: ErikStage, choice: Choice) -> None:
        turn.set_off(live, choice.path, crossing=False)


class Cross(Crossing[Fighter]):
    rule = "E7"
    cost = "His whole turn. Each enemy whom he leaves gets a free hack."
    chance = "Certain, if his move roll succeeded."

    def refusal(self, battle: ErikBattle, figure: ErikFigure) -> str:
        if ROLLED not in figure.marks:
            return _NOT_ROLLED
        if MAY_CROSS not in figure.marks:
            return "His move roll failed (E7)."
        return super().refusal(battle, figure)

    def perform(self, live: ErikStage, choice: Choice) -> None:
        turn.set_off(live, choice.path, crossing=True)


class Leave(Action[Fighter]):
    verb, label, rule, key = "leave", "Roll to leave", "E8", "l"
    effect = "He makes a move roll, and if it lets him he may walk out of the melee."
    cost = "Nothing to roll. If he goes, each enemy in contact gets a free hack."

    def refusal(self, battle: ErikBattle, figure: ErikFigure) -> str:
        return "He has made his move roll (E6)." if ROLLED in figure.marks else ""

    def order(self, battle: ErikBattle, figure: ErikFigure) -> str:
        return "engaged"

    def perform(self, live: ErikStage, choice: Choice) -> None:
        turn.roll_to_move(live, live.actor)

    def odds_in_words(self, battle: ErikBattle, figure: ErikFigure, choice: Choice | None) -> str:
        rolls = chances(turn.move_roll, figure.profile, turn.shuffling(battle))
        return f"{percent(expected(rolls, lambda roll: roll.allowance > 0))} that he may move."


def _resolve_matters(battle: ErikBattle, choice: Choice) -> bool:
    figure = battle.figures[choice.figure]
    return figure.profile.resolute or house.resolve_left(battle, figure.side) > 0


class Strike(Action[Fighter]):
    verb, label, rule, key, aim, attack = "strike", "Strike", "E9", "s", Aim.ENEMY, True
    does = "strikes"
    effect = "One blow at an enemy in contact. Its damage comes off the enemy's ERIK."
    cost = "His action. He risks a free hack in return, and a spectacular event."
    chance = "He hits on two dice under his ERIK."

    def refusal(self, battle: ErikBattle, figure: ErikFigure) -> str:
        if STUNNED_NOW in figure.marks:
            return _STUNNED
        return "" if engaged(battle, figure) else "No enemy is in contact (T3)."

    def candidates(self, battle: ErikBattle, figure: ErikFigure, target: int) -> Iterator[Choice]:
        return (Choice(self.verb, figure.id, foe.id) for foe in foes_touching(battle, figure))

    def fault(self, battle: ErikBattle, choice: Choice) -> str:
        target = battle.figures[choice.target]
        touching = in_contact(battle, battle.figures[choice.figure], target)
        return "" if touching else f"{target.name} is not in contact (T3)."

    def could_hit(self, battle: ErikBattle, choice: Choice) -> bool:
        return not battle.figures[choice.figure].profile.spent

    def order(self, battle: ErikBattle, figure: ErikFigure) -> str:
        return "idle" if figure.profile.spent else ""

    def odds(self, battle: ErikBattle, choice: Choice) -> Odds:
        return attack_odds(*self._pair(battle, choice), None)

    def preview(self, battle: ErikBattle, choice: Choice) -> Odds:
        pair = self._pair(battle, choice)
        if _resolve_matters(battle, choice):
            return odds_either_way(*pair, None, whole=False)
        return attack_odds(*pair, None, whole=False)

    def _pair(self, battle: ErikBattle, choice: Choice) -> tuple[Fighter, Fighter]:
        attacker, target = battle.figures[choice.figure], battle.figures[choice.target]
        # A parry ends before its owner's next blow, and a preview may be asked for earlier.
        return replace(attacker.profile, parrying=False), target.profile

    def perform(self, live: ErikStage, choice: Choice) -> None:
        melee(live, live.actor.profile, live.target.profile)
        turn.queue_casualties(live)


def _shot(battle: ErikBattle, choice: Choice) -> Shot:
    apart = gap(battle.figures[choice.figure], battle.figures[choice.target])
    return Shot(apart, battle.setup.switches["bows"] == "slow").banded()


def missile_refusal(fighter: Fighter) -> str:
    """Why he cannot shoot or throw what is in his hand, wherever he stands."""
    if fighter.weapon not in BOWS and fighter.weapon not in THROWN:
        return "He has nothing in hand to shoot or throw (E23)."
    if fighter.arm_wound:
        return "With a hurt arm he cannot shoot or throw (E22)."
    return "He must reload first (E23)." if fighter.unloaded and fighter.weapon in BOWS else ""


class Shoot(Action[Fighter]):
    verb, label, rule, key, aim, attack = "shoot", "Shoot", "E23", "f", Aim.ENEMY, True
    does = "shoots at"
    effect = "A fearsome shot at an enemy in sight. A shield may block it, but no parry can."
    cost = "His action. A slow bow then takes a turn to reload."
    chance = "He hits on two dice under his ERIK."
    weapons: Container[str] = BOWS
    lacking = "He has no bow in hand (E23)."

    def refusal(self, battle: ErikBattle, figure: ErikFigure) -> str:
        if figure.profile.weapon not in self.weapons:
            return self.lacking
        if STUNNED_NOW in figure.marks:
            return _STUNNED
        if refusal := missile_refusal(figure.profile):
            return refusal
        return "An engaged figure cannot shoot or throw (T8)." if engaged(battle, figure) else ""

    def fault(self, battle: ErikBattle, choice: Choice) -> str:
        return shot_refusal(battle, battle.figures[choice.figure], battle.figures[choice.target])

    def could_hit(self, battle: ErikBattle, choice: Choice) -> bool:
        fighter = battle.figures[choice.figure].profile
        swing = as_missile(fighter, _shot(battle, choice))
        return fighter.need(swing.far).under > LOWEST_ROLL

    def order(self, battle: ErikBattle, figure: ErikFigure) -> str:
        return "idle" if figure.profile.spent else ""

    def odds(self, battle: ErikBattle, choice: Choice) -> Odds:
        attacker, target = battle.figures[choice.figure], battle.figures[choice.target]
        return attack_odds(attacker.profile, target.profile, _shot(battle, choice))

    def preview(self, battle: ErikBattle, choice: Choice) -> Odds:
        if not _resolve_matters(battle, choice):
            return self.odds(battle, choice)
        attacker, target = battle.figures[choice.figure], battle.figures[choice.target]
        return odds_either_way(attacker.profile, target.profile, _shot(battle, choice), whole=True)

    def perform(self, live: ErikStage, choice: Choice) -> None:
        missile(live, live.actor.profile, live.target.profile, _shot(live.battle, choice))
        turn.queue_casualties(live)


class ThrowWeapon(Shoot):
    verb, label, key = "throw", "Throw", "w"
    does = "throws at"
    effect = "He throws the weapon in his hand at an enemy in sight, for d6 damage."
    cost = "His action, and the weapon."
    chance = 'He hits on two dice under his ERIK, which is halved beyond 6".'
    weapons = THROWN
    lacking = "He has nothing in hand that can be thrown (E23)."

    def order(self, battle: ErikBattle, figure: ErikFigure) -> str:
        return super().order(battle, figure) if figure.profile.weapon in MADE_TO_THROW else "throw"


class Reload(Action[Fighter]):
    verb, label, rule, key = "reload", "Reload", "E23", "r"
    effect = "His bow is ready to shoot next turn."
    cost = "His action."

    def refusal(self, battle: ErikBattle, figure: ErikFigure) -> str:
        if not (figure.profile.unloaded and figure.profile.weapon in BOWS):
            return "He has no empty bow in hand (E23)."
        return "He is engaged (T8)." if engaged(battle, figure) else ""

    def order(self, battle: ErikBattle, figure: ErikFigure) -> str:
        return "reload"

    def perform(self, live: ErikStage, choice: Choice) -> None:
        live.change(ACTOR, replace(live.actor.profile, unloaded=False))
        live.tell("reloads", self.rule)


class Change(Action[Fighter]):
    verb, label, rule, key = "change", "Take up", "E5", "x"
    effect = "He puts away the weapon in his hand, and takes up another that he carries."
    cost = "His action."

    def _spares(self, fighter: Fighter) -> list[str]:
        return [weapon for weapon in dict.fromkeys(fighter.weapons) if weapon != fighter.weapon]

    def refusal(self, battle: ErikBattle, figure: ErikFigure) -> str:
        return "" if self._spares(figure.profile) else "He carries no other weapon (T10)."

    def candidates(self, battle: ErikBattle, figure: ErikFigure, target: int) -> Iterator[Choice]:
        return (Choice(self.verb, figure.id, target, item) for item in self._spares(figure.profile))

    def fault(self, battle: ErikBattle, choice: Choice) -> str:
        figure = battle.figures[choice.figure]
        if choice.item not in self._spares(figure.profile):
            return "He carries no such spare weapon (T10)."
        if choice.item in BOWS and engaged(battle, figure):
            return "An engaged archer keeps his sidearm out (E5)."
        return ""

    def order(self, battle: ErikBattle, figure: ErikFigure) -> str:
        return "idle"

    def perform(self, live: ErikStage, choice: Choice) -> None:
        live.change(ACTOR, live.actor.profile.holding(choice.item))
        live.tell("changes-weapon", self.rule, weapon=choice.item)


class Parry(Action[Fighter]):
    verb, label, rule, key = "parry", "Parry", "E19", "p"
    effect = "Until his next turn he rolls to stop each melee blow, though not a free hack."
    cost = "His action, so he makes no attack."

    def order(self, battle: ErikBattle, figure: ErikFigure) -> str:
        return "idle"

    def perform(self, live: ErikStage, choice: Choice) -> None:
        live.change(ACTOR, replace(live.actor.profile, parrying=True))
        live.tell("parries", self.rule)

    def odds_in_words(self, battle: ErikBattle, figure: ErikFigure, choice: Choice | None) -> str:
        tries = chances(parry, figure.profile.need(), Attack(success=True, critical=False), False)
        return f"{percent(expected(tries, lambda parried: parried.stops))} to stop an ordinary hit."


class Hack(Action[Fighter]):
    """The exchange strikes the hack itself, so there is nothing to perform."""

    verb, label, rule, key, attack = "hack", "Hack", "E20", "s", True
    does = "hacks at"
    effect = "A free blow, which no shield or parry can stop."
    cost = "He risks a spectacular event."
    chance = "He hits on two dice under his ERIK."

    def order(self, battle: ErikBattle, figure: ErikFigure) -> str:
        return "hack"

    def could_hit(self, battle: ErikBattle, choice: Choice) -> bool:
        return not battle.figures[choice.figure].profile.spent

    def odds(self, battle: ErikBattle, choice: Choice) -> Odds:
        figures = battle.figures
        return hack_odds(figures[choice.figure].profile, figures[choice.target].profile)


class StepBack(Moving[Fighter]):
    verb, label, rule, key = "step-back", "Step back", "E21", "b"
    effect = 'He steps up to 1" out of contact, and nobody gets a hack at him.'
    cost = "The free hack."

    def allowance(self, battle: ErikBattle, figure: ErikFigure) -> int:
        return INCH

    def refusal(self, battle: ErikBattle, figure: ErikFigure) -> str:
        foes = foes_touching(battle, figure)
        if any(LEAVING in foe.marks for foe in foes):
            return "His enemy is leaving already (E8)."
        return "" if any(self.choices(battle, figure)) else "He has no room to step back (E21)."

    def candidates(self, battle: ErikBattle, figure: ErikFigure, target: int) -> Iterator[Choice]:
        foes = foes_touching(battle, figure)
        spots = [offset(figure.at, way, far) for far in (INCH - 1, 45, 15) for way in COMPASS]
        spots.sort(key=lambda spot: -min((distance(spot, foe.at) for foe in foes), default=0))
        return (Choice(self.verb, figure.id, target, path=(spot,)) for spot in spots)

    def fault(self, battle: ErikBattle, choice: Choice) -> str:
        if refusal := super().fault(battle, choice):
            return refusal
        figure = battle.figures[choice.figure]
        end = walk(battle, figure, choice.path).path[-1]
        foes = battle.fighters(1 - figure.side)
        if any(touches(battle, end, figure.radius, foe) for foe in foes):
            return "He must end out of contact (E21)."
        return ""

    def order(self, battle: ErikBattle, figure: ErikFigure) -> str:
        return "hack"

    def perform(self, live: ErikStage, choice: Choice) -> None:
        turn.follow(live, choice.path, "steps-back", self.rule)


class Draw(Change):
    verb, rule = "draw", "E21"
    cost = "The free hack."

    def order(self, battle: ErikBattle, figure: ErikFigure) -> str:
        return "hack"


class Swig(Action[Fighter]):
    verb, label, rule, key = "swig", "Swig of ale", "E21", "g"
    effect = "He drinks, and it goes in the saga. It does nothing else."
    cost = "The free hack."

    def order(self, battle: ErikBattle, figure: ErikFigure) -> str:
        return "hack"

    def perform(self, live: ErikStage, choice: Choice) -> None:
        fighter = live.actor.profile
        if live.battle.setup.switches["swig"] == "heartening" and fighter.lost:
            fighter = live.change(ACTOR, replace(fighter, lost=fighter.lost - 1))
            live.tell("heartened", self.rule, left=fighter.life)
        else:
            live.tell("swigs", self.rule, left=fighter.life)

    def explain(self, battle: ErikBattle, figure: ErikFigure, choice: Choice | None) -> Explanation:
        words = super().explain(battle, figure, choice)
        if battle.setup.switches["swig"] == "heartening":
            return replace(words, effect="He drinks, and 1 lost ERIK comes back.")
        return words


_ALL: tuple[Action[Fighter], ...] = (
    Place(),
    # Moving
    Move(),
    Cross(),
    Leave(),
    # Fighting
    Strike(),
    Shoot(),
    ThrowWeapon(),
    Reload(),
    Change(),
    Parry(),
    # The house rules
    house_actions.Shout(),
    house_actions.RollAgain(),
    house_actions.Steel(Strike(), Shoot(), ThrowWeapon()),
    # The uses of a free hack
    Hack(),
    StepBack(),
    Draw(),
    Swig(),
    # A deed for the sagas
    Plain(
        "sweep",
        'Strike all within 2"',
        "E22",
        "s",
        effect='He strikes once, now, at every enemy within 2" that he can see.',
        cost="The other deed. These blows risk no free hack or spectacular event.",
        chance="Each hits on two dice under his ERIK.",
    ),
    Plain(
        "pluck",
        "Return a missile",
        "E22",
        "p",
        effect="He will catch the next missile that would hit him, and throw it back.",
        cost="The other deed.",
        chance="The catch is certain. The throw hits on two dice under his ERIK.",
    ),
)
ACTIONS = {action.verb: action for action in _ALL}
