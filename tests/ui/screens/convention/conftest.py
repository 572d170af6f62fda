import pytest

from game.ui.screens.convention.screen import Convention
from game.ui.screens.title import TitleScreen


@pytest.fixture
def table(driver):
    """Convention mode, with its first battle on show."""
    driver.app.push(TitleScreen(driver.app))
    convention = Convention(driver.app, driver.app.go.open_battle, seed=1)
    convention.open(full_screen=False)
    driver.app.notices.seconds_left.clear()
    driver.run(0.1, 0.1)
    return convention


@pytest.fixture
def pass_time(driver, monkeypatch):
    """Let seconds go by until something is so, drawing only the last frame."""

    def until(condition, seconds=3000, dt=1):
        with monkeypatch.context() as patch:
            patch.setattr(driver.app, "draw", lambda: None)
            driver.until(condition, seconds, dt)
        driver.app.draw()

    return until
