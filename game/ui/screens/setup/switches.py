"""The rule set's switches, each beside the rule that explains it."""

from functools import partial
from typing import TYPE_CHECKING

from game.ui.screens.rules import RulesScreen
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.widgets import Ui

if TYPE_CHECKING:
    from game.ui.screens.setup.screen import SetupScreen


class Switches(Dialog):
    def __init__(self, setup: "SetupScreen") -> None:
        super().__init__(setup.app, "Switches")
        self.setup = setup

    def throw(self, name: str, value: str) -> None:
        self.setup.change(switches={**self.setup.draft.switches, name: value})

    def explain(self, rule: str) -> None:
        self.app.push(RulesScreen(self.app, rule))

    def draw(self, ui: Ui) -> None:
        preview, draft = self.setup.preview, self.setup.draft
        body, foot = ui.dialog(self.title, 900, 226 + 58 * (len(preview.rules.switches) + 1))
        with ui.scroll(body, "switches") as sheet:
            for switch in preview.rules.switches:
                row = sheet.cut_top(48)
                ui.button(
                    row.cut_right(130), f"Rule {switch.rule}", partial(self.explain, switch.rule)
                )
                ui.label(row.cut_left(210), switch.label)
                values = {it: it.replace("-", " ").capitalize() for it in switch.values}
                ui.tabs(
                    row, preview.switches[switch.name], values, partial(self.throw, switch.name)
                )
            row = sheet.cut_top(48, 0)
            ui.button(row.cut_right(130), "Rule T11", partial(self.explain, "T11"))
            ui.toggle(
                row, "To the last man", draft.last_man, lambda on: self.setup.change(last_man=on)
            )
        reset = partial(self.setup.change, switches={}, last_man=False)
        ui.button(foot.cut_left(300), "The scenario's own", reset, key="S")
        ui.button(foot.cut_right(240), "Done", self.back, key="Esc", primary=True)
