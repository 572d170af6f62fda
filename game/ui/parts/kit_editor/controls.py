"""The controls that dress one figure: his kit and his ratings."""

from collections.abc import Callable
from functools import lru_cache, partial
from random import Random

from msgspec.structs import replace

from game.art.figures.weapons import WEAPONS
from game.core.cards import Rating, Slot
from game.core.errors import BadInput
from game.core.kit import LARGEST_BASE, SMALLEST_BASE
from game.core.ruleset import AnyRules
from game.core.setup import Recruit
from game.files import outfit
from game.files.documents import LONGEST_NAME
from game.files.outfit import Words
from game.files.warbands import with_kit
from game.scene.drawing import furniture, palette
from game.scene.drawing.boxes import Box
from game.scene.shown_figure import icon_of
from game.ui.parts.kit_editor.tiles import TILE, TILE_BARRED, TILE_CHOSEN, TILE_WARM, grid
from game.ui.toolkit.app import App
from game.ui.toolkit.dialogs import Ask
from game.ui.toolkit.widgets import Ui

PAGES = ("Kit", "Ratings", "Paint")
_BASES = {"": "Usual"} | {
    f"{tenths / 10:g}": f'{tenths / 10:g}"'
    for tenths in range(round(SMALLEST_BASE * 10), round(LARGEST_BASE * 10) + 1)
}
_ROW = 46


@lru_cache(maxsize=256)
def _state(rules: AnyRules, words: Words, slot: Slot, word: str) -> tuple[bool, bool]:
    """Whether he has a word, and whether that can be changed."""
    try:
        outfit.toggled(rules, words, slot, word)
    except BadInput:
        return word in words, False
    return outfit.has(rules, words, slot, word), True


