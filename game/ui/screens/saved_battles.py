"""The list of the player's battles."""

import time
from functools import partial
from io import BytesIO
from pathlib import Path

import pygame
from pygame import Surface

from game.core.battle import AnyBattle
from game.core.errors import BadInput
from game.files import saves
from game.files.saves import Summary
from game.rules import RULE_SETS, rule_set
from game.scene.drawing import furniture, palette
from game.scene.drawing.boxes import Box
from game.scene.drawing.cache import cached_surface
from game.ui.parts import opening_saves, still_battle
from game.ui.toolkit.app import App
from game.ui.toolkit.dialogs import Ask, Confirm
from game.ui.toolkit.file_picker import FilePicker
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Ui


def date_of(summary: Summary) -> str:
    try:
        return time.strftime("%d %b %Y, %H:%M", time.localtime(summary.when)).lstrip("0")
    except (OverflowError, OSError, ValueError):
        return "Long ago"


def state_of(summary: Summary) -> str:
    if summary.fault:
        return "Damaged"
    if not summary.result:
        where = f"Round {summary.round}" if summary.round else "The line-up"
        return f"{where}, {summary.standing[0]} against {summary.standing[1]}"
    winner = summary.result.winner
    return (
        f"{'Drawn' if winner is None else f'{summary.sides[winner]} won'} in round {summary.round}"
    )


@cached_surface(megabytes=4)
def _photo(data: bytes, size: tuple[int, int]) -> Surface:
    """Empty if it cannot be read."""
    try:
        picture = pygame.image.load(BytesIO(data)).convert(Surface((1, 1)))
    except pygame.error:
        return Surface((0, 0))
    return pygame.transform.smoothscale(picture, picture.get_rect().fit((0, 0), size).size)


class BattlesScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.battles: list[Summary] = []
        self.chosen: Summary | None = None
        self.field: AnyBattle | None = None  # how the chosen one stands
        self.refresh()

    def refresh(self) -> None:
        self.battles, was = saves.kept_battles(), self.chosen and self.chosen.path
        same = [battle for battle in self.battles if battle.path == was]
        self.choose(next(iter(same or self.battles), None))

    def choose(self, summary: Summary | None) -> None:
        self.chosen, self.field = summary, None
        if summary:
            try:
                self.field = saves.read(summary.path, salvage=True).record.latest()
            except BadInput:
                self.field = None  # the list says that it is damaged, and opening it says how

    def uncovered(self) -> None:
        self.refresh()

    def pick_file(self) -> None:
        self.app.push(
            FilePicker(
                self.app,
                "Open a battle",
                (saves.SUFFIX,),
                partial(opening_saves.open_battle, self.app),
            )
        )

    def ask_name(self, summary: Summary) -> None:
        keep = partial(self._keep_as, summary.path)
        self.app.push(Ask(self.app, "Keep it under a name", summary.title[:40], keep))

    def _keep_as(self, path: Path, name: str) -> None:
        saved = saves.read(path, salvage=True)
        copy = saves.save_as(
            name, saved.record, saved.picture, saved.bookmarks, saved.state, saved.byline
        )
        self.chosen = saves.glance(copy)
        self.refresh()

    def ask_to_delete(self, summary: Summary) -> None:
        words = f"{summary.name or summary.title}, of {date_of(summary)}, will be gone for good."
        self.app.push(
            Confirm(self.app, "Forget it?", words, "Delete", partial(self._delete, summary.path))
        )

    def _delete(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise BadInput(f"{path}: {error.strerror}") from None
        self.refresh()

    def draw(self, ui: Ui) -> None:
        body, foot = ui.page("Battles")
        ui.button(foot.cut_left(220), "Open a file", self.pick_file, "O")
        if not (chosen := self.chosen):
            words = "No battles yet. Each one saves itself as you play, and will be found here."
            ui.paragraph(body.centred(700, 120), words, 26, align="centre")
            return
        left, right = body.columns(1, 1, gap=20)
        for summary, row in ui.rows(left, "battles", self.battles, 76):
            self._draw_row(ui, row, summary)
        self._draw_chosen(ui, right, chosen)
        watch = partial(opening_saves.load, self.app, chosen.path, opening_saves.watch)
        if chosen.result:
            ui.button(foot.cut_right(240), "Watch", watch, "Enter", primary=True)
        else:
            resume = partial(opening_saves.load, self.app, chosen.path, opening_saves.resume)
            ui.button(foot.cut_right(240), "Play on", resume, "Enter", primary=True)
            ui.button(foot.cut_right(180), "Watch", watch, "W")

    def _draw_row(self, ui: Ui, row: Box, summary: Summary) -> None:
        title = summary.name or summary.title
        if ui.area(row, title, partial(self.choose, summary)) or summary is self.chosen:
            rim = palette.GOLD if summary is self.chosen else None
            ui.plate(row, furniture.CHOSEN._replace(shadow=False, rim=rim))
        upper, lower = row.inset(14, 7).rows(1.1, 1, gap=0)
        ui.label(upper.cut_right(200), date_of(summary), 19, palette.DIM, align="right")
        ui.label(upper, title, 24, palette.GOLD if summary.name else palette.CREAM, "bold")
        ui.label(
            lower.cut_right(96),
            "Saved" if summary.name else "Autosave",
            19,
            palette.DIM,
            align="right",
        )
        ui.label(lower, state_of(summary), 20, palette.WARNING if summary.fault else None)

    def _draw_chosen(self, ui: Ui, box: Box, chosen: Summary) -> None:
        keep, delete = box.cut_bottom(48).columns(1, 1, gap=10)
        ui.button(keep, "Keep by name", partial(self.ask_name, chosen), "K")
        ui.button(delete, "Delete", partial(self.ask_to_delete, chosen), "Del")
        rules = RULE_SETS[chosen.rules].title if chosen.rules in RULE_SETS else chosen.rules
        ui.label(
            box.cut_bottom(28),
            f"{rules} · {chosen.path.name}".strip(" ·"),
            19,
            palette.DIM,
            align="centre",
        )
        if chosen.fault:
            ui.paragraph(box.cut_bottom(84), chosen.fault, 21, palette.WARNING, align="centre")
        if chosen.rules:
            for side, cloth in enumerate(box.cut_top(50).columns(1, 1, gap=10)):
                still_battle.draw_banner(ui, cloth, side, chosen.sides[side])
        if chosen.picture and (photo := _photo(chosen.picture, box.inset(14).size)).width:
            place = photo.get_rect(center=box.center)
            ui.plate(place.inflate(2 * ui.px(14), 2 * ui.px(14)), furniture.FRAME)
            ui.surface.blit(photo, place)
        elif self.field:
            still_battle.draw_battle(ui, box, rule_set(self.field.setup.rules), self.field)
