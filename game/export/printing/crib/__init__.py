"""What the quick reference and the cards say in each mode, with numbers read from the rules."""

from collections.abc import Callable

from game.core.battle import AnyBattle, AnyFigure
from game.export.printing.crib import erik, ice, vikings
from game.export.printing.crib.parts import Crib, Entry

_CRIBS: dict[str, Callable[[AnyBattle], Crib]] = {
    "erik": erik.crib, "vikings": vikings.crib, "ice": ice.crib,
}  # fmt: skip
_ENTRIES: dict[str, Callable[[AnyBattle, AnyFigure], Entry]] = {
    "erik": erik.entry, "vikings": vikings.entry, "ice": ice.entry,
}  # fmt: skip


def crib_of(battle: AnyBattle) -> Crib:
    return _CRIBS[battle.setup.rules](battle)


def entry_of(battle: AnyBattle, figure: AnyFigure) -> Entry:
    return _ENTRIES[battle.setup.rules](battle, figure)
