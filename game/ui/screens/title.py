"""The title screen."""

from functools import partial
from math import ceil
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game import places
from game.files import feuds, saves
from game.files.portraits import is_picture
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.boxes import Box
from game.scene.drawing.cache import cached_surface
from game.ui.parts.opening_saves import continue_battle
from game.ui.parts.quick import dealer
from game.ui.toolkit.app import App
from game.ui.toolkit.controls import Action
from game.ui.toolkit.dialogs import Confirm
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Ui

_MOTTO = "Short, simple, nasty and funny"
_BUTTON = 250
_WELCOME = "New here? Press Learn. Played a real game? Free table turns it into a report."
_ABOUT = {
    "Continue": "Go back to where you left off.",
    "Quick battle": "Fight the computer now, with nothing to set up.",
    "The Feud": "Lead one household through nine battles, in an evening.",
    "New battle": "Choose the scenario, the rules, the bands and who plays them.",
    "Battles": "Carry on with a saved battle, or replay, review and export it.",
    "Warbands": "Arm and paint a band of your own.",
    "Free table": "Set out any table, or enter a game that you really played and make its report.",
    "Lab": "Have a battle fought many times, to see if it is fair and what a change does.",
    "Learn": "Short lessons that show you where to press.",
    "Convention": "Run the game as a show, for visitors to watch and play.",
    "Rules": "Read the rules of every mode.",
    "Settings": "Change the sound, the speed and the size of the text.",
}


class Entry(NamedTuple):
    label: str
    key: str
    action: Action


class Unfinished(NamedTuple):
    title: str
    stage: str
    resume: Action


def _unfinished(app: App) -> Unfinished | None:
    """The battle or the feud that was played last."""
    battle, feud = saves.latest(), feuds.latest()
    if feud and not (battle and battle.when > feud.when):
        return Unfinished("Your feud", f", battle {feud.number}", partial(app.go.feud, feud.path))
    if battle:
        stage = f", round {battle.round}" if battle.round else ""
        return Unfinished(battle.title, stage, partial(continue_battle, app))
    return None


@cached_surface(megabytes=1)  # that is, only the latest size
def _picture(size: tuple[int, int]) -> Surface:
    """The painting, cropped to fill a window."""
    painting = pygame.image.load(places.ASSETS / "title.jpg")
    whole = painting.get_rect()
    crop = Rect((0, 0), size).fit(whole).clip(whole)
    return pygame.transform.smoothscale(painting.subsurface(crop).convert(Surface((1, 1))), size)


class TitleScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.unfinished = _unfinished(self.app)

    def uncovered(self) -> None:
        self.unfinished = _unfinished(self.app)

    def entries(self) -> list[Entry]:
        """The buttons under Quick battle, in as many rows as they need."""
        go = self.app.go
        return [
            Entry("New battle", "N", go.set_up),
            Entry("Battles", "B", go.saved_battles),
            Entry("Warbands", "W", go.builder),
            Entry("Free table", "F", go.free_table),
            Entry("Lab", "L", go.lab),
            Entry("Learn", "T", partial(go.lessons, self.quick_battle)),
            Entry("Convention", "V", go.offer_convention),
            Entry("Rules", "R", go.rules),
            Entry("Settings", "S", go.settings),
            Entry("Quit", "Q", self.app.quit),
        ]

    def quick_battle(self) -> None:
        self.app.go.battle(dealer.next_match(self.app))

    def dropped(self, path: Path) -> None:
        if is_picture(path):
            self.app.go.free_table()
        else:
            self.app.go.set_up()
        self.app.screen.dropped(path)

    def back(self) -> None:
        words = "The ravens will be disappointed."
        self.app.push(Confirm(self.app, "Sail home?", words, "Quit", self.app.quit))

    def draw(self, ui: Ui) -> None:
        ui.surface.blit(_picture(ui.surface.size))
        self._draw_name(ui)
        entries, room = self.entries(), ui.window.inset(20)
        rows = ceil(len(entries) / max(1, room.units[0] // (_BUTTON - 40)))
        across = ceil(len(entries) / rows)
        panel = room.cut_bottom(58 + 62 * rows, 16).centred(24 + _BUTTON * across, 999)
        count = 3 if self.unfinished else 2
        *first, quick, feud = room.cut_bottom(84).centred(424 * count, 84).columns(*[1] * count)
        if self.unfinished:
            self._draw_continue(ui, first[0], self.unfinished)
        ui.button(quick, "Quick battle", self.quick_battle, key="Enter", primary=True)
        ui.button(feud, "The Feud", self.app.go.feud, key="U", primary=True)
        inside = ui.panel(panel)
        line = inside.cut_bottom(28, 6)
        cells = [
            it for row in inside.rows(*[1] * rows) for it in row.columns(*[1] * across, gap=10)
        ]
        for entry, cell in zip(entries, cells, strict=False):
            ui.button(cell, entry.label, entry.action, entry.key)
        buttons = {"The Feud": feud, "Quick battle": quick}
        if self.unfinished:
            buttons["Continue"] = first[0]
        buttons |= {entry.label: cell for entry, cell in zip(entries, cells, strict=False)}
        ui.label(line, self._about(ui, buttons), 20, palette.PARCHMENT, align="centre")

    def _about(self, ui: Ui, buttons: dict[str, Box]) -> str:
        """What is behind the button that is pointed at, or else has the focus."""
        focus = self.controls.focus
        pointed = (it for it, box in buttons.items() if ui.pointer and box.collidepoint(ui.pointer))
        return _ABOUT.get(next(pointed, focus[0] if focus else ""), _WELCOME)

    def _draw_continue(self, ui: Ui, box: Box, unfinished: Unfinished) -> None:
        ui.button(box, "Continue", unfinished.resume, key="C", primary=True)
        words = text.shorten(unfinished.title, box.width * 2 // 3, ui.style(20, face="bold"))
        words += unfinished.stage
        at = box.centerx, box.top - ui.px(6)
        furniture.tag(ui.surface, words, at, ui.scale, size=20, anchor="midbottom")

    def _draw_name(self, ui: Ui) -> None:
        # Sized to the painting's sky, whatever the text size.
        height, middle = ui.surface.height, ui.surface.width // 2
        name = text.Style(round(height * 0.21), palette.GOLD, "title", shadow=True)
        text.draw(ui.surface, "ERIK", (middle, height * 0.145), name, "center")
        motto = text.Style(round(height * 0.032), palette.CREAM, "title", shadow=True)
        line = text.draw(ui.surface, _MOTTO, (middle, height * 0.275), motto, "center")
        cord = ui.box(0, line.y, height * 0.13, line.height)
        for x in (line.left - cord.width - height // 60, line.right + height // 60):
            furniture.braid(ui.surface, cord.move_to(x=x), height / 900, palette.BRASS)
