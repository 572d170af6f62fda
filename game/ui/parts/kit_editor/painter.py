"""The Paint page: a figure's parts, chosen from pictures of them, and their colours."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import randrange

import pygame
from msgspec.structs import replace

from game.core.colours import with_rim
from game.core.model import Model, Paint
from game.core.parts import PARTS, part_of, with_part
from game.core.setup import Side
from game.files import outfit
from game.files.paints import DYES, HAIR, SKIN, colour
from game.files.portraits import PHOTO_SUFFIXES, read_portrait
from game.saga.pronouns import Name, is_woman
from game.scene.drawing import furniture, palette
from game.scene.drawing.boxes import Box
from game.ui.parts.kit_editor import band
from game.ui.parts.kit_editor.tiles import TILE, TILE_CHOSEN, TILE_WARM, grid
from game.ui.parts.kit_editor.turntable import Turntable
from game.ui.toolkit.app import App
from game.ui.toolkit.dialogs import Ask
from game.ui.toolkit.file_picker import FilePicker
from game.ui.toolkit.widgets import Ui

# Each group's parts and colours, in the order shown.
GROUPS = {
    "Face": ("sex", "head", "skin"),
    "Hair": ("haircut", "beard_style", "hair"),
    "Clothes": ("tunic", "cloak", "cloak_colour", "trousers", "trousers_colour"),
    "Shield": ("design", "shield", "design_colour"),
    "Banner": ("banner", "banner_colour", "design_colour"),
    "Base": ("rim", "rim_marks"),
}
_ON_TABS = ("head", "haircut", "cloak", "design", "banner", "rim")
_TITLES = {
    "sex": "Man or woman", "beard_style": "Beard", "hair": "Hair colour", "shield": "Shield colour",
    "rim": "The band's colour", "rim_marks": "Its second colour",
}  # fmt: skip
_POTS = {"hair": HAIR, "skin": SKIN}
_ROW = 46


class PainterState:
    """What the painter remembers from frame to frame."""

    def __init__(self) -> None:
        self.group = next(iter(GROUPS))
        self.turntable = Turntable()

    def posed(self, model: Model) -> Model:
        """He takes off his helmet while his head is painted, and holds up a shield for that."""
        if self.group in ("Face", "Hair"):
            return replace(model, headgear="")
        if self.group == "Shield" and model.shield != "held":
            return replace(model, shield="held", weapon="", off_hand="")
        return model


class Painter:
    """Made anew for each frame. `on_change` gets the whole band, since one press may paint it."""

    def __init__(
        self,
        app: App,
        state: PainterState,
        side: Side,
        index: int,
        on_change: Callable[[Side], object],
    ) -> None:
        self.app, self.state, self.on_change = app, state, on_change
        self.side, self.index, self.recruit = side, index, side.recruits[index]
        recruit = self.recruit
        self.name = Name(recruit.name, is_woman(recruit.name, recruit.paint, recruit.kit))

    def choose(self, part: str, word: str) -> None:
        if part in GROUPS["Base"]:
            self.on_change(band.with_base_colour(self.side, part, word))
        else:
            self._change(paint=self._with(self.recruit.paint, part, word))

    def _with(self, paint: Paint, part: str, word: str) -> Paint:
        woman = self.name.woman
        if part == "sex" and woman != (word == "woman"):
            paint = with_part(paint, "beard_style", "")
        elif part == "beard_style" and word not in ("", "none") and woman:
            paint = replace(paint, sex="woman")  # or the beard would be taken to mean a man
        return with_part(paint, part, word)

    def _change(self, **fields: object) -> None:
        self.on_change(band.changed(self.side, self.index, replace(self.recruit, **fields)))

    def dress_band(self) -> None:
        self.on_change(band.dressed_like(self.side, self.recruit))
        self.app.notify(f"The band is dressed like {self.name}. Undo takes it back.")

    def another_face(self) -> None:
        """The first name stays in the seed, since it may be all that says man or woman."""
        face = f"{self.recruit.face.partition(' ')[0][:30]} {randrange(10_000)}"
        self._change(paint=replace(self.recruit.paint, face=face, head="", skin=""))

    def set_photograph(self, path: Path | None) -> None:
        self._change(portrait=read_portrait(path) if path else b"")

    def draw(self, ui: Ui, box: Box, model: Model) -> None:
        self.state.turntable.previewed = None
        tabs = box.cut_top(74, 8).columns(*(len(name) + 9 for name in GROUPS), gap=4)
        for group, part, tab in zip(GROUPS, _ON_TABS, tabs, strict=True):
            word = str(model.side) if group == "Base" else part_of(model.paint, part)
            if group == "Banner" and word in ("", "none"):
                word = "raven"
            show = partial(setattr, self.state, "group", group)
            self._draw_tile(ui, tab, group, group, show, group == self.state.group)
            self._draw_sample(ui, tab, model, part, word)
        alone = "" if len(self.side.recruits) > 1 else "There is nobody else in the band yet."
        ui.button(box.cut_bottom(_ROW, 8), "Dress the band alike", self.dress_band, disabled=alone)
        with ui.scroll(box, f"Paint {self.state.group}") as page:
            self._draw_group(ui, page, model)

    def _draw_group(self, ui: Ui, box: Box, model: Model) -> None:
        group = self.state.group
        if group == "Shield" and not model.shield:
            self._draw_note(
                ui, box, f"{self.name.He} has no shield. Give {self.name.him} one in Kit."
            )
        for part in GROUPS[group]:
            ui.heading(box.cut_top(30, 4), _title(part), 24)
            (self._draw_parts if part in PARTS else self._draw_pots)(ui, box, model, part)
            box.cut_top(0, 4)
        if group == "Face":
            ui.button(box.cut_top(_ROW), "Another face", self.another_face)
            self._draw_portrait(ui, box)
        elif group == "Base":
            self._draw_bases(ui, box, model)

    def _draw_parts(self, ui: Ui, box: Box, model: Model, part: str) -> None:
        words, now = ("", *PARTS[part]), part_of(self.recruit.paint, part)
        if part == "sex":
            words, now = PARTS[part], "woman" if self.name.woman else "man"
        width = 90 if box.units[0] > 560 else 84
        for word, cell in grid(box, words, width, width + 16):
            caption, press = outfit.caption(word or "usual"), partial(self.choose, part, word)
            if self._draw_tile(ui, cell, f"{_title(part)}: {caption}", caption, press, word == now):
                self._preview(model, part, word)
            self._draw_sample(ui, cell, model, part, word)

    def _draw_tile(
        self, ui: Ui, cell: Box, label: str, caption: str, press: Callable[[], None], chosen: bool
    ) -> bool:
        ui.plate(cell, TILE_CHOSEN if chosen else TILE)
        pointed = ui.area(cell, label, press) and not chosen
        if pointed:
            ui.plate(cell.inset(2), TILE_WARM)
        ui.label(cell.inset(2).cut_bottom(24), caption, 16, palette.CREAM, "bold", "centre")
        return pointed

    def _draw_sample(self, ui: Ui, cell: Box, model: Model, part: str, word: str) -> None:
        room = cell.inset(4)
        room.cut_bottom(20, 0)
        if room.colliderect(ui.surface.get_clip()):
            sample = self.app.studio.sample(model, part, word, max(1, min(room.size)))
            sample.draw(ui.surface, room.center)

    def _preview(self, model: Model, part: str, word: str) -> None:
        tried = replace(model, paint=self._with(model.paint, part, word))
        self.state.turntable.previewed = self.state.posed(tried)

    def _draw_pots(self, ui: Ui, box: Box, model: Model, part: str) -> None:
        """An empty pot for the usual colour, the paints, and a pot to mix another in."""
        now, paints = getattr(model.paint, part), _POTS.get(part, DYES)
        mixed = now not in ("", *paints.values())
        pots = {"usual": "", **paints, "another": now if mixed else ""}
        across = len(pots) if box.units[0] > 500 else -(-len(pots) // 2)
        for name, cell in grid(box, list(pots), box.units[0] / across - 6, 44):
            mixing = name == "another"
            used = mixed if mixing else pots[name] == now
            press = (
                partial(self._mix, part, now) if mixing else partial(self.choose, part, pots[name])
            )
            ui.plate(cell, TILE_CHOSEN if used else TILE)
            pointed = ui.area(cell, f"{_title(part)}: {name}", press)
            if pointed and not (used or mixing):
                self._preview(model, part, pots[name])
            _draw_pot(ui, cell.inset(4 if pointed else 6), name, pots[name], used)

    def _mix(self, part: str, now: str) -> None:
        title = "A colour's name, or #rrggbb"
        self.app.push(Ask(self.app, title, now, lambda typed: self.choose(part, colour(typed))))

    def _draw_bases(self, ui: Ui, box: Box, model: Model) -> None:
        based = replace(model, paint=with_rim(Paint(), model.paint))
        for side, cell in enumerate(box.cut_top(150, 4).columns(1, 1)):
            ui.label(ui.box(cell).cut_bottom(24), ("As red", "As blue")[side], 18, align="centre")
            self._draw_sample(ui, cell, based, "rim", str(side))
        words = "Every base in the band takes these. The red side has teeth and the blue a ring."
        self._draw_note(ui, box, f"{words} If two bands are alike, one swaps its colours round.")

    def _draw_note(self, ui: Ui, box: Box, words: str) -> None:
        ui.prose(box, words, 19, palette.DIM)

    def _draw_portrait(self, ui: Ui, box: Box) -> None:
        ui.heading(box.cut_top(30, 4), "Portrait", 24)
        choose, remove = box.cut_top(_ROW).columns(3, 2, gap=6)
        ui.button(choose, "Photograph", self._pick_photograph, "P")
        none = "" if self.recruit.portrait else "There is no photograph to take down."
        ui.button(remove, "Take it down", partial(self.set_photograph, None), disabled=none)

    def _pick_photograph(self) -> None:
        title = "A photograph for the portrait"
        self.app.push(FilePicker(self.app, title, PHOTO_SUFFIXES, self.set_photograph))


def _title(part: str) -> str:
    return _TITLES.get(part) or part.replace("_", " ").capitalize()


def _draw_pot(ui: Ui, box: Box, name: str, paint: str, used: bool) -> None:
    if paint:
        red, green, blue, _ = pygame.Color(paint)
        ui.plate(box, furniture.IRON._replace(colour=(red, green, blue), radius=14, shadow=False))
        if used:
            furniture.rivet(ui.surface, box.center, ui.scale)
        return
    ui.plate(box, furniture.WELL._replace(radius=14))
    (x, y), arm = box.center, 8 * ui.scale
    for dx, dy in ((arm, 0), (0, arm)) if name == "another" else ((arm, -arm),):
        furniture.stroke(
            ui.surface, [(x - dx, y - dy), (x + dx, y + dy)], palette.GOLD, 2.5 * ui.scale
        )
