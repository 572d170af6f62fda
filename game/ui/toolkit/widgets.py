"""The controls. A screen declares them anew each frame, with the callbacks that they run."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

import pygame
from pygame import Rect

from game.scene.drawing import furniture, palette, text
from game.scene.drawing.boxes import Box
from game.ui.toolkit.app import App
from game.ui.toolkit.buttons import DEAD_INK, Legend, draw_button
from game.ui.toolkit.control_canvas import ControlCanvas
from game.ui.toolkit.controls import Action, Control, Spot
from game.ui.toolkit.editing import Editor
from game.ui.toolkit.layer import Layer

T = TypeVar("T")
Options = Sequence[T] | Mapping[T, str]

_WIDEST_PAGE = 1920
_DISABLED = furniture.IRON._replace(colour=(52, 47, 43), bevel=0.3)
_LIT = furniture.CHOSEN._replace(colour=(104, 76, 38), radius=7, bevel=0.6)
_PAPER_CHOSEN = furniture.CHOSEN._replace(colour=(250, 228, 164), rim=palette.BLOOD, shadow=False)


def _captions(options: Options[T]) -> dict[T, str]:
    return dict(options) if isinstance(options, Mapping) else {it: str(it) for it in options}


class Ui(ControlCanvas):
    """What a screen draws with."""

    def __init__(self, app: App, screen: Layer) -> None:
        pointer = app.pointer if screen is app.screen else None
        super().__init__(app.surface, app.scale, app.studio, screen.controls, pointer)
        self.app, self.screen = app, screen

    def page(self, title: str, back: str = "Back") -> tuple[Box, Box]:
        """A screen's backdrop and title. Returns its body, and the foot beside the Back button."""
        furniture.backdrop(self.surface, self.scale)
        body = self.panel(self.window.centred(_WIDEST_PAGE, 9999).inset(14)).inset(6, 0)
        self.heading(body.cut_top(56, 8), title, 46)
        foot = body.cut_bottom(56, 14)
        self.button(foot.cut_left(190), back, self.screen.back, key="Esc")
        return body, foot

    def dialog(self, title: str, width: float, height: float) -> tuple[Box, Box]:
        """A sheet of parchment in a frame. Returns its body, and a foot for buttons."""
        frame = self.window.inset(14).centred(width, height)
        inside = self.panel(frame, furniture.FRAME)
        furniture.rivet_corners(self.surface, frame.inset(11), self.scale)
        foot = inside.cut_bottom(52, 12).inset(6, 0)
        body = self.panel(inside, furniture.PARCHMENT)
        self.heading(body.cut_top(46, 4), title, 36, "centre")
        self.braid(body.cut_top(14, 12))
        return body, foot

    def key(self, key: str, action: Action) -> None:
        """A key with no button of its own."""
        self.controls.shortcuts[key] = action

    def area(self, box: Rect, label: str, action: Action) -> bool:
        """Make what is drawn in a box a button. Says whether it is pointed at or focused."""
        pointed = self.declare(control := Control(label, box, action))
        self.ring(control)
        return pointed

    def _raised(
        self, control: Control, material: furniture.Material, legend: Legend | None = None
    ) -> Box:
        """Declare a control and draw its plate. Returns its face, which sinks when pressed."""
        if self.declare(control) and material is not _DISABLED:
            material = material._replace(colour=palette.mix(material.colour, palette.CREAM, 0.14))
        face = self.box(control.rect)
        if self.controls.is_held(control):
            face.y += self.px(2)
            material = material._replace(shadow=False)
        draw_button(self.surface, face, material, legend, self.scale)
        self.ring(control)
        return face

    def button(
        self,
        box: Rect,
        label: str,
        action: Action,
        key: str = "",
        primary: bool = False,
        disabled: str = "",
        lit: bool = False,
    ) -> None:
        """A button that shows its key. `disabled` is the reason, told to whoever presses it."""
        material = furniture.GOLD if primary else _LIT if lit else furniture.IRON
        style = self.style(21, palette.CREAM, "bold")
        if primary:
            style = self.style(min(38, box.height / self.scale * 0.56), palette.INK, "title")
        if disabled:
            action = partial(self.app.notify, disabled)
            material, style = _DISABLED, style._replace(colour=DEAD_INK)
        if key:
            self.key(key, action)
        focus = self.controls.focus
        if key == "Enter" and self.controls.enter_taken and focus and focus[0] != label:
            key = ""
        self._raised(Control(label, box, action), material, Legend(label, style, key))

    def item(
        self, box: Rect, label: str, action: Action, chosen: bool = False, note: str = ""
    ) -> None:
        """A row of a list, with a faint note at its right."""
        pointed, paper = self.declare(control := Control(label, box, action)), self.on_paper(box)
        if chosen:
            self.plate(box, _PAPER_CHOSEN if paper else furniture.CHOSEN._replace(shadow=False))
        elif pointed:
            glow = (246, 234, 202) if paper else (58, 43, 29)
            pygame.draw.rect(self.surface, glow, box, border_radius=self.px(6))
        else:
            line = (196, 175, 132) if paper else (67, 51, 35)
            rule = self.box(box).inset(8, 0).cut_bottom(1 / self.scale)
            self.surface.fill(line, rule.clip(self.surface.get_clip()))
        self.ring(control)
        face = self.box(box).inset(12, 0)
        if note:
            wide = min(text.width(note, self.style(18)) / self.scale + 1, face.units[0] / 2)
            self.label(face.cut_right(wide), note, 18, self.ink(box, faint=True), align="right")
        self.label(face, label, face="bold")

    def _labelled(self, box: Rect, label: str) -> Box:
        """Write a control's label at the left of its row, and return the rest."""
        rest = self.box(box)
        if label:
            self.label(rest.cut_left(rest.units[0] * 0.38), label)
        return rest

    def toggle(
        self, box: Rect, label: str, value: bool, on_change: Callable[[bool], object]
    ) -> None:
        """A tick box, and its label. The whole row can be pressed."""
        pointed = self.declare(control := Control(label, box, partial(on_change, not value)))
        self.ring(control)
        rest = self.box(box).inset(4, 0)
        tick = rest.cut_left(32, 12).centred(32, 32)
        rim = palette.GOLD if pointed else (125, 100, 62)
        self.plate(tick, furniture.GOLD if value else furniture.WELL._replace(rim=rim))
        if value:
            marks = ((0.24, 0.52), (0.43, 0.72), (0.77, 0.28))
            points = [(tick.x + x * tick.width, tick.y + y * tick.height) for x, y in marks]
            furniture.stroke(self.surface, points, palette.INK, 4 * self.scale)
        self.label(rest, label)

    def chooser(
        self, box: Rect, label: str, value: T, options: Options[T], on_change: Callable[[T], object]
    ) -> None:
        """One of several values: step through them, or press the middle for a list."""
        captions = _captions(options)
        values = list(captions)

        def nudge(by: int) -> None:
            if values:
                index = values.index(value) + by if value in captions else min(by, 0)
                on_change(values[index % len(values)])

        def choose() -> None:
            if len(values) <= 2:
                nudge(1)
                return
            entries = [(caption, partial(on_change, it)) for it, caption in captions.items()]
            self.app.go.menu(label or "Choose", entries, captions.get(value, ""))

        caption = captions.get(value, str(value))
        control = Control(label or caption, self._labelled(box, label), choose, nudge)
        face = self._raised(control, furniture.IRON)
        for by, end in ((-1, face.cut_left(36, 0)), (1, face.cut_right(36, 0))):
            self.declare(Control("", end, partial(nudge, by)))
            (x, y), size = end.center, 7 * self.scale
            arrow = [
                (x + by * size, y),
                (x - by * size / 2, y - size),
                (x - by * size / 2, y + size),
            ]
            furniture.polygon(self.surface, arrow, palette.GOLD)
        self.label(face, caption, 21, palette.CREAM, "bold", "centre")

    def tabs(
        self, box: Rect, value: T, options: Options[T], on_change: Callable[[T], object]
    ) -> None:
        """One of a few values, all on show."""
        captions = _captions(options)
        style = self.style(face="bold")
        widths = [text.width(caption, style) + self.px(60) for caption in captions.values()]
        if max(widths) * len(widths) <= box.width:
            widths = [1] * len(widths)
        for it, tab in zip(captions, self.box(box).columns(*widths, gap=6), strict=True):
            self.button(tab, captions[it], partial(on_change, it), lit=it == value)

    def slider(
        self,
        box: Rect,
        label: str,
        value: float,
        on_change: Callable[[float], object],
        low: float = 0,
        high: float = 1,
        step: float = 0.05,
        caption: str = "",
    ) -> None:
        """A number in a range, with a caption at its right."""
        rest = self._labelled(box, label)
        if caption:
            self.label(rest.cut_right(72), caption, face="bold", align="right")
        track = rest.inset(14, 0).centred(9999, 12)

        def settle(wanted: float) -> None:
            steps = round((max(low, min(wanted, high)) - low) / step)
            on_change(round(min(low + steps * step, high), 9))

        def slide(spot: Spot) -> None:
            settle(low + (spot[0] - track.x) / max(1, track.width) * (high - low))

        control = Control(
            label or "Slider", rest, None, lambda by: settle(value + by * step), slide
        )
        self.declare(control)
        self.ring(control)
        self.plate(track, furniture.WELL._replace(rim=(125, 100, 62)))
        done = track.inset(2)
        done.width = round(done.width * max(0, min((value - low) / ((high - low) or 1), 1)))
        pygame.draw.rect(self.surface, palette.BRASS, done, border_radius=self.px(4))
        self.plate(
            self.box(0, 0, self.px(24), self.px(34)).move_to(center=done.midright), furniture.GOLD
        )

    def field(
        self,
        box: Rect,
        label: str,
        value: str,
        on_change: Callable[[str], object],
        limit: int = 40,
        hint: str = "",
        keyboard: bool = True,
    ) -> None:
        """A line of text to type in. With a `hint` to show while it is empty, it has no label."""
        rest = self.box(box) if hint else self._labelled(box, label)

        def open_keyboard() -> None:
            self.app.go.keyboard(label, value, on_change, limit)

        def pressed() -> None:
            if keyboard and self.app.pointer is None:  # a touch screen may have no keyboard
                open_keyboard()

        editor = Editor(self.controls, value, on_change, limit)
        style = self.style(21, palette.CREAM)

        def select(spot: Spot, clicks: int) -> None:
            editor.point_at(spot[0] - line.x, clicks, style)

        self.declare(control := Control(label, rest, pressed, edit=editor.take, select=select))
        typing = control.name == self.controls.focus
        self.plate(rest, furniture.WELL._replace(rim=palette.GOLD if typing else (125, 100, 62)))
        if keyboard:
            keys = rest.cut_right(46, 0)
            self.declare(Control("", keys, open_keyboard))
            self._keyboard_sign(keys.centred(26, 18))
        line = rest.inset(12, 0)
        if not value:
            self.label(line.inset(4, 0), hint, colour=DEAD_INK)
        if typing:
            editor.draw(self.surface, line, style)
        else:
            self.label(line, value, colour=palette.CREAM)

    def _keyboard_sign(self, box: Box) -> None:
        pygame.draw.rect(self.surface, palette.DIM, box, self.px(1.5), self.px(3))
        *rows, space = box.inset(4).rows(1, 1, 1, gap=2)
        for key in (space, *(key for row in rows for key in row.columns(1, 1, 1, 1, gap=2))):
            pygame.draw.rect(self.surface, palette.DIM, key)
