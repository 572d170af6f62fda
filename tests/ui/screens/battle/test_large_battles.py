"""Large battles, whose long work is done outside the frame."""

from game.ai.thrall import obvious
from game.ui.parts.launch import begin
from game.ui.screens.battle.screen import ordinary_battle
from tests.large_boards import large_setup


def test_reach_and_advance_all_come_later_and_give_the_same_answers(driver):
    match = begin(large_setup(shapes=20, men=4), ("human", "human"), 1)
    screen = driver.show(ordinary_battle(driver.app, match))
    runner = screen.play.runner
    while runner.asking.topic != "move":
        runner.finish()
        driver.until(lambda: runner.asking)
    driver.press("Backspace")
    assert screen.player.selection.reach_overlay is None
    driver.until(lambda: screen.player.selection.reach_overlay)
    # A quick worker leaves the round's opening still playing, and Space would only skip that.
    driver.until(lambda: screen.play.up_to_date)
    driver.run(1)
    wanted, told = obvious(match.rules, match.battle, match.question), len(match.events)
    driver.press("Space")
    assert runner.asking is None
    driver.until(lambda: runner.asking)
    assert match.events[told].after.figures[wanted.figure].at == wanted.path[-1]
