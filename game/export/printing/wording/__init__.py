"""What the quick reference and the cards say in each mode, with numbers read from the rules."""

from collections.abc import Callable

from game.core.battle import AnyBattle, AnyFigure
from game.export.printing.wording import erik, ice, vikings
from game.export.printing.wording.parts import Entry, Reference

_REFERENCES: dict[str, Callable[[AnyBattle], Reference]] = {
    "erik": erik.reference, "vikings": vikings.reference, "ice": ice.reference,
}  # fmt: skip
_ENTRIES: dict[str, Callable[[AnyBattle, AnyFigure], Entry]] = {
    "erik": erik.entry, "vikings": vikings.entry, "ice": ice.entry,
}  # fmt: skip


def reference_of(battle: AnyBattle) -> Reference:
    return _REFERENCES[battle.setup.rules](battle)


def entry_of(battle: AnyBattle, figure: AnyFigure) -> Entry:
    return _ENTRIES[battle.setup.rules](battle, figure)
