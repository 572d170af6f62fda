import pytest

from game.core.record import Rewind
from game.export import accounts
from game.files.saves import Autosaver, Bookmark, Byline, kept_battles, read, write
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.result import ResultScreen
from game.ui.screens.viewer.aftermath import AftermathScreen
from game.ui.screens.viewer.bookmarks import Bookmarks
from game.ui.screens.viewer.exporting import ExportDialog
from game.ui.screens.viewer.large_blow import FRAME
from game.ui.screens.viewer.screen import ViewerScreen
from game.ui.toolkit.pacing import REST_AFTER
from tests.battles import answer, begun, fought
from tests.ui.driver import VIEWS

EXTREMES = VIEWS[0], VIEWS[2]


@pytest.fixture
def path(tmp_path):
    write(tmp_path / "battle.erik", fought())
    return tmp_path / "battle.erik"


@pytest.fixture
def viewer(driver, path):
    return driver.show(ViewerScreen(driver.app, fought(), (), path))


def on_timeline(viewer, moment):
    return round(viewer.timeline.x(moment)), viewer.timeline.track.centery


def test_it_plays_pauses_and_steps_both_ways(driver, viewer):
    driver.run(2, dt=0.25)
    driver.press("Space")
    told = viewer.playback.told
    driver.run(2, dt=0.5)
    assert 0 < told == viewer.playback.told and "Play" in driver.labels
    viewer.seek(50)
    driver.click("Step on")
    driver.run(6, dt=0.5)
    assert viewer.playback.told == 51
    driver.press("Left", "Left")
    assert viewer.playback.frame.battle is fought().events()[48].after
    driver.press("End", "Space")
    assert viewer.playing and viewer.playback.told < 3


def test_speed_changes_how_much_is_shown(driver, viewer):
    driver.run(2, dt=0.25)
    slow = viewer.playback.told
    driver.press("Home", "Up", "Up", "Space")
    driver.run(2, dt=0.25)
    assert viewer.playback.told > slow + 5


def test_scrubbing_goes_both_ways_and_catches_on_a_death(driver, viewer):
    death = next(mark.moment for mark in viewer.chronicle.milestones if mark.kind == "death")
    driver.drag(on_timeline(viewer, 5), (driver.app.surface.width - 1, on_timeline(viewer, 0)[1]))
    assert viewer.playback.told == viewer.chronicle.end
    driver.drag(on_timeline(viewer, viewer.chronicle.end), on_timeline(viewer, death))
    assert viewer.playback.told == death and driver.sees(viewer.chronicle.lines[death - 1].say)
    driver.press("Home", "PgDn")
    assert viewer.playback.told == viewer.chronicle.milestones[0].moment


def test_a_bookmark_is_kept_in_the_file_and_can_be_removed(driver, viewer, path):
    viewer.seek(60)
    driver.press("K")
    driver.type("Oh no")
    driver.press("Enter")
    assert read(path).bookmarks == (Bookmark(60, "Oh no"),) and driver.sees("Oh no")
    driver.press("K")
    driver.click("Remove")
    assert read(path).bookmarks == ()


def test_two_windows_keep_each_others_bookmarks(path):
    one, other = (Bookmarks(fought(), (), path) for _ in range(2))
    one.add(5, "Mine")
    other.add(9, "Theirs")
    one.add(12, "Mine too")
    other.remove(5)
    assert read(path).bookmarks == (Bookmark(9, "Theirs"), Bookmark(12, "Mine too"))


def test_it_follows_the_settings_and_shows_a_blow_large_whatever_they_say(driver, viewer):
    driver.app.change(close_ups="none", blood=False)
    viewer.seek(120)
    driver.run(0.1)
    assert viewer.playback.frame.shot is None and not viewer.playback.frame.blood
    driver.click("Close-up")
    shot = viewer.playback.frame.shot
    assert shot.grown and shot.told and not shot.script.blood
    driver.audit(views=EXTREMES)
    driver.press("Esc")
    assert driver.app.screen is viewer and viewer.playback.frame.shot is None


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_a_blow_is_scrubbed_frame_by_frame_both_ways(driver, viewer, reduced_motion):
    driver.app.change(reduced_motion=reduced_motion)
    large = viewer.large
    driver.press("Home", "C", "]")
    assert large.blow == large.blows.all[1]
    impact = large.place()[0]
    driver.press(",", ",", ",", ".")
    assert large.place()[0] == pytest.approx(impact - 2 * FRAME, abs=0.002)
    driver.click("Slider")
    assert large.place()[0] == pytest.approx(large.place()[1] / 2, abs=FRAME)
    large.go_to(0)
    driver.press(",")
    assert large.blow == large.blows.all[0]
    driver.press(".")
    assert (large.blow, large.place()[0]) == (large.blows.all[1], pytest.approx(0))


def test_snow_stands_still_in_a_paused_replay_while_the_window_rests(driver, viewer):
    viewer.seek(50)
    driver.app.pacing.advance(REST_AFTER)
    before = viewer.playback.frame.time
    viewer.update(1.0)
    assert driver.app.resting and viewer.playback.frame.time == before


