"""One man: his miniature, his kit and his life so far."""

from pygame import Rect

from game import campaign
from game.campaign.state import Feud, Man
from game.scene.drawing import furniture, palette
from game.scene.drawing.boxes import Box
from game.scene.hall.household import is_laid_up, shown_man
from game.ui.parts.kit_editor import showcase
from game.ui.parts.kit_editor.turntable import Turntable
from game.ui.toolkit.app import App
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.widgets import Ui

_RANKS = 5


def draw_rank(ui: Ui, box: Rect, man: Man) -> None:
    """A row of studs, gilded up to his rank."""
    size = 5 * ui.scale
    for rank in range(_RANKS):
        x, y = box.centerx + round((rank - 2) * size * 2.7), box.centery
        stud = [(x - size, y), (x, y - size), (x + size, y), (x, y + size)]
        furniture.polygon(ui.surface, stud, palette.GOLD if rank < man.rank else (84, 68, 48))


class StoryDialog(Dialog):
    """It turns to everyone who has belonged to his house, the dead included."""

    def __init__(self, app: App, feud: Feud, man: Man) -> None:
        super().__init__(app, man.called)
        gone = [it for it in feud.men if it.house == man.house and it.fate != "living"]
        self.feud, self.men = feud, [*feud.roster(man.house), *gone]
        self.turntable = Turntable()
        self.show(man)

    def show(self, man: Man) -> None:
        self.man, self.title = man, man.called
        self.shown = shown_man(self.feud, man, self.app.settings.blood)
        self.story = campaign.story(self.feud, man.id)
        self.controls.scrollers.clear()

    def turn(self, by: int) -> None:
        self.show(self.men[(self.men.index(self.man) + by) % len(self.men)])

    def standing(self) -> str:
        man, house = self.man, self.feud.houses[self.man.house]
        parts = [f"{campaign.title(man).capitalize()}, rank {man.rank}"]
        if man.fate != "living":
            return f"{parts[0]} · {man.fate}"
        if man.id == house.chief:
            parts.append("chief")
        if man.rank < _RANKS:
            parts.append(
                f"{man.deeds} of {campaign.deeds_needed(man)} deeds to rank {man.rank + 1}"
            )
        if is_laid_up(self.feud, man):
            parts.append("laid up")
        return " · ".join(parts)

    def draw(self, ui: Ui) -> None:
        body, foot = ui.dialog(self.title, 1120, 740)
        stand = body.cut_left(min(380, body.units[0] * 0.36), 22)
        self._draw_kit(ui, stand.cut_bottom(56))
        showcase.draw_photograph(ui, self.turntable.draw(ui, stand, self.shown.model), self.shown)
        with ui.scroll(body, "story") as page:
            ui.prose(
                page, self.standing(), 22, palette.SIDE_ON_PAPER[self.man.house], "bold", gap=4
            )
            kit = ", ".join(self.shown.card.kit).replace("-", " ").capitalize() or "Bare hands"
            ui.prose(page, f"{kit}.", 19, palette.FADED_INK, gap=14)
            for sentence in self.story:
                ui.prose(page, sentence, 22, gap=7)
        ui.button(foot.cut_left(200), "Previous", lambda: self.turn(-1), "P")
        ui.button(foot.cut_left(200), "Next", lambda: self.turn(1), "N")
        ui.button(foot.cut_right(260), "So be it", self.back, "Enter", primary=True)

    def _draw_kit(self, ui: Ui, row: Box) -> None:
        shown = self.shown
        ui.plate(row, furniture.WELL)
        badge = row.cut_right(54, 0)
        furniture.badge(ui.surface, badge.center, self.man.house, str(shown.card.full), ui.scale)
        step = min(52, row.units[0] / max(1, len(shown.icons)))
        for word in shown.icons:
            icon = ui.studio.kit(word, shown.model, ui.px(step - 4)).surface
            ui.surface.blit(icon, icon.get_rect(center=row.cut_left(step, 0).center))
