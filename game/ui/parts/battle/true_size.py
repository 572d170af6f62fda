"""The board at real inches, for real figures on a screen laid flat."""

from functools import partial

import pygame
from pygame import Rect

from game.core.board import INCH, Board
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.boxes import Box
from game.scene.layout import Layout
from game.ui.parts.battle.board_view import BoardView
from game.ui.toolkit.app import App
from game.ui.toolkit.controls import Control
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.settings import PIXELS_PER_INCH
from game.ui.toolkit.widgets import Ui

CARD = (85.60 / 25.4, 53.98 / 25.4)  # a bank card in inches (ISO/IEC 7810 ID-1)
_USUAL = 96.0
_MODES = {"off": "Fit the window", "on": "True size", "alone": "The board alone"}


def shortfall(board: Board, view: Rect, ppi: float) -> str:
    """Nothing if the whole board fits at true size, else how much of it does."""
    wanted = board.width / INCH, board.height / INCH
    if all(side * ppi <= room + 1 for side, room in zip(wanted, view.size, strict=True)):
        return ""
    shown = (
        min(side, int(10 * room / ppi) / 10) for side, room in zip(wanted, view.size, strict=True)
    )
    words = 'The screen is too small: it shows {:g}" by {:g}" of this {:g}" by {:g}" board.'
    return words.format(*shown, *wanted)


