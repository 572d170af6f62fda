import pygame
import pytest

from game.ui.toolkit.screen import Screen


class Counting(Screen):
    drawings = seconds = 0

    def draw(self, ui):
        self.drawings += 1

    def update(self, dt):
        self.seconds += dt


@pytest.fixture
def screen(driver):
    return driver.show(Counting(driver.app))


def drawings_in(screen, seconds):
    before = screen.drawings
    for _ in range(seconds * 16):
        screen.app.turn(1 / 16)
    return screen.drawings - before


def test_a_quiet_screen_is_drawn_once_a_second_until_it_is_touched(screen):
    assert drawings_in(screen, 10) == 160
    drawings_in(screen, 10)
    assert 1 <= drawings_in(screen, 10) <= 10
    pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=(5, 5)))
    assert drawings_in(screen, 1) == 16


def test_action_is_always_drawn(screen):
    screen.animated = True
    assert drawings_in(screen, 30) == 480


@pytest.mark.parametrize(
    ("away", "back"),
    [(pygame.WINDOWMINIMIZED, pygame.WINDOWRESTORED), (pygame.WINDOWHIDDEN, pygame.WINDOWSHOWN)],
)
def test_out_of_sight_time_passes_and_nothing_is_drawn(screen, away, back):
    screen.animated = True
    pygame.event.post(pygame.Event(away))
    assert (drawings_in(screen, 5), screen.seconds) == (0, 5)
    pygame.event.post(pygame.Event(back))
    assert drawings_in(screen, 1) == 16


def test_a_resting_window_is_drawn_at_once_when_it_is_uncovered(screen):
    drawings_in(screen, 20)
    before = screen.drawings
    for _ in range(3):
        pygame.event.post(pygame.Event(pygame.WINDOWEXPOSED))
        screen.app.turn(0)
    assert screen.drawings == before + 3
