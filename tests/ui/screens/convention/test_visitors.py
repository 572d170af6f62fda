"""A visitor's mark, his next figure, his card, and what the host does with it."""

import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.core.match import HUMAN, Match
from game.core.record import Record
from game.export.visitors.exploits import Stint
from game.rules import rule_set
from game.ui.screens.convention import day, host_files
from game.ui.screens.convention.card_screen import PHOTOGRAPH, FreshCards
from game.ui.screens.convention.claims import Claims
from game.ui.screens.convention.claims_screen import ClaimsScreen
from game.ui.screens.convention.day import Day
from game.ui.screens.convention.dialogs import StillThere
from game.ui.screens.convention.offer import OfferDialog
from game.ui.screens.convention.party import Party
from game.ui.screens.convention.records import Records
from tests.battles import fought

SMALLEST = (((1024, 768), "largest"),)
NAMES = ("Annabel", "<b>{0}", "W" * 20, "Di", "Ed", "Flo")


def party_of(table, record, names=NAMES):
    claims = Claims()
    for figure, name in zip(record.start.figures, names, strict=False):
        claims.claim(record.start, figure, name)
    table.show_day_board()
    party = Party(table, Match(rule_set("erik"), record), claims)
    table._open(party)
    return party


@pytest.fixture
def cards(driver, table):
    """Six visitors have just finished a battle."""
    party_of(table, fought()).finish()
    driver.run(1, 1)
    return driver.app.screen


def test_marks_are_worn_and_one_who_falls_is_offered_another_at_once(driver, table, pass_time):
    start = fought().start
    party = party_of(table, Record(fought().revision, 1, (HUMAN, HUMAN), start), NAMES[:2])
    pass_time(lambda: party.runner.asking and not party.play.playback.busy)
    assert driver.proof().words.count(NAMES[1]) == 2, "on the board and in the roster"
    dead = replace(party.match.battle.figures[0], fate="dead")
    party.match.edit(
        "fall", lambda live: live.update(figures=live.battle.with_figure(dead).figures)
    )
    party.runner.changed()
    moment = len(party.match.events)
    driver.run(0.1, 0.1)
    assert isinstance(driver.app.screen, OfferDialog) and len(party.match.events) == moment
    driver.audit(views=SMALLEST)
    driver.tap("Figure 3")
    assert party.claims.worn[3] == party.claims.worn[0] != party.claims.worn[1]
    assert party.players[0].stints == [Stint(0), Stint(3, moment)]


def test_a_close_up_names_the_visitor(driver, table):
    party = party_of(table, fought())
    playback = party.play.playback
    driver.app.settings = replace(driver.app.settings, close_ups="all")
    blow = next(n for n, it in enumerate(playback.events) if it.kind == "wound" and it.actor < 6)
    playback.scrub(blow, 0)
    driver.run(0.1, 0.1)
    shot = playback.frame.shot
    (name,) = (NAMES[number] for number in shot.script.actors if number < 6)
    assert shot.grown == 1 and sum(words[:4] == name[:4] for words in driver.proof().words) == 2


def test_everybody_gets_a_card_and_the_same_people_play_again(driver, table, cards):
    table.records.host = replace(table.records.host, banner="W" * host_files.LONGEST_BANNER)
    assert [card.visitor for card in cards.cards] == list(NAMES)
    driver.press("Enter", "Enter")
    assert driver.sees(cards.cards[2].title) and driver.sees(cards.cards[2].saga)
    driver.audit(may_shorten=["W" * 20], views=SMALLEST)
    driver.tap("Again")
    assert isinstance(driver.app.screen, ClaimsScreen)
    assert driver.app.screen.claims.owners == dict(enumerate(NAMES))


def test_a_card_waits_for_its_photograph(driver, table, cards):
    driver.run(PHOTOGRAPH - 5, PHOTOGRAPH - 5)
    assert driver.app.screen is cards
    driver.run(10, 10)
    assert isinstance(driver.app.screen, StillThere)


def test_a_card_that_cannot_be_kept_is_still_shown(driver, table):
    host_files.folder().mkdir(parents=True)
    table.records.shelf.folder.write_text("in the way", encoding="utf-8")
    party_of(table, fought()).finish()
    driver.press("Esc")  # meant for the battle
    assert isinstance(driver.app.screen, FreshCards) and driver.sees("photograph it now")


def test_the_host_opens_a_battle_and_erases_every_name(driver, table, cards, home):
    def named():
        files = (path for path in home.rglob("*") if path.is_file())
        return [path for path in files if b"Annabel" in path.read_bytes()]

    other_window = Records(driver.app)
    host_files.log_error(ValueError("Annabel"), fought())
    (host_files.folder() / "day.bad").write_text("Annabel", encoding="utf-8")
    assert len(named()) >= 3 and not list((home / "saves").glob("*"))
    driver.press("F10", *"1066")
    driver.tap("Visitors' cards")
    driver.audit(may_shorten=["Annabel"], views=SMALLEST)
    driver.tap("Watch")
    assert driver.app.screen.chronicle.events == fought().events()
    driver.app.pop()
    driver.run(0.1, 0.1)
    driver.tap("Erase the day")
    driver.tap("Erase it all")
    other_window.store(other_window.day)
    assert driver.sees("No cards yet") and not named() and not list(home.rglob("*.erik"))
    assert not other_window.day.deeds


def test_a_battle_that_ends_after_midnight_is_the_new_days(driver):
    records = Records(driver.app)
    records.day = Day(date="2026-03-07", battles=40)
    records.count(Match(rule_set("erik"), fought()), {})
    assert (records.day.date, host_files.load(Day)[0].battles) == (day.today(), 1)


def test_the_second_board_of_the_day_is_read():
    host_files.folder().mkdir(parents=True)
    shutil.copy(Path(__file__).parent / "samples" / "day-2.json", host_files.path_of(Day))
    board, fault = host_files.load(Day)
    assert (board.version, board.deeds[0].model.paint.face, fault) == (2, "Hrolf", "")
