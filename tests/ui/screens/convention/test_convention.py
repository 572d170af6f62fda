import shutil
from pathlib import Path
from random import Random

import pygame
import pytest
from msgspec.structs import replace
from pygame.event import Event

from game.core.match import HUMAN
from game.files import saves
from game.files.library import available, own_folder
from game.rules import RULE_SETS
from game.ui.parts.battle import runner
from game.ui.parts.lessons.stagings import stagings
from game.ui.screens.convention import host_files, playlist
from game.ui.screens.convention.battles import Show, Visit
from game.ui.screens.convention.card_screen import FreshCards
from game.ui.screens.convention.day import Day
from game.ui.screens.convention.desk import HostDesk, KeyPad
from game.ui.screens.convention.dialogs import StillThere
from game.ui.screens.convention.host_files import Host
from game.ui.screens.title import TitleScreen
from tests.benchmarks.soak import Soak, on_top

SAMPLES = Path(__file__).parent / "samples"
VIEWS = (((1024, 768), "largest"), ((1920, 1080), "normal"))


def on(driver, kind):
    return lambda: isinstance(on_top(driver.app), kind)


def test_it_shows_battles_explains_their_rules_and_keeps_the_tally(driver, table, pass_time, home):
    show = on_top(driver.app)
    pass_time(lambda: show.commentary.rule == "E9")
    assert driver.sees(stagings()["E9"][0].say) and driver.sees(show.commentary.words)
    pass_time(lambda: driver.app.screen is table)
    assert driver.sees("The board of the day") and driver.sees(table.records.day.deeds[0].figure)
    assert (table.records.day.battles, table.records.day.played) == (1, 0)
    assert table.records.day.felled == sum(figure.fallen for figure in show.match.battle.figures)
    assert host_files.load(Day) == (table.records.day, "")
    pass_time(on(driver, Show))
    assert not list(home.rglob("*.erik"))


def test_the_show_has_the_chance_of_winning_on_the_board_and_the_close_up(driver, table, pass_time):
    screen = driver.app.screen
    playback, opening = screen.play.playback, screen.meter.shown
    assert not driver.app.settings.show_chance and driver.sees("Chance of winning")
    pass_time(lambda: playback.frame.shot and playback.frame.shot.grown == 1, dt=0.2)
    assert driver.sees("Chance of winning") and screen.meter.shown != opening


def test_a_visitor_takes_over_plays_by_touch_and_signs_the_board(driver, table, pass_time):
    match = driver.app.screen.match
    table.records.host = replace(table.records.host, idle=3600)
    driver.click_at((300, 300), touch=True)
    driver.audit(views=VIEWS)
    driver.tap("Blue: Men of Saltwick")
    visit = on_top(driver.app)
    assert visit.match is match and match.players == ("thrall", HUMAN)
    while not match.battle.result:
        pass_time(lambda: visit.play.runner.asking or match.battle.result, dt=5)
        if visit.play.runner.asking:
            driver.click_at(driver.app.screen.controls.declared[1].rect.center, touch=True)
    pass_time(on(driver, FreshCards), dt=5)
    driver.tap("Put your name on it")
    driver.type("Þóra")
    driver.tap("Done")
    driver.audit(views=VIEWS)
    assert driver.sees(driver.app.screen.card.title) and driver.sees("Þóra")
    driver.run(1, 1)
    driver.tap("Next visitor")
    assert driver.sees("Pick up an axe")
    ((kept,),) = table.records.shelf.read()[0].values()
    assert kept.outing.cards[0].visitor == "Þóra" and kept.record().events() == match.events
    day = host_files.load(Day)[0]
    assert (day.deeds[0].visitor, day.played, day.visitors_won + day.computer_won) == ("Þóra", 1, 1)


def test_left_idle_it_asks_once_and_goes_back_to_showing(driver, table, pass_time):
    driver.press("X", "2", "V")
    visit = on_top(driver.app)
    assert visit.match.players == (HUMAN, HUMAN) and driver.app.settings.speed == 2
    pass_time(on(driver, StillThere), seconds=table.records.host.idle + 2)
    driver.press("Q")
    assert on_top(driver.app) is visit
    pass_time(on(driver, StillThere), seconds=table.records.host.idle + 2)
    pass_time(on(driver, Show), seconds=30)
    assert (table.records.day.battles, driver.app.settings.speed) == (0, 1)


def test_the_clock_calls_the_last_round_and_t12_decides(driver, table, pass_time):
    table.fight_briefly((HUMAN, HUMAN))
    visit = on_top(driver.app)
    visit.clock = 0.01
    driver.run(0.1, 0.1)
    while visit.play.runner.asking:
        visit.play.runner.finish()
    assert (visit.match.battle.round, visit.match.events[-1].rule) == (1, "T12")


def test_quitting_settings_and_files_are_behind_the_key(driver, table):
    app = driver.app
    driver.drop(SAMPLES / "host-1.json")
    driver.send(Event(pygame.WINDOWCLOSE), Event(pygame.QUIT))
    assert app.running and isinstance(app.screen, KeyPad)
    driver.audit(views=VIEWS)
    driver.press(*"1234", "F11")
    assert driver.sees("That is not the key.") and not app.settings.full_screen
    for digit in "1066":
        driver.tap(digit)
    driver.tap("Leave convention mode")
    assert isinstance(app.screen, TitleScreen) and app.kiosk is None


def test_enter_ends_the_typing_so_that_one_escape_locks_the_desk(driver, table):
    driver.press("F10", *"1066")
    driver.click("Club's name")
    driver.type("Club")
    driver.press("Enter", "Esc")
    assert not table.unlocked


