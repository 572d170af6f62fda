"""A decision in the hall: each option with what it does and its odds. And the pedlar's stall."""

from functools import partial
from string import ascii_uppercase

from game.campaign.questions import Decision, Option
from game.core.battle import NOBODY
from game.core.cards import percent
from game.scene.drawing import furniture, palette, text
from game.scene.drawing.boxes import Box
from game.ui.parts import still_battle
from game.ui.screens.feud.progress import Progress
from game.ui.toolkit.controls import Action
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.widgets import Ui

_PLAIN = furniture.IRON._replace(colour=(54, 41, 29), rim=(92, 70, 44), bevel=0.5)
_POINTED = furniture.CHOSEN._replace(colour=(104, 76, 38))
_KEY, _PADDING, _COST = 40, 8, 130
_MOST_IN_FULL = 3  # more options than this would have to be scrolled to


def draw_decision(ui: Ui, box: Box, progress: Progress, decision: Decision) -> None:
    head = box.cut_top(38, 2)
    ui.button(head.cut_right(72), decision.rule, partial(ui.app.go.rules, decision.rule))
    if progress.feud.hotseat:
        name = progress.feud.houses[decision.house].name
        still_battle.draw_banner(ui, head.cut_right(head.units[0] * 0.45), decision.house, name)
    ui.heading(head, decision.title, 30)
    with ui.scroll(box, f"{decision.topic} {decision.house}") as page:
        ui.prose(page, decision.prompt, 20, gap=8)
        options = [option for option in decision.options if not option.again]
        for number, option in enumerate(options, 1):
            choose = partial(progress.choose, option.key)
            default, brief = option.key == decision.default, len(options) > _MOST_IN_FULL
            _draw_option(ui, page, str(number), option, choose, default, brief)
        if len(options) < len(decision.options):
            browse = Option("", "Choose for myself", "Buy one thing at a time.")
            stall = partial(ui.app.push, Stall(progress))
            _draw_option(ui, page, str(len(options) + 1), browse, stall)


def _draw_option(
    ui: Ui,
    page: Box,
    key: str,
    option: Option,
    action: Action,
    default: bool = False,
    brief: bool = False,
) -> None:
    """A `brief` one has what it does beside its name, if there is room."""
    room = page.width - ui.px(_KEY + 3 * _PADDING)
    odds = [
        run
        for words, chance in option.odds
        for run in (
            (f"{percent(chance)} ", ui.style(19, palette.GOLD, "bold")),
            (f"{words}   ", ui.style(19)),
        )
    ]
    name = text.width(option.label, ui.style(22, face="bold")) / ui.scale
    brief = brief and text.width(option.does, ui.style(19)) < room - ui.px(name + 16 + _COST)
    does = 0 if brief else text.height(option.does, room, ui.style(19)) / ui.scale
    chances = text.flow_height(odds, room) / ui.scale if odds else 0
    row = page.cut_top(28 + does + chances + 2 * _PADDING - 2, 6)
    pointed = ui.area(row.inset(3), option.label, action)
    ui.plate(row.inset(3, 0), _POINTED if pointed else furniture.CHOSEN if default else _PLAIN)
    ui.key(key, action)
    row = row.inset(_PADDING, _PADDING - 2)
    furniture.tag(ui.surface, key, row.cut_left(_KEY, 0).center, ui.scale)
    line = row.cut_top(28, 0)
    if option.cost:
        ui.label(line.cut_right(_COST), f"{option.cost} silver ", 19, palette.GOLD, "bold", "right")
    ui.label(line, option.label, 22, palette.CREAM, "bold")
    row.width = room
    if brief:
        line.cut_left(name, 16)
        ui.label(line, option.does, 19, palette.PARCHMENT)
    else:
        ui.prose(row, option.does, 19, palette.PARCHMENT, gap=0)
    if odds:
        text.flow(ui.surface, odds, row)


class Stall(Dialog):
    """Single purchases, each beside the man that it is for."""

    def __init__(self, progress: Progress) -> None:
        super().__init__(progress.app, "The pedlar's wares")
        assert isinstance(progress.waiting, Decision)
        self.progress, self.house = progress, progress.waiting.house

    def wares(self) -> list[Option]:
        decision = self.progress.waiting
        if isinstance(decision, Decision) and decision.house == self.house:
            return [option for option in decision.options if option.again]
        return []

    def buy(self, option: Option) -> None:
        self.progress.choose(option.key)
        self.app.sound.play("armour")
        if not self.wares():
            self.back()

    def draw(self, ui: Ui) -> None:
        wares = self.wares()
        body, foot = ui.dialog(self.title, 900, 260 + 76 * len(wares))
        with ui.scroll(ui.panel(body, furniture.OAK), "wares") as page:
            for number, option in enumerate(wares, 1):
                top, rest = page.top, page.copy()
                face = rest.cut_left(66, 6).cut_top(66)
                if option.man != NOBODY:
                    ui.portrait(self.progress.shown(self.progress.feud.men[option.man]), face)
                key = str(number % 10) if number <= 10 else ascii_uppercase[(number - 11) % 26]
                _draw_option(ui, rest, key, option, partial(self.buy, option))
                page.cut_top((rest.top - top) / ui.scale, 0)
        ui.button(foot.cut_right(260), "Done", self.back, "Enter", primary=True)
        silver = f"{self.progress.feud.houses[self.house].silver} silver in the chest"
        ui.label(foot, silver, 26, palette.CREAM, "title")