def test_a_bookmark_with_no_file_saves_the_battle(driver):
    driver.show(ViewerScreen(driver.app, fought())).seek(9)
    driver.press("K", "Enter")
    (kept,) = kept_battles()
    assert (read(kept.path).record, read(kept.path).bookmarks) == (fought(), (Bookmark(9),))


@pytest.mark.parametrize("side", [0, 1])
def test_either_side_is_taken_over_and_the_original_is_kept(driver, viewer, path, side):
    before = path.read_bytes()
    viewer.seek(moment := viewer.chronicle.rounds[2].first)
    driver.press("P")
    driver.app.screen.players[:] = ["thrall", "thrall"]
    driver.app.screen.players[side] = "human"
    driver.click("To battle")
    screen = driver.app.screen
    assert isinstance(screen, BattleScreen) and screen.match.players[side] == "human"
    assert screen.match.events[:moment] == fought().events()[:moment] and screen.match.question
    assert any(
        isinstance(entry, Rewind) for entry in read(screen.occasion.autosaver.path).record.entries
    )
    assert read(screen.occasion.autosaver.path).verify() and path.read_bytes() == before


def test_a_press_on_a_turning_point_goes_there(driver, viewer):
    driver.until(lambda: viewer.timeline.chances)
    assert viewer.timeline.turning_points
    point = max(viewer.timeline.turning_points, key=lambda point: point.swing)
    driver.click_at((viewer.timeline.x(point.moment), viewer.timeline.track.y + 12))
    assert viewer.playback.told == point.moment
    assert driver.sees(accounts.swing(viewer.chronicle, point))
    driver.point_at((0, 0))
    driver.audit(may_shorten=["Cuthbert"])


def test_everything_can_be_read_and_reached(driver, viewer):
    viewer.seek(120)
    driver.audit(may_shorten=["Cuthbert"])
    for key in "KPE":
        driver.press(key)
        driver.audit(["Cuthbert"], EXTREMES[:1])
        driver.app.pop()


@pytest.mark.parametrize("rules", ["erik", "vikings"])
def test_the_pages_after_a_battle(driver, rules):
    screen = driver.show(AftermathScreen(driver.app, Bookmarks(fought(rules))))
    assert driver.sees(screen.best.fate)
    for page in ("Deeds", "Trails", "Strength", "Luck"):
        driver.click(page)
        driver.audit(views=EXTREMES)
    assert driver.sees(screen.luck[0].verdict) and driver.sees("percentile")
    driver.click("Trails")
    driver.click(screen.best.figure.name)
    assert screen.followed == screen.best.figure.id


def test_a_battle_not_yet_begun_can_be_looked_at(driver):
    driver.show(ViewerScreen(driver.app, begun().record))
    driver.press("Space", "Right", "PgDn", "D")
    assert driver.sees("Not yet begun")
    driver.press("2", "3", "4")
    assert driver.sees("No dice to judge by")


def test_the_result_leads_to_all_three_and_its_replay_notes_go_to_the_autosaver(driver):
    autosaver = Autosaver(answer(begun(), 8))
    autosaver.match.concede(0)
    driver.show(ResultScreen(driver.app, autosaver.match, autosaver))
    for label, kind in (("Deeds", AftermathScreen), ("Export", ExportDialog)):
        driver.click(label)
        assert isinstance(driver.app.screen, kind)
        driver.press("Esc")
    driver.press("R", "K", "Enter")
    assert len(read(autosaver.path).bookmarks) == 1


def test_an_export_is_a_job_that_tells_its_failure_and_can_be_stopped(driver, tmp_path):
    dialog = driver.show(ExportDialog(driver.app, Bookmarks(fought())))
    (tmp_path / "file").touch()
    driver.click("Folder")
    driver.app.screen.rename(str(tmp_path / "file"))
    driver.click("This folder")
    driver.click("Saga")
    driver.until(lambda: not dialog.exporter.job)
    assert driver.sees("not a folder") and not dialog.exporter.written
    dialog.exporter.folder = tmp_path
    driver.click("Whole film")
    assert driver.sees("Whole film: 0%")
    driver.click("Stop")
    assert driver.sees("Stopped") and not driver.app.jobs.busy


def test_an_export_sends_no_record_to_a_process_that_is_still_starting(driver, monkeypatch):
    """A long one would fill the pipe, and the window would stand still."""
    dialog, sent = driver.show(ExportDialog(driver.app, Bookmarks(fought()))), []
    monkeypatch.setattr(driver.app.jobs, "start", lambda *work, **_: sent.extend(work))
    dialog.start(dialog.exports()[0])
    dialog.exporter.job = None
    assert sent and dialog.record not in sent


def test_the_players_date_and_place_are_typed_once(viewer, driver, path):
    driver.press("E")
    for label, words in (("First player", "Sara"), ("Date", "3 May"), ("Place", "Perth")):
        driver.click(label)
        driver.type(words)
    assert not driver.app.screen.exporter.job  # no letter was taken for a button's key
    driver.audit()
    driver.click("Back")
    assert read(path).byline == Byline(("Sara", ""), "3 May", "Perth")
    driver.press("D", "E")
    assert driver.sees("Perth")
