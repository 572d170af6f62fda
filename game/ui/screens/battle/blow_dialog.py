"""What came of a blow or shot, by the umpire's word (T13): where it landed, and for how much."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.art.figures.pictures import BODY_POINTS
from game.core.contact import in_contact
from game.core.ruling import PLACES, Ruling, Verb
from game.saga.pronouns import name_of
from game.scene.drawing import palette
from game.scene.drawing.boxes import Box
from game.scene.panels import body_diagram
from game.scene.shown_figure import known_as
from game.ui.parts.battle.play import Play
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.widgets import Ui

_ACROSS, _DOWN = 4, 4
_PLACE_KEYS = dict(zip(PLACES, "HCATL", strict=True))


class BlowDialog(Dialog):
    """The place is optional, and any answer to "how much" is the last word."""

    def __init__(self, play: Play, number: int, foe: int, rule: Callable[[Ruling], None]) -> None:
        super().__init__(play.app, "")
        self.rules, self.battle, self.rule = play.match.rules, play.match.battle, rule
        self.figure, self.target = self.battle.figures[number], self.battle.figures[foe]
        self.touching = in_contact(self.battle, self.figure, self.target)
        self.missile = self.rules.umpiring.shoots(self.figure) and not self.touching
        self.place = ""

    def _say(self, verb: Verb, amount: int = 0) -> None:
        place = self.place if verb in ("hit", "fell") else ""
        missile = self.missile and verb != "close"
        ruling = Ruling(verb, self.figure.id, self.target.id, None, amount, place, missile)
        self.answer(partial(self.rule, ruling))

    def _choose_place(self, place: str) -> None:
        self.place = "" if place == self.place else place

    def draw(self, ui: Ui) -> None:
        verb = "shoots at" if self.missile else "strikes at"
        title = f"{known_as(self.figure.name)} {verb} {known_as(self.target.name)}"
        body, foot = ui.dialog(title, 980, 660)
        where, how_much = body.columns(1.1, 1, gap=24)
        self._draw_body(ui, where)
        self._draw_damage(ui, how_much)
        back, weapon, close, roll = foot.columns(1, 1.3, 1.3, 1.3, gap=8)
        ui.button(back, "Back", self.back, "Esc")
        if self.rules.umpiring.missile(self.figure):
            other = "It was a blow" if self.missile else "It was a shot"
            ui.button(weapon, other, partial(setattr, self, "missile", not self.missile), "S")
        if not self.touching:
            ui.button(close, "Only closed", partial(self._say, "close"), "O")
        ui.button(roll, "Roll for it", partial(self._say, "allow"), "R")

    def _draw_body(self, ui: Ui, box: Box) -> None:
        ui.label(box.cut_top(34, 4), "Where, if you remember", 22, face="bold")
        buttons = box.cut_right(160, 0).rows(*[1] * len(PLACES), gap=8)
        body = body_diagram.draw_body(ui, box, self.rules.model(self.battle, self.target), 1)
        side, whose = body.height // 6, name_of(self.battle, self.target).His
        for place, button in zip(PLACES, buttons, strict=True):
            choose, chosen = partial(self._choose_place, place), place == self.place
            across, down = BODY_POINTS[place]
            at = body.x + body.width * across, body.y + body.height * down
            spot = Rect(0, 0, side if place in ("chest", "arms") else 2 * side, side)
            if ui.area(spot.move_to(center=at), f"{whose} {place}", choose) or chosen:
                body_diagram.light(ui, body, place)
            body_diagram.lead_to(ui, body, place, button.midleft, chosen)
            ui.button(button, place.capitalize(), choose, _PLACE_KEYS[place], lit=chosen)

    def _draw_damage(self, ui: Ui, box: Box) -> None:
        left = self.rules.strength(self.target.profile)[0]
        heading = box.cut_top(34, 4)
        ui.label(heading.cut_right(130), f"{left} left", 22, palette.BLOOD, "bold", "right")
        ui.label(heading, "Damage, after armour", 22, face="bold")
        missed, stopped = box.cut_top(52, 8).columns(1, 1, gap=6)
        ui.button(missed, "Missed", partial(self._say, "miss"), "M")
        ui.button(stopped, "No harm", partial(self._say, "hit"), "0")
        ui.button(box.cut_bottom(56, 8), "Felled", partial(self._say, "fell"), "F", primary=True)
        rows = box.rows(*[1] * _DOWN, gap=6)
        cells = (cell for row in rows for cell in row.columns(*[1] * _ACROSS, gap=6))
        for damage, cell in enumerate(cells, 1):
            hit = partial(self._say, "hit", damage)
            ui.button(cell, str(damage), hit, lit=damage >= left)
            if damage < 10:
                ui.key(str(damage), hit)
