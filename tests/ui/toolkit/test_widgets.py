from functools import partial

import pygame
import pytest

from game.core.errors import BadInput
from game.scene.drawing import furniture
from game.ui.toolkit.dialogs import Ask, Confirm, Menu, Message
from game.ui.toolkit.screen import Screen
from tests.ui.driver import key_events

MEN = [f"Man {number}" for number in range(200)]


class Armoury(Screen):
    """One of every control."""

    def __init__(self, app):
        super().__init__(app)
        self.has = {"weapon": "axe", "helm": False, "ale": 0.5, "name": "", "tab": "Kit", "man": ""}
        self.done, self.unclaimed = [], []

    def setter(self, name):
        return partial(self.has.__setitem__, name)

    def refuse(self):
        raise BadInput("band.toml: line 3: no such axe")

    def handle(self, event):
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.unclaimed.append(event.pos)
        return False

    def draw(self, ui):
        has = self.has
        body, foot = ui.page("Armoury")
        left, right = body.columns(1, 2)
        for man, row in ui.rows(left, "men", MEN):
            ui.item(row, man, partial(self.setter("man"), man), man == has["man"], note="axe")
        sheet = ui.panel(right, furniture.PARCHMENT)
        ui.heading(sheet.cut_top(44), "Hrolf")
        ui.tabs(sheet.cut_top(48), has["tab"], ["Kit", "Paint"], self.setter("tab"))
        weapons = ["axe", "sword", "spear"]
        ui.chooser(sheet.cut_top(48), "Weapon", has["weapon"], weapons, self.setter("weapon"))
        ui.toggle(sheet.cut_top(48), "Helm", has["helm"], self.setter("helm"))
        ui.slider(sheet.cut_top(48), "Ale", has["ale"], self.setter("ale"), caption="some")
        ui.field(sheet.cut_top(48), "Name", has["name"], self.setter("name"), limit=8)
        ui.progress(sheet.cut_top(36), 0.4, "Forging")
        with ui.scroll(sheet, "tale") as inner:
            ui.prose(inner, "He hit him with an axe. " * 150)
        ui.button(foot.cut_right(200), "Buy", lambda: self.done.append("buy"), "B", primary=True)
        ui.button(foot.cut_right(200), "Sell", self.done.clear, "S", disabled="Nobody is buying.")
        ui.button(foot.cut_right(200), "Open", self.refuse, "Ctrl+O")


@pytest.fixture
def armoury(driver):
    return driver.show(Armoury(driver.app))


def tab_to(driver, label):
    for _ in range(40):
        driver.press("Shift+Tab")
        if driver.app.screen.controls.focus == (label, 0):
            return
    raise AssertionError(f"Tab never reached {label}")


def test_every_control_is_whole_at_every_size(driver, armoury):
    driver.audit()


def test_a_button_answers_to_a_click_a_tap_and_its_key(driver, armoury):
    driver.click("Buy")
    driver.tap("Buy")
    driver.press("B")
    assert armoury.done == ["buy"] * 3
    assert armoury.unclaimed == []


def test_a_press_that_slides_off_a_button_does_nothing(driver, armoury):
    driver.drag(driver.find("Buy").center, (500, 5))
    assert armoury.done == []


def test_a_click_on_no_control_goes_to_the_screen(driver, armoury):
    driver.click_at((500, 5))
    assert armoury.unclaimed == [(500, 5)]


def test_a_disabled_button_says_why(driver, armoury):
    driver.press("B", "S")
    assert armoury.done == ["buy"]
    assert driver.sees("Nobody is buying.")
    driver.run(15, dt=5)
    assert not driver.sees("Nobody is buying.")


def test_a_fault_in_a_callback_becomes_a_notice(driver, armoury):
    driver.press("Ctrl+O")
    assert driver.sees("band.toml: line 3: no such axe")


@pytest.mark.parametrize("touch", [False, True])
def test_everything_works_with_no_keyboard(driver, armoury, touch):
    def press(*labels):
        for label in labels:
            driver.click_at(driver.find(label).center, touch)

    press("Paint", "Helm", "Weapon", "spear", "Man 3")
    driver.drag(driver.find("Ale").center, (1023, 0), touch)
    field = driver.find("Name")
    driver.click_at(field.center if touch else (field.right - 12, field.centery), touch)
    press("Þ", "o", "r", "x", "Rub out", "Done")
    assert armoury.has == {
        "weapon": "spear", "helm": True, "ale": 1, "name": "Þor", "tab": "Paint", "man": "Man 3"
    }  # fmt: skip