def test_the_host_sets_the_table_and_an_idle_desk_locks_itself(driver, table, pass_time):
    driver.press("F10", *"1066")
    driver.click("Club's name")
    driver.type("Club")
    for label in ("ERIK rules", "Land of Ice rules", "Vikings rules", "Change the key", *"4321"):
        driver.tap(label)
    assert host_files.load(Host)[0] == Host(1, "4321", "Club", rules_left_out={"erik", "ice"})
    driver.app.notices.seconds_left.clear()
    driver.audit(views=VIEWS)
    pass_time(lambda: not on(driver, HostDesk | StillThere)(), seconds=table.records.host.idle + 2)
    assert isinstance(on_top(driver.app), Show) and driver.sees("Club")
    assert table.playlist.next().rules == "vikings"


def test_the_longest_banner_and_a_full_board_are_whole(driver, table):
    table.records.host = replace(
        table.records.host, banner="Wide Wargames Society of West Wessex " * 2
    )
    table.records.host = replace(
        table.records.host, banner=table.records.host.banner[: host_files.LONGEST_BANNER]
    )
    driver.audit(views=VIEWS)
    shutil.copytree(SAMPLES, host_files.folder(), dirs_exist_ok=True)
    (host_files.folder() / "day-1.json").replace(host_files.path_of(Day))
    stored = host_files.load(Day)[0]
    table.records.day.deeds = [replace(stored.deeds[0], figure="W" * 20, visitor="M" * 20)] * 8
    table.show_day_board()
    driver.run(0.1, 0.1)
    driver.audit(may_shorten=["W" * 20], views=VIEWS)


def test_the_playlist_goes_round_and_passes_over_a_broken_scenario(home):
    own_folder("scenario").mkdir(parents=True)
    (own_folder("scenario") / "mine.toml").write_text("title = ", encoding="utf-8")
    others = frozenset(available("scenario")) - {"mine", "the-ford"}
    fights = playlist.Playlist(Host(scenarios_left_out=others), Random(1))
    assert {fights.next().rules for _ in range(4)} == set(RULE_SETS)
    assert "mine.toml" in host_files.errors()[0].read_text(encoding="utf-8")


@pytest.mark.parametrize("fault", ["crash", "illegal choice", "hang"])
def test_an_error_is_logged_with_its_replay_and_the_show_goes_on(
    driver, table, pass_time, monkeypatch, fault
):
    broken = driver.app.screen.match
    pass_time(lambda: broken.battle.round == 2)
    faults = {
        "crash": lambda *_: 1 / 0,
        "illegal choice": lambda *_: runner.Choice("knit"),
        "hang": lambda *_: None,
    }
    with monkeypatch.context() as patch:
        patch.setattr(runner, "think", faults[fault])
        pass_time(lambda: table.errors, seconds=120)
    (log,) = host_files.errors()
    assert f"seed {broken.seed}" in log.read_text(encoding="utf-8")
    assert saves.read(log.with_suffix(".erik")).record.events() == broken.record.events()
    pass_time(on(driver, Show), seconds=15)
    assert table.errors == 1


def test_a_board_of_the_day_that_cannot_be_drawn_is_passed_over(driver, table, monkeypatch):
    monkeypatch.setattr("game.ui.screens.convention.screen.draw_day", lambda *_: 1 / 0)
    table.show_day_board()
    driver.run(0.3, 0.1)
    assert isinstance(on_top(driver.app), Show) and table.errors == 1


def test_ten_battles_with_visitors_who_press_anything(driver):
    soak = Soak(driver, seed=1)
    soak.run_until(10, crowd=0.4)
    assert [path.read_text(encoding="utf-8") for path in host_files.errors()] == []
    assert any(played for _, played in soak.finished)


def test_the_log_is_bounded(driver, table):
    for _ in range(host_files.ERRORS_KEPT + 5):
        host_files.log_error(ValueError("no"), driver.app.screen.match.record)
    assert len(list((host_files.folder() / "errors").iterdir())) == 2 * host_files.ERRORS_KEPT


def test_a_folder_that_cannot_be_written_stops_nothing(driver, table, home):
    home.mkdir(exist_ok=True)
    host_files.folder().write_text("in the way", encoding="utf-8")
    host_files.log_error(ValueError("no"))
    driver.press("F10", *"1066")
    assert isinstance(driver.app.screen, HostDesk) and driver.sees("It will last until you quit.")
    driver.press("Esc", "X", "1")
    assert isinstance(on_top(driver.app), Visit)


def test_the_first_formats_are_read_and_a_new_day_wipes_the_board(driver, table):
    host_files.folder().mkdir(parents=True)
    for kind, name in ((Host, "host-1.json"), (Day, "day-1.json")):
        shutil.copy(SAMPLES / name, host_files.path_of(kind))
    assert host_files.load(Host)[0].banner == "Saltwick Wargames Club"
    table.records.day = host_files.load(Day)[0]
    assert (table.records.day.battles, table.records.day.deeds[0].name) == (31, "Hrolf (Anna)")
    table.show_day_board()
    driver.run(0.1, 0.1)
    assert table.records.day == Day()


@pytest.mark.parametrize("content", ["{", '{"key": "12"}', '{"version": 2}', '{"idel": 30}'])
def test_bad_settings_are_named_and_set_aside(content):
    host_files.folder().mkdir(parents=True)
    host_files.path_of(Host).write_text(content, encoding="utf-8")
    host, fault = host_files.load(Host)
    assert host == Host() and "host.json" in fault
    assert (host_files.folder() / "host.bad").read_text(encoding="utf-8") == content
