"""The rule set's switches, each beside the rule that explains it."""

from functools import partial

from game.ui.parts.match_up.choices import MatchUp
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.widgets import Ui


class Switches(Dialog):
    def __init__(self, match_up: MatchUp) -> None:
        super().__init__(match_up.app, "Switches")
        self.match_up = match_up

    def set_switch(self, name: str, value: str) -> None:
        self.match_up.change(switches={**self.match_up.draft.switches, name: value})

    def draw(self, ui: Ui) -> None:
        preview, draft = self.match_up.preview, self.match_up.draft
        body, foot = ui.dialog(self.title, 900, 226 + 58 * (len(preview.rules.switches) + 1))
        with ui.scroll(body, "switches") as sheet:
            for switch in preview.rules.switches:
                row = sheet.cut_top(48)
                ui.button(
                    row.cut_right(130),
                    f"Rule {switch.rule}",
                    partial(self.app.go.rules, switch.rule),
                )
                ui.label(row.cut_left(210), switch.label)
                values = {it: it.replace("-", " ").capitalize() for it in switch.values}
                ui.tabs(
                    row,
                    preview.switches[switch.name],
                    values,
                    partial(self.set_switch, switch.name),
                )
            row = sheet.cut_top(48, 0)
            ui.button(row.cut_right(130), "Rule T11", partial(self.app.go.rules, "T11"))
            ui.toggle(
                row, "To the last man", draft.last_man, lambda on: self.match_up.change(last_man=on)
            )
        reset = partial(self.match_up.change, switches={}, last_man=False)
        ui.button(foot.cut_left(300), "The scenario's own", reset, key="S")
        ui.button(foot.cut_right(240), "Done", self.back, key="Esc", primary=True)
