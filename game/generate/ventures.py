"""The kinds of battle that can be dealt, and what the players are told of each."""

from functools import cache

from msgspec import Struct

from game.core.errors import BadInput, unknown
from game.core.setup import Setup, Side
from game.generate.boards import prize_of
from game.generate.chance import Chance
from game.generate.data import table
from game.generate.goals import Aim
from game.rules import rule_set


class Venture(Struct, frozen=True, forbid_unknown_fields=True):
    """A row of ventures.toml. The first side is the one that goes on the venture."""

    title: str
    goal: str
    place: str
    foes: str
    stories: list[str]
    count: int = 3

    @property
    def aim(self) -> Aim:
        return Aim(self.goal, self.count, attacker=1 if self.goal == "hold-out" else 0)


@cache
def ventures() -> dict[str, Venture]:
    return table("ventures", dict[str, Venture])


def venture_named(key: str) -> Venture:
    if key not in ventures():
        raise BadInput(unknown("venture", key, ventures()))
    return ventures()[key]


@cache
def _sayings() -> dict[str, list[str]]:
    return table("briefings", dict[str, list[str]])


def _leader(setup: Setup, side: Side) -> str:
    named = (it for it in side.recruits if rule_set(setup.rules).kit_of(it).leader)
    return next(named, side.recruits[0]).name


def briefing(setup: Setup, aim: Aim, seed: int, stories: list[str] | None = None) -> str:
    """Why they fight, how it is won, and a last word. It reads true from either side."""
    chance = Chance("briefing", seed)
    attacker, defender = setup.sides[aim.attacker], setup.sides[1 - aim.attacker]
    count = setup.round_limit if aim.kind == "hold-out" else attacker.goals[0].count
    orders = "kill-either-leader" if aim.kind == "kill-leader" and aim.mutual else aim.kind
    parts = (stories or [""], _sayings()[orders], _sayings()["last-words"])
    text = " ".join(chance.pick(part) for part in parts).strip()
    return text.format(
        place=setup.board.name,
        prize=prize_of(setup.board),
        chief=_leader(setup, setup.sides[0]),
        foe=_leader(setup, setup.sides[1]),
        attacker=attacker.name,
        defender=defender.name,
        target=_leader(setup, defender),
        count=count,
        sacks="1 sack" if count == 1 else f"{count} sacks",
    )
