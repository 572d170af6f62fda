"""Beginning a feud, or opening one that is kept."""

from functools import partial
from pathlib import Path

from game import campaign
from game.campaign.questions import Fight
from game.campaign.state import Feud
from game.core.errors import BadInput
from game.core.match import HUMAN
from game.core.setup import Side
from game.files import feuds
from game.files.feuds import FeudFile
from game.files.warbands import open_warband
from game.rules import RULE_SETS
from game.scene.drawing import furniture, palette
from game.scene.drawing.boxes import Box
from game.scene.hall.household import shown_man
from game.ui.draft import fresh_seed
from game.ui.parts import still_battle
from game.ui.parts.library_picker import LibraryPicker, briefly, vet
from game.ui.screens.feud.band import BandView, cut_picture
from game.ui.screens.feud.screen import FeudScreen, OpenBattle
from game.ui.toolkit.app import App
from game.ui.toolkit.dialogs import Confirm, Menu, Message
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Ui

_LEVELS = {"thrall": "Thrall: easy", "karl": "Karl: fair", "jarl": "Jarl: hard"}
_ABOUT = {
    "": "Nine battles in three years, in an evening. Defeat ends nothing, the computer will fight "
    "any battle for you, and every step is saved.",
    "brisk": "A failed move roll still gives an inch, so nobody stands idle. Bows are slower.",
    "cunning": "As Brisk, but a leader's shout makes two men exchange move rolls, and three points "
    "of resolve each buy a second roll or a surer blow.",
}


def open_feud(app: App, path: Path, open_battle: OpenBattle) -> None:
    """Play on from a file. Of a damaged one, offer its last sound state."""
    if any(isinstance(it, FeudScreen) and it.progress.kept.path == path for it in app.screens):
        app.notify("That feud is open already.")
        return
    try:
        kept = feuds.read(path, Feud, salvage=True)
    except BadInput as bad:
        app.push(Message(app, "It will not open", briefly(str(bad), [path])))
        return
    resume = partial(_resume, app, kept, open_battle)
    if kept.fault:
        words = briefly(kept.fault, [path])
        app.push(Confirm(app, "A damaged feud", words, "Open that much", resume))
    else:
        resume()


def _resume(app: App, kept: FeudFile[Feud], open_battle: OpenBattle) -> None:
    screen = FeudScreen(app, kept, open_battle)
    screen.news.skip()
    app.push(screen)
    if isinstance(screen.progress.waiting, Fight) and kept.battle():
        screen.fight()


def _stage(feud: feuds.Summary) -> str:
    return "Damaged" if feud.fault else "Over" if feud.over else f"Battle {feud.number}"


class StartScreen(Screen):
    """The house on show is the very one that begins."""

    def __init__(self, app: App, open_battle: OpenBattle) -> None:
        super().__init__(app)
        self.open_battle = open_battle
        self.seed, self.rules, self.level, self.hotseat = fresh_seed(), "erik", "thrall", False
        self.bands: tuple[Side | None, Side | None] = None, None
        self.preset = ""
        self.house = 0  # on show
        self.earlier = feuds.kept_feuds()
        self.band = BandView(app, lambda man: self.shown[man.id])
        self.change()

    def change(self, **choices: object) -> None:
        """A choice that no feud can begin with is refused, and changes nothing."""
        before = {name: getattr(self, name) for name in choices}
        vars(self).update(choices)
        players = HUMAN, HUMAN if self.hotseat else self.level
        try:
            self.feud = campaign.begin(self.seed, self.rules, players, self.bands, self.preset)
        except BadInput:
            vars(self).update(before)
            raise
        self.shown = {man.id: shown_man(self.feud, man) for man in self.feud.men}
        self.genealogy = campaign.saga(self.feud).genealogy

    def take_band(self, path: str | None) -> None:
        band = open_warband(Path(path)).side if path else None
        self.change(bands=(self.bands[0], band) if self.house else (band, self.bands[1]))

    def roll(self) -> None:
        if self.bands[self.house]:
            self.take_band(None)
        else:
            self.change(seed=fresh_seed())

    def dropped(self, path: Path) -> None:
        if vet(self.app, "warband", path):
            self.take_band(str(path))

    def begin(self) -> None:
        kept = FeudFile.new(self.feud, campaign.title_of(self.feud))
        if warning := kept.save(self.feud):
            self.app.notify(warning)
        self.app.replace(FeudScreen(self.app, kept, self.open_battle))

    def list_earlier(self) -> None:
        def play(path: Path) -> None:
            self.app.pop()
            self.app.go.feud(path)

        entries = [(f"{_stage(it)}: {it.title}", partial(play, it.path)) for it in self.earlier]
        self.app.push(Menu(self.app, "Earlier feuds", entries))

    def draw(self, ui: Ui) -> None:
        body, foot = ui.page("The Feud")
        for house, box in enumerate(body.cut_top(52, 10).columns(1, 1)):
            name = self.feud.houses[house].name
            ui.area(box, name, partial(setattr, self, "house", house))
            whose = f"Player {house + 1}" if self.hotseat else ("Yours", "The rival")[house]
            still_battle.draw_banner(ui, box, house, name, whose)
        ui.key("V", partial(setattr, self, "house", 1 - self.house))
        picture = cut_picture(body)
        self.band.draw_hall(ui, picture, self.feud, self.house)
        left, right = body.columns(1, 1, gap=16)
        with ui.scroll(ui.panel(left, furniture.PARCHMENT), "genealogy") as page:
            ui.prose(page, campaign.title_of(self.feud), 30, face="title", gap=6)
            for paragraph in self.genealogy:
                ui.prose(page, paragraph, 21)
        self._draw_choices(ui, right)
        ui.button(foot.cut_right(300), "Begin the feud", self.begin, "Enter", primary=True)
        ui.button(foot.cut_left(140), "Rules", partial(self.app.go.rules, "F1"), "R")
        if self.earlier:
            ui.button(foot.cut_left(240), "Earlier feuds", self.list_earlier, "E")

    def _draw_choices(self, ui: Ui, box: Box) -> None:
        seats = {False: "Solo", True: "Hotseat: two players"}
        ui.tabs(box.cut_top(44, 8), self.hotseat, seats, lambda it: self.change(hotseat=it))
        modes = {name: rules.title for name, rules in RULE_SETS.items()}
        ui.tabs(box.cut_top(44, 8), self.rules, modes, lambda it: self.change(rules=it, preset=""))
        # A preset that changes nothing would leave the feud's own switches, so it is not offered.
        presets = {it: it.capitalize() for it, on in RULE_SETS[self.rules].presets.items() if on}
        if len(presets) > 1:
            preset = self.preset or next(iter(presets))
            ui.tabs(box.cut_top(44, 8), preset, presets, lambda it: self.change(preset=it))
        row = box.cut_top(44, 8)
        if self.hotseat:
            ui.label(row, "Press a banner to see that house.", 20, palette.DIM, align="centre")
        else:
            ui.tabs(row, self.level, _LEVELS, lambda it: self.change(level=it))
        rolled, own = box.cut_top(44, 8).columns(1, 1, gap=6)
        is_own = self.bands[self.house] is not None
        ui.button(rolled, "Roll a band", self.roll, "N", lit=not is_own)
        picker = partial(LibraryPicker, self.app, "warband", self.take_band, own=False)
        ui.button(own, "One of my own", lambda: self.app.push(picker()), "W", lit=is_own)
        if box.units[1] > 54:
            ui.paragraph(box.inset(4, 0), _ABOUT.get(self.preset, _ABOUT[""]), 19, palette.DIM)