def test_everything_works_with_no_mouse(driver, armoury):
    tab_to(driver, "Name")
    driver.type("Bs ob")  # B and S are buttons' keys, but not while typing
    driver.press("Home", "Right", "Del", "Del", "End")
    driver.type("-the-long")
    driver.press("Up", "Right", "Right", "Up", "Space", "Up", "Left", "Enter", "Up", "Enter")
    assert armoury.has | {"ale": 0.6, "helm": True, "weapon": "sword"} == armoury.has
    assert (armoury.has["name"], armoury.done) == ("Bob-the-", [])


def test_the_arrows_walk_a_list_past_its_visible_end(driver, armoury):
    driver.press("Tab", "Tab", *["Down"] * 30, "Enter")
    assert armoury.has["man"] == "Man 30"
    assert driver.sees("Man 30")


def test_dragging_a_list_scrolls_it_and_picks_nothing(driver, armoury):
    driver.drag(driver.find("Man 12").center, driver.find("Man 1").center, touch=True)
    assert armoury.has["man"] == ""
    assert driver.sees("Man 24")
    driver.wheel(driver.find("Man 20").center, -1000)
    assert driver.sees("Man 199")


def test_two_presses_in_one_frame_each_meet_the_right_screen(driver, armoury):
    ask = Confirm(driver.app, "Burn it?", "It is dry.", "Burn", lambda: armoury.done.append("burn"))
    driver.show(ask)
    driver.send(*key_events("B"), *key_events("Enter"), *key_events("B"))
    assert armoury.done == ["burn", "buy"]


def test_holding_escape_leaves_only_one_screen(driver, armoury):
    driver.show(Message(driver.app, "Alas", "He is dead."))
    down, _ = key_events("Esc")
    driver.send(down, down, down)
    assert driver.app.screens == [armoury]


def test_a_question_takes_a_name_but_not_an_empty_one(driver, armoury):
    driver.show(Ask(driver.app, "His name", "", armoury.done.append))
    driver.press("Enter")
    driver.type(" Orm ")
    driver.press("Enter")
    assert armoury.done == ["Orm"]


def test_dialogs_are_whole_in_the_least_room(driver, armoury):
    app = driver.app
    for dialog in (
        Message(app, "Alas", "A long tale. " * 400),
        Confirm(app, "Concede?", "The skalds will hear of it.", "Concede", print),
        Menu(app, "Who?", dict.fromkeys(MEN, print), "Man 150"),
        Ask(app, "His name", "W" * 40, print),
    ):
        driver.show(dialog)
        driver.audit(views=[((1024, 768), "largest")])
    driver.press("Esc")
    assert driver.sees("Man 150")


def test_a_field_takes_letters_that_have_no_key_or_no_key_name(driver):
    screen = driver.show(Armoury(driver.app))
    driver.send(key_events("X")[0])  # still down when the field is entered
    driver.click("Name")
    driver.send(*key_events("å", "Å"))
    driver.send(pygame.Event(pygame.TEXTINPUT, text="ð"))
    assert screen.has["name"] == "Åð"


def test_escape_closes_the_keys_on_the_screen(driver, armoury):
    driver.tap("Name")
    assert driver.app.screen is not armoury
    driver.press("Esc")
    assert driver.app.screen is armoury


def test_tab_goes_on_from_a_field_that_was_left(driver, armoury):
    driver.click("Name")
    driver.press("Tab")
    following = armoury.controls.focus
    driver.click("Name")
    driver.press("Esc", "Tab")
    assert armoury.controls.focus == following


def test_a_button_shows_enter_only_while_enter_presses_it(driver):
    driver.show(Confirm(driver.app, "Concede?", "Surely not.", "Concede", print))
    assert driver.sees("Enter")
    driver.press("Tab")
    assert driver.app.screen.controls.focus[0] != "Concede"
    driver.run(0.1)
    assert not driver.sees("Enter")


def test_nothing_is_pointed_at_once_the_mouse_has_left_the_window(driver, armoury):
    driver.point_at(driver.find("Buy").center)
    driver.send(pygame.Event(pygame.WINDOWLEAVE))
    assert not driver.app.surface.get_rect().collidepoint(driver.app.pointer)
