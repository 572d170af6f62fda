from dataclasses import replace

from game.files.scenarios import load_setup
from game.ui.draft import SOLO
from game.ui.parts.battle.menu import Entry, FullMenu
from game.ui.parts.battle.occasion import Occasion
from game.ui.parts.battle.play import Play
from game.ui.parts.captions import draw_caption
from game.ui.parts.launch import begin


class Wedding(Occasion):
    captioned = True

    def __init__(self, app):
        super().__init__(Play(app, begin(load_setup(), SOLO, 1)))
        self.saved, self.endings = [], 0
        self.play.start()

    def save(self):
        self.saved.append(len(self.play.match.events))

    def open_menu(self):
        entries = [Entry("Go home", "G", lambda: self.play.concede(0))]
        self.app.push(FullMenu(self.play, entries, self.app.pop))

    def amend(self, marks, panels):
        return marks, replace(panels, players=("Groom", "In-laws"))

    def draw_caption(self, ui, box):
        draw_caption(ui, box, "It began with a cheese.")

    def finish(self):
        self.endings += 1


def test_an_occasion_has_its_own_saving_menu_words_and_ending(driver, home):
    wedding = Wedding(driver.app)
    driver.app.go.open_battle(wedding)
    driver.run(0.1, 0.1)
    assert len(wedding.saved) == 1
    assert driver.sees("It began with a cheese.") and driver.sees("In-laws")
    driver.press("Esc")
    assert "Save as" not in driver.labels
    driver.click("Go home")
    driver.run(20, 1)
    assert wedding.saved[-1] == len(wedding.play.match.events) > wedding.saved[0]
    assert wedding.endings == 1
    assert not list(home.rglob("*.erik"))
