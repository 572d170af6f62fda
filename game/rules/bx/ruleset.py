"""What both B/X modes give the rest of the game."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from math import ceil
from types import MappingProxyType

from msgspec.structs import replace

from game.core import umpire, victory
from game.core.actions import Action
from game.core.battle import FOOT_RADIUS, MOUNTED_RADIUS, Battle, Figure
from game.core.board import Board
from game.core.cards import ASK, NEVER, Card, Odds, Order, Switch
from game.core.contact import CONTACT
from game.core.deployment import Place, deploy
from game.core.dice import Generator
from game.core.errors import BadInput, unknown
from game.core.kit import Kit
from game.core.model import Model
from game.core.questions import Choice
from game.core.ruleset import ROUGH, RuleSet
from game.core.ruling import ALLOWED
from game.core.setup import Recruit, Setup, Side
from game.core.table import SetupTable, Table
from game.rules.bx import casualties, moves, turn
from game.rules.bx.attacks import Draw, Shoot, Strike, Throw
from game.rules.bx.card import card, printed_lines
from game.rules.bx.marks import BxBattle, BxFigure
from game.rules.bx.miniature import miniature
from game.rules.bx.mode import Mode
from game.rules.bx.umpiring import BxUmpiring
from game.rules.bx.warrior import Warrior
from game.rules.bx.words import Vocabulary, numbers

SWITCHES = (
    ROUGH,
    Switch("morale", ("at-half", "printed", "off"), "B11", "Morale"),
    Switch("surprise", ("rolled", "off"), "B10", "Surprise"),
)
ORDERS = (
    Order("engaged", "Engaged men", {NEVER: "Stay", ASK: "Ask me"}),
    Order("throw", "A last weapon", {NEVER: "Keep hold", ASK: "Ask me to throw"}),
    Order("draw", "Spare weapons", {NEVER: "Draw as needed", ASK: "Ask me"}),
)
_MOVES = (moves.Move, moves.Run, moves.Cross, moves.Withdraw, moves.Retreat)
_ACTIONS = (*_MOVES, Strike, Shoot, Throw, Draw)


class Bx(RuleSet[Warrior]):
    profile = Warrior
    strength_name = "hit points"
    presets: Mapping[str, Mapping[str, str]] = MappingProxyType({})
    vocabulary: Vocabulary

    def __init__(
        self,
        mode: Mode,
        actions: Iterable[Action[Warrior]],
        steps: Mapping[str, Callable[..., None]],
    ) -> None:
        """`steps` are the mode's own. Each takes the mode, then the table and its arguments."""
        self.mode = mode
        every: list[Action[Warrior]] = [Place(), *(each(mode) for each in _ACTIONS), *actions]
        self.actions = {action.verb: action for action in every}
        with_mode = {**turn.STEPS, **moves.STEPS, **steps}
        own = {name: partial(step, mode) for name, step in with_mode.items()}
        shared: dict[str, Callable[..., None]] = {
            "deploy": deploy,
            "end-round": victory.end_round,
            ALLOWED: umpire.roll_for_it,
        }
        self.steps = {**shared, **casualties.STEPS, **own}
        self.umpiring = BxUmpiring(mode)

    def read(self, text: str) -> Kit:
        return _read(self, text)

    @abstractmethod
    def parse(self, text: str) -> Kit:
        """Read and check a figure's words. `read` caches the result."""

    def enlist(self, table: Table, kit: Kit, switches: Mapping[str, str]) -> Warrior:
        return self.vocabulary.enlist(table, kit)

    def write(self, profile: Warrior) -> str:
        return self.vocabulary.write(profile)

    def radius(self, profile: Warrior) -> int:
        large = profile.mount or profile.calling == "half-giant"
        return MOUNTED_RADIUS if large or (profile.monster and profile.level > 3) else FOOT_RADIUS

    def strength(self, profile: Warrior) -> tuple[int, int]:
        return profile.hp, profile.start

    def with_strength(self, profile: Warrior, strength: int) -> Warrior:
        start = max(profile.start, strength)
        return replace(profile, start=start, lost=start - strength)

    def under_way(self, battle: BxBattle) -> dict[str, str]:
        return {"surprise": "off"} if battle.round else {}

    def card(self, battle: BxBattle, figure: BxFigure) -> Card:
        return card(self.mode, battle, figure)

    def printed_lines(self, battle: BxBattle, figure: BxFigure) -> tuple[tuple[str, str], ...]:
        return printed_lines(self.mode, battle, figure)

    def model(self, battle: BxBattle, figure: BxFigure) -> Model:
        return miniature(self.mode, battle, figure)

    def shape_of(self, word: str) -> str:
        return self.mode.kit.shape(word)

    def threat(self, battle: BxBattle, figure: BxFigure) -> tuple[tuple[int, float], ...]:
        pace = self.mode.pace(battle, figure)
        return ((pace, 1.0),) if pace else ()

    def odds(
        self,
        attacker: str,
        target: str,
        switches: Mapping[str, str],
        distance: float | None = None,
        action: str | None = None,
    ) -> Odds:
        """Stands the two on a bare board, so that the battle's own actions give the answer."""
        first, second = (
            self._warrior_for_odds(attacker, "attacker"),
            self._warrior_for_odds(target, "target"),
        )
        apart = ceil(distance) if distance is not None and distance > CONTACT else 0
        attacks = [verb for verb, each in self.actions.items() if each.attack]
        if action in (None, "attack"):
            action = self._missile_verb(first) if apart else "strike"
        if action not in attacks:
            raise BadInput(unknown(f"{self.title} action", str(action), attacks))
        battle = self._on_bare_board(first, second, apart, switches)
        attack, choice = self.actions[action], Choice(action, 0, 1)
        if refusal := attack.refusal(battle, battle.figures[0]) or attack.fault(battle, choice):
            raise BadInput(f"the attacker cannot {action.replace('-', ' ')}. {refusal}")
        odds = attack.odds(battle, choice)
        assert odds
        return odds

    def _missile_verb(self, warrior: Warrior) -> str:
        """How he would use the first of his weapons that has a range."""
        for weapon in warrior.weapons:
            if (row := self.mode.kit.of(weapon)).ranges:
                return "shoot" if row.launcher else "throw"
        return "throw"

    def _warrior_for_odds(self, text: str, part: str) -> Warrior:
        """One of the two figures of `odds`. The attacker's hit points do not matter."""
        try:
            kit = self.read(text)
            if part == "target" and "hp" not in numbers(kit):
                raise BadInput("his hit points are missing: add hp=7 or the like")
        except BadInput as bad:
            raise bad.within(f"the {part}") from None
        return self.enlist(SetupTable(Generator(0).throw), kit, {})

    def _on_bare_board(
        self, first: Warrior, second: Warrior, apart: int, switches: Mapping[str, str]
    ) -> BxBattle:
        near, far = (Side(name, (Recruit(name, ""),)) for name in ("The attacker", "The target"))
        setup = Setup("", self.name, Board(), (near, far), dict(switches))
        figures = (
            Figure(0, 0, near.name, (0, 0), FOOT_RADIUS, first),
            Figure(1, 1, far.name, (2 * FOOT_RADIUS + apart, 0), FOOT_RADIUS, second),
        )
        return Battle(setup, figures)


@lru_cache(maxsize=512)
def _read(rules: Bx, text: str) -> Kit:
    return rules.parse(text)