class KitEditor:
    """Made anew for each frame. `on_change` gets the new recruit, and a run for `History`."""

    def __init__(
        self,
        app: App,
        rules: AnyRules,
        recruit: Recruit,
        side: int,
        on_change: Callable[[Recruit, object], None],
        rolls_later: bool = True,
    ) -> None:
        self.app, self.rules, self.recruit, self.side = app, rules, recruit, side
        self.on_change, self.rolls_later = on_change, rolls_later
        self.words = outfit.words_of(rules, recruit)

    def dress(self, words: Words) -> None:
        if words != self.words:
            self.on_change(with_kit(self.recruit, self.rules, " ".join(words)), None)

    def toggle(self, slot: Slot, word: str) -> None:
        words = outfit.toggled(self.rules, self.words, slot, word)
        self.dress(words)
        if shed := [it for it in self.words if it not in words and it not in slot.words]:
            self.app.notify(f"That does not go with: {', '.join(shed)}. Undo brings it back.")

    def take_up(self, slot: Slot, word: str) -> None:
        others = list(outfit.chosen(self.words, slot))
        others.remove(word)
        self.dress(outfit.filled(self.rules, self.words, slot, (word, *others)))

    def one_more(self, slot: Slot) -> None:
        carried = outfit.chosen(self.words, slot)
        self.dress(outfit.filled(self.rules, self.words, slot, (*carried, carried[0])))

    def set_value(self, name: str, value: str) -> None:
        self.dress(outfit.with_value(self.rules, self.words, name, value))

    def roll(self) -> None:
        self.app.sound.play("dice")
        self.dress(outfit.rerolled(self.rules, self.words, Random()))

    def name_weapon(self, name: str) -> None:
        self.on_change(replace(self.recruit, weapon_name=name), "weapon")

    def draw(self, ui: Ui, box: Box, page: str) -> None:
        """The Kit or the Ratings. The third of the PAGES is the `Painter`'s."""
        with ui.scroll(box, page) as inside:
            (self._draw_kit if page == "Kit" else self._draw_ratings)(ui, inside)

    def _draw_kit(self, ui: Ui, box: Box) -> None:
        for slot in self.rules.slots:
            pictured = all(icon_of(self.rules, word) for word in slot.words)
            ui.heading(box.cut_top(30, 4), slot.label, 24)
            for word, cell in grid(box, slot.words, *((88, 84) if pictured else (132, 42))):
                self._draw_tile(ui, cell, slot, word, pictured)
            if slot.most > 1 and set(map(self.rules.shape_of, slot.words)) <= set(WEAPONS):
                self._draw_carried(ui, box, slot)
            box.cut_top(0, 4)

    def _draw_tile(self, ui: Ui, cell: Box, slot: Slot, word: str, pictured: bool) -> None:
        worn, free = _state(self.rules, self.words, slot, word)
        caption = outfit.caption(word)
        label = f"{slot.label}: {caption}"
        ui.plate(cell, TILE_CHOSEN if worn else TILE if free else TILE_BARRED)
        if ui.area(cell, label, partial(self.toggle, slot, word)) and free and not worn:
            ui.plate(cell.inset(2), TILE_WARM)
        face, ink = cell.inset(3), palette.CREAM if free or worn else (146, 135, 118)
        if worn:
            self._draw_count(ui, cell, self.words.count(word), pictured)
        if not pictured:
            ui.label(face.inset(14, 0), caption, 19, ink, "bold", "centre")
            return
        ui.label(face.cut_bottom(24, 0), caption, 16, ink, "bold", "centre")
        self.app.studio.icon(icon_of(self.rules, word), self.side, face.height).draw(
            ui.surface, face.center
        )

    def _draw_count(self, ui: Ui, cell: Box, count: int, pictured: bool) -> None:
        if count > 1:
            at = cell.inset(3).topright
            furniture.tag(ui.surface, f"×{count}", at, ui.scale, size=16, anchor="topright")
        else:
            y = cell.top + ui.px(11) if pictured else cell.centery
            furniture.rivet(ui.surface, (cell.right - ui.px(11), y), ui.scale)

    def _draw_carried(self, ui: Ui, box: Box, slot: Slot) -> None:
        carried = outfit.chosen(self.words, slot)
        row = box.cut_top(_ROW, 6)
        if carried:
            more = row.cut_right(130, 6) if row.units[0] > 500 else box.cut_top(_ROW, 6)
            ui.button(more, "One more", partial(self.one_more, slot))
            held = {it: outfit.caption(it) for it in slot.words if it in carried}
            ui.chooser(row, "In hand", carried[0], held, partial(self.take_up, slot))
        else:
            ui.label(row, "Bare hands. Brave.", colour=palette.DIM)
        ui.field(
            box.cut_top(_ROW, 6),
            "Weapon's name",
            self.recruit.weapon_name,
            self.name_weapon,
            LONGEST_NAME,
            hint="Name the weapon",
        )

    def _draw_ratings(self, ui: Ui, box: Box) -> None:
        row = box.cut_top(_ROW)
        if self.rolls_later:
            loose = outfit.unrolled(self.rules, self.words)
            later, unroll = row.cut_right(row.units[0] / 2, 6), partial(self.dress, loose)
            ui.button(later, "Roll each battle", unroll, lit=loose == self.words)
        ui.button(row, "Roll now", self.roll, "D")
        for rating in outfit.ratings_of(self.rules, self.words):
            self._draw_rating(ui, box.cut_top(_ROW, 6), rating)
        base = outfit.value_of(self.words, "base")
        bases = _BASES if base in _BASES else _BASES | {base: f'{base}"'}
        ui.chooser(box.cut_top(_ROW, 6), "Base", base, bases, partial(self.set_value, "base"))
        ui.button(box.cut_top(_ROW), "Type the words", self._type_words, "T")

    def _type_words(self) -> None:
        def dress(typed: str) -> None:
            words = outfit.checked(self.rules, [typed])
            self.dress(tuple(w for w in words if w != "leader") + ("leader",) * leads)

        leads = "leader" in self.words
        shown = " ".join(word for word in self.words if word != "leader")
        self.app.push(Ask(self.app, "The figure in words", shown, dress, 400, amend=True))

    def _draw_rating(self, ui: Ui, row: Box, rating: Rating) -> None:
        values = {str(value): str(value) for value in range(rating.least, rating.most + 1)}
        if rating.default is None and self.rolls_later:
            values = {"": "Rolled"} | values
        usual = "" if rating.default is None else str(rating.default)
        value = outfit.value_of(self.words, rating.name) or usual
        ui.chooser(row, rating.label, value, values, partial(self.set_value, rating.name))
