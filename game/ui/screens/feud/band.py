"""The band in its hall, or both bands at the Thing: each man named, and pressed for his story."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import Rect

from game import campaign
from game.campaign.state import Entry, Feud, Man
from game.core.battle import NOBODY
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.boxes import Box
from game.scene.hall import household
from game.scene.hall.picture import Guest, HallPicture
from game.scene.shown_figure import ShownFigure, known_as
from game.ui.screens.feud.news import draw_dice
from game.ui.screens.feud.story import StoryDialog, draw_rank
from game.ui.toolkit.app import App
from game.ui.toolkit.widgets import Ui

NAMES = 66  # the height of the names under the picture
# What is written over a man's head, by the kind of news.
_TAGS = {
    "dying": ("Dying", palette.WARNING),
    "maimed": ("Maimed", palette.WARNING),
    "laid-up": ("Laid up", palette.WARNING),
    "scarred": ("A scar", palette.PARCHMENT),
    "unhurt": ("Unhurt", palette.GOOD),
    "blood-will-out": ("Unbowed", palette.GOLD),
    "rank": ("Rank up", palette.GOLD),
    "nickname": ("Named", palette.GOLD),
    "revenge": ("Avenged", palette.GOLD),
    "man-of-the-day": ("Hero", palette.GOLD),
    "heir": ("New chief", palette.GOLD),
    "top-rank": ("Rank up", palette.GOLD),
    "bought": ("New iron", palette.GOOD),
    "wears": ("New iron", palette.GOOD),
    "prize-weapon": ("A prize", palette.GOOD),
    "prize-recruit": ("New", palette.GOOD),
    "hired": ("New", palette.GOOD),
    "farmhand": ("New", palette.GOOD),
    "flees": ("Fled", palette.WARNING),
}

Lines = Sequence[tuple[Entry, float]]


def cut_picture(body: Box) -> Box:
    """Room for the band, which leaves a low window enough for what is written under it."""
    width, height = body.units
    return body.cut_top(min(width / 3.6, max(height * 0.36, height - 420)) + NAMES, 12)


class BandView:
    def __init__(self, app: App, shown: Callable[[Man], ShownFigure]) -> None:
        self.app, self.shown = app, shown
        self.picture = HallPicture(app.studio)

    @property
    def _clock(self) -> float:
        return 0 if self.app.settings.reduced_motion or self.app.resting else self.app.time

    def _frame(self, ui: Ui, box: Box) -> Box:
        ui.plate(box, furniture.FRAME)
        inside = box.inset(8)
        ui.plate(inside.cut_bottom(NAMES, 0), furniture.WELL._replace(radius=1))
        return inside

    def draw_hall(
        self, ui: Ui, box: Box, feud: Feud, house: int, lines: Lines = (), dying: int = NOBODY
    ) -> None:
        men, told = (
            household.in_their_places(feud, house),
            [entry for entry, rolling in lines if not rolling],
        )
        guests = [
            Guest(
                self.shown(man).model,
                "rest" if man.id == dying else household.doing(feud, man, told),
            )
            for man in men
        ]
        dead = [self.shown(man).model for man in household.dead_of(feud, house)]
        inside = self._frame(ui, box)
        columns = self.picture.hall(ui.surface, inside, house, guests, dead, self._clock)
        self._draw_men(ui, feud, men, columns, lines)

    def draw_thing(self, ui: Ui, box: Box, feud: Feud, lines: Lines) -> None:
        houses = [feud.roster(house)[: household.AT_THE_THING] for house in (0, 1)]
        first, second = (
            [
                Guest(self.shown(man).model, "stand" if place else "argue")
                for place, man in enumerate(men)
            ]
            for men in houses
        )
        columns = self.picture.thing(ui.surface, self._frame(ui, box), (first, second), self._clock)
        self._draw_men(ui, feud, [*houses[0], *houses[1]], columns, lines)

    def _draw_men(
        self, ui: Ui, feud: Feud, men: Sequence[Man], columns: Sequence[Rect], lines: Lines
    ) -> None:
        for man, column in sorted(zip(men, columns, strict=True), key=lambda pair: pair[1].x):
            plate = ui.box(column.x, column.bottom, column.width, ui.px(NAMES)).inset(2)
            story = partial(self._tell, feud, man)
            if pointed := ui.area(column.union(plate), man.name, story):
                pygame.draw.rect(ui.surface, (80, 58, 34), plate, border_radius=ui.px(5))
            self._draw_name(ui, plate, feud, man, pointed)
            self._draw_news(ui, ui.box(column), [line for line in lines if line[0].man == man.id])

    def _tell(self, feud: Feud, man: Man) -> None:
        self.app.push(StoryDialog(self.app, feud, man))

    def _draw_name(self, ui: Ui, plate: Box, feud: Feud, man: Man, pointed: bool) -> None:
        style = ui.style(21, palette.GOLD if pointed else palette.CREAM, "bold")
        fits = text.width(man.name, style) <= plate.width
        name = man.name if fits else known_as(man.name)
        text.fit(ui.surface, name, plate.cut_top(25, 0), style, "centre")
        draw_rank(ui, plate.cut_bottom(15, 0), man)
        style = ui.style(18, palette.GOLD if man.nickname else palette.DIM)
        whole = man.nickname or campaign.title(man)
        # In a crowded hall it may be left to his story.
        choices = (whole, whole.removeprefix("the "), "")
        words = next(it for it in choices if text.width(it, style) <= 1.1 * plate.width)
        text.fit(ui.surface, words, plate, style, "centre")

    def _draw_news(self, ui: Ui, column: Box, lines: Lines) -> None:
        """His dice roll over his head."""
        above = column.inset(2, 6)
        told = [entry.kind for entry, rolling in lines if not rolling and entry.kind in _TAGS]
        line = above.cut_top(28, 0)
        if told:
            words, colour = _TAGS[told[-1]]
            furniture.tag(ui.surface, words, line.center, ui.scale, colour)
        if rolls := [(entry, rolling) for entry, rolling in lines if entry.dice]:
            draw_dice(ui, above.cut_top(min(60, column.units[1] * 0.17)), *rolls[-1])