class Calibration(Screen):
    """Finds the pixels in an inch."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.ppi = app.settings.pixels_per_inch or _USUAL

    def set(self, ppi: float) -> None:
        self.ppi = round(max(PIXELS_PER_INCH[0], min(ppi, PIXELS_PER_INCH[1])), 1)

    def accept(self) -> None:
        self.app.change(pixels_per_inch=self.ppi)
        self.app.pop()

    def draw(self, ui: Ui) -> None:
        body, foot = ui.page("Measure the screen", back="Cancel")
        words = (
            "Lay a bank card in the corner, or a ruler along the scale. Adjust until they agree."
        )
        ui.label(body.cut_top(34), words, 22)
        row = body.cut_bottom(56)
        for by, key in ((-0.1, "Left"), (-2, "-")):
            ui.button(row.cut_left(140), f"−{-by:g}", partial(self.set, self.ppi + by), key)
        for by, key in ((0.1, "Right"), (2, "+")):
            ui.button(row.cut_right(140), f"+{by:g}", partial(self.set, self.ppi + by), key)
        ui.key("=", partial(self.set, self.ppi + 2))
        ui.slider(row, "", self.ppi, self.set, *PIXELS_PER_INCH, step=1)
        ui.button(foot.cut_right(280), "They agree", self.accept, "Enter", primary=True)
        ui.label(foot, f"{self.ppi:g} pixels to the inch", 24, face="bold", align="centre")
        felt = ui.panel(body, furniture.FELT)
        self._draw_ruler(ui, felt.cut_bottom(130, 14))
        self._draw_card(ui, felt)

    def _draw_card(self, ui: Ui, room: Box) -> None:
        card = ui.box(room.topleft, [round(side * self.ppi) for side in CARD]).clip(room)
        pygame.draw.rect(ui.surface, palette.GOLD, card, border_radius=round(self.ppi / 8))
        ui.label(card, "Card", 30, palette.INK, "title", "centre")

    def _draw_ruler(self, ui: Ui, box: Box) -> None:
        ui.surface.fill(palette.PARCHMENT, box)
        style, left = ui.style(18, palette.INK, "bold"), box.x + ui.px(50)
        scales = (("in", self.ppi, 8, box.top, 1), ("cm", self.ppi / 2.54, 2, box.bottom - 1, -1))
        for name, unit, parts, edge, way in scales:
            middle = edge + way * ui.px(42)
            text.draw(ui.surface, name, (box.x + ui.px(6), middle), style, "midleft")
            every = 1 if unit > ui.px(34) else 5
            for tick in range(int((box.right - ui.px(20) - left) / unit * parts) + 1):
                x, whole = left + round(tick * unit / parts), tick % parts == 0
                length = 28 if whole else 18 if tick % (parts // 2) == 0 else 10
                pygame.draw.line(
                    ui.surface, palette.INK, (x, edge), (x, edge + way * ui.px(length))
                )
                if tick % (parts * every) == 0:
                    text.draw(ui.surface, str(tick // parts), (x, middle), style, "center")


class TrueSize:
    """Whether a board is fitted to the window, at true size, or at true size and alone."""

    def __init__(self, app: App, view: BoardView) -> None:
        self.app, self.view = app, view
        self.mode = "off"
        self.controls_out = False  # drawn over a board that is alone, so that it does not move

    def choose(self) -> None:
        self.app.push(TrueSizeDialog(self))

    def set_mode(self, mode: str) -> None:
        self.mode = mode
        self.view.fit()

    def layout(self, ui: Ui) -> Layout:
        """The window's layout in this mode. The view is set to the mode's scale."""
        self.view.true_ppi = 0 if self.mode == "off" else self.app.settings.pixels_per_inch
        arrange = Layout.bare if self.mode == "alone" else Layout.of
        return arrange(ui.surface.get_size(), ui.scale)

    def toggle_controls(self) -> None:
        self.controls_out = not self.controls_out

    def draw_drawer(self, ui: Ui, title: str, words: str, rolling: bool) -> Layout | None:
        """Beside a board that is alone. Returns where the controls go, if they are out."""
        corner = ui.window.cut_top(46).cut_right(210)
        ui.button(corner, "Controls", self.toggle_controls, "Tab", lit=self.controls_out)
        if not (self.controls_out or rolling):
            return None
        whole = ui.window
        drawer = whole.cut_right(420).cut_bottom(760 if rolling else 370)
        text.cover(ui.surface, drawer)
        ui.declare(Control("", drawer))
        inside = ui.panel(drawer)
        controls, head = inside.cut_bottom(196), inside.cut_top(48)
        menu = head.cut_right(140)
        ui.heading(head, title)
        if words:
            ui.paragraph(inside, words, 21, palette.CREAM, "bold")
        return Layout(
            whole.size, ui.scale, whole, whole, menu=menu, sheet=inside, controls=controls
        )


class TrueSizeDialog(Dialog):
    def __init__(self, true_size: TrueSize) -> None:
        super().__init__(true_size.app, "True size")
        self.true_size = true_size

    def measure(self) -> None:
        self.app.push(Calibration(self.app))

    def verdict(self) -> str:
        mode, view = self.true_size.mode, self.true_size.view
        if not self.app.settings.pixels_per_inch:
            return "First measure the screen, with a bank card or a ruler."
        if mode == "off":
            return "At true size, an inch on the board is an inch on the glass."
        if short := shortfall(view.camera.board, view.camera.view, view.true_ppi):
            return f"{short} Drag it to see the rest."
        return "The whole board fits. Lay the screen flat, and stand your figures on it."

    def draw(self, ui: Ui) -> None:
        body, foot = ui.dialog(self.title, 860, 460)
        settings, row = self.app.settings, body.cut_top(52, 14)
        unmeasured = "" if settings.pixels_per_inch else "Measure the screen first."
        for (mode, label), box in zip(_MODES.items(), row.columns(1, 1, 1, gap=6), strict=True):
            pick, lit = partial(self.true_size.set_mode, mode), mode == self.true_size.mode
            ui.button(box, label, pick, disabled="" if lit else unmeasured, lit=lit)
        full = settings.full_screen
        ui.toggle(body.cut_top(48), "Full screen", full, lambda on: self.app.change(full_screen=on))
        verdict = self.verdict()
        ui.paragraph(body, verdict, 22, palette.BLOOD if "too small" in verdict else None)
        measure, done = foot.columns(1, 1)
        ui.button(measure, "Measure the screen", self.measure, "M", primary=bool(unmeasured))
        ui.button(done, "Done", self.back, "Esc", primary=not unmeasured)
