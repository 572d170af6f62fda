"""The settings screen."""

from game.ui.toolkit import display
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.settings import TEXT_SIZES
from game.ui.toolkit.widgets import Ui

_SPEEDS = {0.5: "Slow", 1.0: "Normal", 2.0: "Fast", 4.0: "Furious"}
_CLOSE_UPS = {"none": "None", "card": "Small", "some": "Kills large", "all": "All large"}
_SIZES = {size: size.capitalize() for size in TEXT_SIZES}


class SettingsScreen(Screen):
    dialog = True

    def set_volume(self, volume: float) -> None:
        if volume != self.app.settings.volume:
            self.app.change(volume=volume, mute=False)
            self.app.sound.play("shield")

    def draw(self, ui: Ui) -> None:
        settings, change = self.app.settings, self.app.change
        body, foot = ui.dialog("Settings", 840, 802)
        rows = [body.cut_top(48) for _ in range(10)]
        for row, label in (
            (rows[0], "Text size"),
            (rows[1], "Battle speed"),
            (rows[2], "Close-ups"),
        ):
            ui.label(row.cut_left(160), label)
        ui.tabs(rows[0], str(settings.text_size), _SIZES, lambda size: change(text_size=size))
        ui.tabs(rows[1], settings.speed, _SPEEDS, lambda speed: change(speed=speed))
        ui.tabs(rows[2], str(settings.close_ups), _CLOSE_UPS, lambda how: change(close_ups=how))
        ui.slider(
            rows[3], "Volume", settings.volume, self.set_volume, caption=f"{settings.volume:.0%}"
        )
        ui.toggle(rows[4], "Mute", settings.mute, lambda on: change(mute=on))
        if len(monitors := display.monitors()) > 1:
            names = {n: f"Monitor {n}: {size[0]} × {size[1]}" for n, size in monitors.items()}
            box = rows[5].cut_right(400)
            ui.chooser(box, "", self.app.monitor, names, lambda number: change(monitor=number))
        ui.toggle(
            rows[5], "Full screen (F11)", settings.full_screen, lambda on: change(full_screen=on)
        )
        ui.toggle(rows[6], "Blood", settings.blood, lambda on: change(blood=on))
        whole = settings.whole_board
        ui.toggle(rows[7], "Always show the whole board", whole, lambda on: change(whole_board=on))
        calm = settings.reduced_motion
        ui.toggle(rows[8], "Reduced motion", calm, lambda on: change(reduced_motion=on))
        bar = settings.show_chance
        ui.toggle(rows[9], "Show the chance of winning", bar, lambda on: change(show_chance=on))
        ui.button(foot.centred(260, 99), "Done", self.back, key="Esc", primary=True)
