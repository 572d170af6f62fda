from pathlib import Path

import pytest
from msgspec.structs import replace

from game import places
from game.ai import computer
from game.art.requests import FIRST_LOOK, tile_requests
from game.art.store import Store
from game.files.scenarios import load_setup
from game.ui.parts.library_picker import LibraryPicker
from game.ui.parts.quick import dealer, progress, work
from game.ui.parts.quick.progress import Progress

SAMPLE = Path(__file__).parent / "samples" / "progress-1.json"


@pytest.fixture
def app(driver, monkeypatch):
    monkeypatch.setattr(dealer, "deal_ahead", lambda app: None)
    places.home().mkdir(parents=True, exist_ok=True)
    driver.app.go.title()
    return driver.app


def fought(app, winner):
    """A quick battle of the player's that that side won, shown at its result."""
    before = progress.load(app)
    while True:
        progress.save(app, before)
        match = dealer.next_match(app)
        match.play(computer("thrall", 1, 0), computer("thrall", 1, 1))
        if match.battle.result.winner == winner:
            app.go.battle(match)
            app.screen.finish()
            return match


def test_the_ford_comes_first_and_fresh_battles_after(app):
    first, second, third = (dealer.next_match(app).battle.setup for _ in range(3))
    assert first == load_setup()
    assert len({first.board, second.board, third.board}) == 3


def test_the_next_battle_is_dealt_during_this_one(driver):
    app = driver.app
    app.go.battle(dealer.next_match(app))
    assert not app.jobs.busy
    driver.until(lambda: progress.load(app).waiting, seconds=300)
    waiting = progress.load(app).waiting
    assert dealer.next_match(app).battle.setup == waiting
    assert progress.load(app).waiting is None


def test_three_wins_suggest_the_next_level_which_is_then_remembered(driver, app):
    progress.save(app, Progress(wins_running=2))
    match = fought(app, winner=0)
    progress.note_result(app, match)  # shown twice, it counts once
    driver.run(0.1)
    driver.audit()
    driver.click("3 wins running. Try a karl?")
    driver.click("Another battle")
    assert app.screen.match.players == ("human", "karl")
    assert app.screen.match.battle.setup.title != "The Ford"
    assert len(app.screens) == 2
    app.go.set_up()
    assert app.screen.draft.players == ("human", "karl")


def test_a_loss_ends_the_run_and_the_other_side_may_be_tried(driver, app):
    progress.save(app, Progress(wins_running=2))
    match = fought(app, winner=1)
    assert (progress.load(app).wins_running, progress.load(app).beaten) == (0, {})
    driver.run(0.1)
    driver.click("Other side")
    again = app.screen.match
    assert (again.players, again.battle.setup) == (("thrall", "human"), match.battle.setup)
    assert dealer.is_quick(app, again)


@pytest.mark.parametrize(("before", "after"), [("random", "thrall"), ("jarl", "jarl")])
def test_the_list_shows_the_best_level_beaten(driver, app, before, after):
    progress.save(app, Progress(beaten={"The Ford": before}))
    fought(app, winner=0)
    picker = LibraryPicker(app, "scenario", print)
    picker.paths = [path for path in picker.paths if path.stem == "the-ford"]
    driver.show(picker)
    driver.run(0.2)
    assert driver.sees(f"Beaten: {after}")


def test_a_battle_handed_to_the_computer_is_no_win_of_the_players(app):
    match = dealer.next_match(app)
    assert progress.level_faced(match) == "thrall"
    match.seat(0, "jarl")
    match.seat(0, "human")
    assert progress.level_faced(match) == ""


def test_the_frozen_sample_opens_whole(app):
    (places.home() / "progress.json").write_bytes(SAMPLE.read_bytes())
    now = progress.load(app)
    assert (now.quick_battles, now.suggestion, now.beaten) == (4, "jarl", {"The Ford": "karl"})
    match = dealer.next_match(app)
    # The sample is older than these two switches, so they are off.
    waiting = replace(
        now.waiting, switches=now.waiting.switches | {"shout": "off", "resolve": "off"}
    )
    assert (match.battle.setup, match.players) == (waiting, ("human", "karl"))


@pytest.mark.parametrize("text", ["{", '{"version": 2}', '{"version": 1, "opponent": "king"}'])
def test_an_unreadable_file_is_kept_aside(app, text):
    (places.home() / "progress.json").write_text(text)
    assert dealer.next_match(app).battle.setup == load_setup()
    assert (places.home() / "progress.unread.json").read_text() == text


def test_set_up_deals_a_battle_for_the_first_band(driver, app):
    app.go.set_up()
    screen = app.screen
    screen.match_up.choose_scenario("holmgang")
    ours = [man.name for man in screen.preview.battle.side(0)]
    driver.run(0.1)
    driver.click("Deal a fresh battle")
    driver.until(lambda: screen.draft.scenario.endswith("fresh-battle.toml"), seconds=300)
    assert [man.name for man in screen.preview.battle.side(0)] == ours
    assert screen.preview.battle.setup.board != load_setup("holmgang").board


def test_baking_ahead_leaves_the_board_in_the_cache():
    setup = work.deal(1, checked=False)
    next(work.bake(setup, 1080))
    assert Store().get(tile_requests(setup.board, FIRST_LOOK)[0])
