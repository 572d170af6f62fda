"""What an ERIK figure can do, and the standing orders that make some of it routine."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.core.actions import Action, Explanation, Moving, Plain
from game.core.board import INCH
from game.core.cards import ASK, NEVER, Odds, Order, percent
from game.core.chances import chances, expected
from game.core.contact import engaged, foes_touching, touches
from game.core.deployment import Place
from game.core.geometry import COMPASS, distance, offset
from game.core.movement import walk
from game.core.questions import Choice
from game.core.table import ACTOR
from game.rules.erik import house_actions, turn
from game.rules.erik.attacks import Shoot, Strike, ThrowWeapon
from game.rules.erik.defence import Attack, parry
from game.rules.erik.fighter import Fighter
from game.rules.erik.kit import BOWS
from game.rules.erik.moves import Cross, Leave, Move
from game.rules.erik.odds import hack_odds
from game.rules.erik.turn import LEAVING, ErikBattle, ErikFigure, ErikStage

ORDERS = (
    Order("idle", "Idle men", {"parry": "Parry", NEVER: "Do nothing", ASK: "Ask me"}),
    Order("engaged", "Engaged men", {NEVER: "Stay", ASK: "Ask me"}),
    Order("hack", "Free hacks", {"hack": "Strike", "swig": "Swig ale", ASK: "Ask me"}),
    Order("throw", "Spears, axes, daggers", {NEVER: "Keep hold", ASK: "Ask me to throw"}),
    Order("reload", "Empty bows", {"reload": "Reload", ASK: "Ask me"}),
    *house_actions.ORDERS,
)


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
