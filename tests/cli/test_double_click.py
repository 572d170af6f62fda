"""The game started from a desktop: with no console, and perhaps with a file dropped on it."""

import logging
import sys
import tempfile
from functools import partial
from pathlib import Path

import pytest

from game.art.studio import Studio
from game.campaign.questions import Fight
from game.cli import _no_console, _streams, main
from game.files import library, saves
from game.ui import navigation
from game.ui.screens.battle.screen import BattleScreen
from game.ui.toolkit.app import App
from tests.feuds import kept_at, steps
from tests.ui.driver import Driver

BROUGHT = Path(__file__).parents[1] / "files" / "samples" / "brought"


@pytest.fixture
def boxes(monkeypatch):
    """The words of each message box."""
    shown = []
    monkeypatch.setattr(_no_console, "_show_box", shown.append)
    monkeypatch.setattr(_streams, "missing", False)
    monkeypatch.setattr(_streams, "window_wanted", False)
    monkeypatch.setattr(logging.getLogger("game"), "handlers", [])
    return shown


@pytest.fixture
def erik(monkeypatch, boxes):
    """Starts the game with no console. `play` is given the window's driver in place of its loop."""
    monkeypatch.setattr(navigation, "App", lambda go, *_: App(go, (1024, 768), False, unpainted()))
    unpainted = partial(Studio, bakes=False)

    def start(*arguments, play=lambda driver: None):
        def turn(app, dt):
            driver = Driver.__new__(Driver)
            driver.app, driver.inputs = app, 0
            driver.run(0)
            play(driver)
            app.quit()

        with monkeypatch.context() as patch, pytest.raises(SystemExit) as stopped:
            patch.setattr(App, "turn", turn)
            patch.setattr(sys, "stdout", None)
            patch.setattr(sys, "stderr", None)
            main(list(map(str, arguments)))
        return stopped.value.code

    return start


def seen(erik, path):
    """The top screen after starting on a file."""
    screens = []
    assert erik(path, play=lambda driver: screens.append(driver.app.screen)) == 0
    return screens[0]


def feud_at_its_first_battle():
    all_steps = steps()
    index = next(n for n, (_, waiting, _) in enumerate(all_steps) if type(waiting) is Fight)
    return kept_at(all_steps, index).path


def test_a_dropped_map_or_scenario_is_set_up(erik):
    assert (
        seen(erik, library.find("map", "the-mead-hall")).preview.battle.setup.board.name
        != "The Ford"
    )
    scenario = library.find("scenario", "beach-raid")
    assert seen(erik, scenario).preview.battle.setup.title == "Beach Raid"


@pytest.mark.parametrize("name", ["band.xlsx", "caps-cp1252.csv"])
def test_a_dropped_roster_asks_for_its_side(erik, name):
    labels = []
    erik(BROUGHT / name, play=lambda driver: labels.extend(driver.labels))
    assert sum(label.startswith("In place of") for label in labels) == 2


def test_a_dropped_save_or_feud_opens(erik):
    erik("play", "--seed", 1)
    labels = []
    erik(saves.latest().path, play=lambda driver: labels.extend(driver.labels))
    assert "Play on" in labels
    assert type(seen(erik, feud_at_its_first_battle())).__name__ == "FeudScreen"


@pytest.mark.parametrize(
    ("name", "cause"),
    [("gone.erik", "no such file"), ("letter.docx", "not a saved battle"), ("", "a folder")],
)
def test_what_cannot_be_opened_gets_a_box_that_names_the_log(erik, boxes, home, name, cause):
    (home.parent / "letter.docx").write_bytes(b"PK")
    assert erik(home.parent / name) == 2
    (box,) = boxes
    assert cause in " ".join(box.split()) and str(home / "erik.log") in box
    assert cause in (home / "erik.log").read_text(encoding="utf-8")


def test_commands_run_with_nowhere_to_write(erik, boxes):
    assert erik("simulate", "--games", 1, "--jobs", 1) == 0
    assert not boxes


@pytest.mark.parametrize("in_feud", [False, True])
def test_after_a_crash_in_play_continue_has_the_battle(erik, boxes, home, in_feud):
    left = []

    def battle_of(driver):
        for _ in range(3):
            if not isinstance(driver.app.screen, BattleScreen):
                driver.run(3, dt=1)
                driver.press("Enter")
        return driver.app.screen.play.runner.match

    def crash(driver):
        match = battle_of(driver)
        before = len(match.events)
        while len(match.events) == before:
            driver.press("Space")
        left.append((match.seed, len(match.events)))
        raise ZeroDivisionError("the mead ran out")

    def carry_on(driver):
        driver.click("Continue")
        match = battle_of(driver)
        assert match.seed == left[0][0] and len(match.events) >= left[0][1]
        left.clear()

    arguments = [feud_at_its_first_battle()] if in_feud else ["play", "--seed", 1]
    assert erik(*arguments, play=crash) == 1
    assert "Continue" in boxes[0] and "the mead ran out" in boxes[0]
    assert "Traceback" in (home / "erik.log").read_text(encoding="utf-8")
    assert (erik(play=carry_on), left) == (0, [])


def test_the_log_keeps_only_its_end():
    for story in ("first", "ö" * _no_console.LOG_BYTES, "last!"):
        path = _no_console.log(story)
    assert path.stat().st_size <= _no_console.LOG_BYTES
    kept = path.read_text(encoding="utf-8")
    assert "first" not in kept and kept.endswith("last!\n\n")


def test_a_players_folder_that_cannot_be_written_sends_the_log_elsewhere(home, monkeypatch):
    home.write_bytes(b"")
    monkeypatch.setattr(tempfile, "tempdir", str(home.parent))
    assert _no_console.log("story") == home.parent / "erik.log"


def test_a_script_that_reads_the_errors_gets_no_box(boxes, capsys):
    with pytest.raises(SystemExit):
        main(["gone.erik"])
    assert (boxes, capsys.readouterr().err) == ([], "erik: gone.erik: there is no such file\n")
