"""The position on the free table, with all that can be done to it."""

from random import Random

from msgspec.structs import replace

from game.core.battle import NOBODY, AnyBattle
from game.core.board import Point
from game.core.deployment import muster
from game.core.errors import BadInput
from game.core.geometry import middle
from game.core.ruleset import AnyRules
from game.core.setup import Recruit, Setup, Side
from game.files import outfit
from game.files.readiness import check_setup
from game.rules import rule_set
from game.ui.parts.kit_editor import band
from game.ui.parts.undo_history import History
from game.ui.screens.free_table import edits
from game.ui.screens.free_table.edits import Place


class Position:
    """A change that cannot be made raises BadInput, and changes nothing."""

    def __init__(self, setup: Setup) -> None:
        self.random = Random()
        self.history = History(self._made_legal(setup))
        self._chosen: Place | None = None
        self._mustered: tuple[Setup, AnyBattle] | None = None

    @property
    def setup(self) -> Setup:
        return self.history.now

    @property
    def rules(self) -> AnyRules:
        return rule_set(self.setup.rules)

    @property
    def battle(self) -> AnyBattle:
        if not self._mustered or self._mustered[0] is not self.setup:
            self._mustered = self.setup, muster(self.rules, self.setup, 0)
        return self._mustered[1]

    @property
    def selected(self) -> int:
        """The id of the selected figure, or NOBODY if an undo has removed him."""
        if not self._chosen or self._chosen[1] >= len(self.setup.sides[self._chosen[0]].recruits):
            return NOBODY
        return edits.id_of(self.setup, self._chosen)

    @property
    def place(self) -> Place:
        assert self._chosen
        return self._chosen

    @property
    def recruit(self) -> Recruit:
        return self.setup.sides[self.place[0]].recruits[self.place[1]]

    def select(self, figure: int) -> None:
        self._chosen = None if figure == NOBODY else edits.place_of(self.setup, figure)

    def _made_legal(self, setup: Setup, newest: Place | None = None) -> Setup:
        return edits.made_legal(setup, self.random.getrandbits(32), newest)

    def change(self, setup: Setup, run: object = None, newest: Place | None = None) -> None:
        self.history.change(self._made_legal(setup, newest), run)

    def change_side(self, side: int, run: object = None, **fields: object) -> None:
        new = replace(self.setup.sides[side], **fields)
        self.change(edits.with_side(self.setup, side, new), run)

    def change_figure(self, recruit: Recruit, run: object = None) -> None:
        if (recruit.strength or 0) >= outfit.strength_of(self.rules, recruit)[0]:
            recruit = replace(recruit, strength=None)
        setup = edits.with_recruit(self.setup, self.place, recruit)
        self.change(setup, run and (run, self.place), self.place)

    def move(self, to: Point) -> None:
        self.change_figure(replace(self.recruit, at=to))

    def wound(self, strength: int) -> None:
        """With none left he falls, and drops his loot. With any he is back in the fight."""
        fate = "fighting" if strength else "dead"
        recruit = replace(self.recruit, strength=strength or None, fate=fate)
        side, setup = self.place[0], self.setup
        if strength or not recruit.loot:
            self.change_figure(recruit, "wound")
            return
        band_ = replace(setup.sides[side], sacks=(recruit.at, *setup.sides[side].sacks))
        self.change(edits.with_side(setup, side, band.changed(band_, self.place[1], recruit)))

    def rename(self, name: str) -> None:
        self.change_figure(self.recruit.renamed(name))

    def _join(self, setup: Setup, side: int, recruit: Recruit) -> None:
        place = side, len(setup.sides[side].recruits)
        joined = band.joined(setup.sides[side], recruit)
        self.change(edits.with_side(setup, side, joined), newest=place)
        self._chosen = place

    def add(self, side: int, at: Point | None = None) -> None:
        """A random figure, in his side's zone unless told where."""
        names = band.names_in(self.setup.sides)
        recruit = band.newcomer(self.rules, self.setup.sides[side], self.random, names)
        self._join(self.setup, side, replace(recruit, at=at or middle(self.setup.board.zone(side))))

    def copy(self) -> None:
        copy = band.copy_of(self.recruit, band.names_in(self.setup.sides))
        self._join(self.setup, self.place[0], copy)

    def _without_selected(self) -> Setup:
        side, index = self.place
        return edits.with_side(self.setup, side, band.without(self.setup.sides[side], index))

    def remove(self) -> None:
        self.change(self._without_selected())
        self._chosen = None

    def defect(self) -> None:
        self._join(self._without_selected(), 1 - self.place[0], self.recruit)

    def promote(self) -> None:
        side, index = self.place
        self.change(edits.with_side(self.setup, side, band.led_by(self.setup.sides[side], index)))
        self._chosen = side, 0

    def replace_band(self, side: int, warband: Side) -> None:
        """Another band takes a side's place, and its goals."""
        self.change_side(side, name=warband.name, recruits=warband.recruits)

    def finished(self) -> Setup:
        """The set-up, or BadInput if it could not be fought."""
        setup = self.setup
        if not all(name.strip() for name in (setup.title, *(side.name for side in setup.sides))):
            raise BadInput("The fight and both sides need names. They are on the Table page.")
        check_setup(setup)
        return setup
