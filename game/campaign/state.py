"""A feud as an immutable value. The names of these fields are written to `.feud` files."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from game.core.battle import NOBODY
from game.core.board import Board
from game.core.match import HUMAN
from game.core.model import Paint
from game.core.setup import Setup
from game.saga.pronouns import Name, is_woman

BATTLES = 9
ROSTER, BAND = 8, 6  # F2: how many men a house holds, and how many fight

Maiming = Literal["hand", "eye", "face"]
MAIMINGS: tuple[Maiming, ...] = ("hand", "eye", "face")
Kind = Literal["venture", "clash", "reckoning"]


class Man(Struct, frozen=True, omit_defaults=True):
    id: int  # his place in Feud.men
    house: int
    name: str
    rank: int
    gear: tuple[str, ...]  # in the feud's mode: class, weapons, armour and the like
    deeds: int = 0  # towards his next rank
    fate: Literal["living", "dead", "retired", "left"] = "living"
    origin: Literal["founder", "farmhand", "hired", "prize"] = "founder"
    kinship: str = ""  # what he is to the first chief
    nickname: str = ""
    maimings: tuple[Maiming, ...] = ()
    scars: int = 0  # major wounds
    kills: int = 0
    back_for: int = 0  # the first battle that he is fit for
    weapon_name: str = ""
    heirloom: Literal["", "whole", "broken"] = ""  # F10: whether that weapon has a virtue
    grudge: int = NOBODY  # the man whom he wants to fell
    paint: Paint = Paint()
    portrait: bytes = b""

    @property
    def called(self) -> Name:
        woman = is_woman(self.name, self.paint, " ".join(self.gear))
        return Name(f"{self.name} {self.nickname}".strip(), woman)


class House(Struct, frozen=True, omit_defaults=True):
    name: str
    chief: int
    silver: int
    fame: int = 0
    store: tuple[str, ...] = ()  # armour that nobody wears
    lawyer: bool = False
    hindered: bool = False  # F13: its best man will miss the next clash
    outlawed_in: int = 0  # the year of the Thing that last outlawed it
    hired_in: int = 0  # the year in which it last hired


class Entry(Struct, frozen=True, omit_defaults=True):
    """One fact in the ledger. Its kind has words in assets/feud/ledger.toml."""

    kind: str
    rule: str
    battle: int  # the latest battle begun, or 0
    house: int = NOBODY
    man: int = NOBODY
    other: int = NOBODY  # a second man, if he is of either house
    dice: tuple[int, ...] = ()  # six-sided, unless facts["sides"] says otherwise
    facts: dict[str, int | str] = {}


class Card(Struct, frozen=True, omit_defaults=True):
    """A battle on offer."""

    kind: Kind
    key: str  # which venture, clash or Reckoning
    house: int  # who takes the first side
    odds: float  # that the first side wins, between equal players
    daring: str = ""  # prudent, bold or rash
    silver: int = 0  # for a win
    fame: int = 0
    prize: str = ""
    twist: str = ""
    foe: str = ""  # what the second side is called
    goal: str = ""  # the first side's
    place: str = ""  # the kind of board
    title: str = ""
    aggressor: int = 0  # the house that picked a clash, or that came to the Reckoning
    help: tuple[int, int] = (0, 0)  # the marks of kin and supporters on each side
    men: tuple[tuple[int, ...], tuple[int, ...]] = ((), ())  # each figure's id, or NOBODY
    setup: Setup | None = None  # None where the battle is only a roll
    games: int = 0  # how many were played to check the odds
    turned: bool = False  # whether its sides change seats, so that each house keeps its colour

    @property
    def seated(self) -> "Card":
        """The card with its sides as they sit on the board."""
        if not (self.turned and (setup := self.setup)):
            return self
        terrain = (shape for shape in setup.board.shapes if shape.terrain != "deploy")
        board = replace(setup.board, shapes=(*terrain, *reversed(setup.board.of("deploy"))))
        first = None if setup.first is None else 1 - setup.first
        return replace(
            self,
            setup=replace(setup, board=board, sides=setup.sides[::-1], first=first),
            house=1 - self.house,
            odds=1 - self.odds,
            men=self.men[::-1],
            turned=False,
        )


class Fought(Struct, frozen=True, omit_defaults=True):
    card: Card
    winner: int | None  # a side
    how: str = ""
    rounds: int = 0
    at_limit: bool = False
    moment: int = 0  # its best, as a number of the record's events


class Step(Struct, frozen=True, array_like=True):
    """Something still to do."""

    name: str
    house: int = NOBODY
    detail: int = 0  # a man's id, or a debt


class Feud(Struct, frozen=True, omit_defaults=True):
    seed: int
    rules: str
    players: tuple[str, str]
    cause: str  # its row in assets/feud/causes.toml
    houses: tuple[House, House]
    men: tuple[Man, ...] = ()  # all who have ever belonged to either house
    agenda: tuple[Step, ...] = ()
    cards: tuple[Card, ...] = ()  # those on offer, and then the one chosen
    battles: tuple[Fought, ...] = ()
    ledger: tuple[Entry, ...] = ()
    told: int = 0  # how much of the ledger was there before the last answer
    preset: str = ""  # of the rule set, for every battle
    boards: dict[str, Board] = {}  # F20: the places that are fought over again

    @property
    def hotseat(self) -> bool:
        return self.players == (HUMAN, HUMAN)

    @property
    def over(self) -> bool:
        return not self.agenda

    @property
    def number(self) -> int:
        """The battle that comes next, from 1."""
        return len(self.battles) + 1

    @property
    def year(self) -> int:
        """That of the next battle."""
        return year_of(min(self.number, BATTLES))

    @property
    def news(self) -> tuple[Entry, ...]:
        """What has happened since the last answer."""
        return self.ledger[self.told :]

    def roster(self, house: int) -> list[Man]:
        """A house's living men: the chief, and then by rank."""
        chief = self.houses[house].chief
        men = [man for man in self.men if man.house == house and man.fate == "living"]
        return sorted(men, key=lambda man: (man.id != chief, -man.rank, -man.deeds))

    def fit(self, house: int, battle: int = 0) -> list[Man]:
        """Those who can fight in that battle, or else in the next."""
        return [man for man in self.roster(house) if man.back_for <= (battle or self.number)]

    def outlawed(self, house: int) -> bool:
        return 0 < self.houses[house].outlawed_in == self.year - 1


def year_of(battle: int) -> int:
    return (battle + 2) // 3


def season_of(battle: int) -> str:
    return ("spring", "summer", "autumn")[(battle - 1) % 3]
