"""The title screen."""

from functools import partial
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import pygame
from pygame import Rect, Surface

from game import places
from game.files import saves
from game.files.scenarios import load_setup
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.boxes import Box
from game.scene.drawing.cache import cached_surface
from game.ui.parts import launch
from game.ui.parts.opening_saves import continue_battle
from game.ui.screens.rules import RulesScreen
from game.ui.screens.settings import SettingsScreen
from game.ui.toolkit.controls import Action
from game.ui.toolkit.dialogs import Confirm
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Ui

if TYPE_CHECKING:
    from game.ui.toolkit.app import App

_MOTTO = "Short, simple, nasty and funny"
_BUTTON = 250


class Entry(NamedTuple):
    label: str
    key: str
    action: Action


@cached_surface(megabytes=1)  # that is, only the latest size
def _picture(size: tuple[int, int]) -> Surface:
    """The painting, cropped to fill a window."""
    painting = pygame.image.load(places.ASSETS / "title.jpg")
    whole = painting.get_rect()
    crop = Rect((0, 0), size).fit(whole).clip(whole)
    return pygame.transform.smoothscale(painting.subsurface(crop).convert(Surface((1, 1))), size)


class TitleScreen(Screen):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.unfinished = saves.latest()

    def uncovered(self) -> None:
        self.unfinished = saves.latest()

    def entries(self) -> list[Entry]:
        """The buttons under Quick battle, in as many rows as they need."""
        return [
            Entry("New battle", "N", self.set_up),
            Entry("Battles", "B", self.battles),
            Entry("Warbands", "W", self.warbands),
            Entry("Free table", "F", self.free_table),
            Entry("Lab", "L", self.lab),
            Entry("Learn", "T", self.learn),
            Entry("Convention", "V", self.convention),
            Entry("Rules", "R", partial(self.open, RulesScreen)),
            Entry("Settings", "S", partial(self.open, SettingsScreen)),
            Entry("Quit", "Q", self.app.quit),
        ]

    def open(self, screen: type[Screen]) -> None:
        self.app.push(screen(self.app))

    def set_up(self) -> None:
        from game.ui.screens.setup.screen import SetupScreen  # slow to import

        self.open(SetupScreen)

    def battles(self) -> None:
        from game.ui.screens.saved_battles import BattlesScreen  # slow to import

        self.open(BattlesScreen)

    def warbands(self) -> None:
        from game.ui.screens.builder import BuilderScreen  # slow to import

        self.open(BuilderScreen)

    def free_table(self) -> None:
        from game.ui.screens.free_table.screen import FreeTable  # slow to import

        self.open(FreeTable)

    def lab(self) -> None:
        from game.ui.screens.lab.screen import LabScreen  # slow to import

        self.open(LabScreen)

    def learn(self) -> None:
        from game.ui.screens.lesson import choose_lesson  # slow to import

        choose_lesson(self.app, self.quick_battle)

    def convention(self) -> None:
        from game.ui.screens.convention.screen import Convention  # slow to import

        table = Convention(self.app)
        words = "The game goes full screen and plays by itself. "
        words += f"To get out, press F10 or Host, and give the key: {table.host.key}."
        self.app.push(Confirm(self.app, "Convention mode", words, "Start the show", table.open))

    def quick_battle(self) -> None:
        launch.fight(self.app, launch.begin(load_setup(), launch.SOLO))

    def dropped(self, path: Path) -> None:
        self.set_up()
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
        shelf = room.cut_bottom(24 + 62 * rows, 16).centred(24 + _BUTTON * across, 999)
        quick = room.cut_bottom(84).centred(874 if self.unfinished else 430, 84)
        if self.unfinished:
            self._draw_continue(ui, quick.cut_left(430, 14), self.unfinished)
        ui.button(quick, "Quick battle", self.quick_battle, key="Enter", primary=True)
        inside = ui.panel(shelf)
        cells = [
            it for row in inside.rows(*[1] * rows) for it in row.columns(*[1] * across, gap=10)
        ]
        for entry, cell in zip(entries, cells, strict=False):
            ui.button(cell, entry.label, entry.action, entry.key)

    def _draw_continue(self, ui: Ui, box: Box, battle: saves.Summary) -> None:
        ui.button(box, "Continue", partial(continue_battle, self.app), key="C", primary=True)
        words = text.shorten(battle.title, box.width * 2 // 3, ui.style(20, face="bold"))
        words += f", round {battle.round}" * bool(battle.round)
        at = box.centerx, box.top - ui.px(6)
        furniture.tag(ui.surface, words, at, ui.scale, size=20, anchor="midbottom")

    def _draw_name(self, ui: Ui) -> None:
        # Sized to the painting's sky, whatever the text size.
        height, middle = ui.surface.height, ui.surface.width // 2
        name = text.Style(round(height * 0.21), palette.GOLD, "title", shadow=True)
        text.draw(ui.surface, "ERIK", (middle, height * 0.145), name, "center")
        motto = text.Style(round(height * 0.032), palette.CREAM, "title", shadow=True)
        line = text.draw(ui.surface, _MOTTO, (middle, height * 0.275), motto, "center")
        cord = Box(0, line.y, height * 0.13, line.height)
        for x in (line.left - cord.width - height // 60, line.right + height // 60):
            furniture.braid(ui.surface, cord.move_to(x=x), height / 900, palette.BRASS)
