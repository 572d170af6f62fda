"""The review screen, and the chance of winning in play."""

import pytest

from game.analysis.chances import chance_curve
from game.analysis.dice_share import Shares
from game.analysis.review import Mistake, Review
from game.core.match import Match
from game.core.record import Played
from game.rules import rule_set
from game.ui.screens.battle.screen import BattleScreen, ordinary_battle
from game.ui.screens.result import ResultScreen
from game.ui.screens.review.screen import ReviewScreen
from game.ui.screens.review.words import dice_and_play, the_rest
from game.ui.screens.viewer.screen import ViewerScreen
from tests.battles import answer, begun, fought, fought_without_a_blow


def test_from_the_result_to_trying_the_better_choice(driver):
    record = fought_without_a_blow()
    driver.show(ResultScreen(driver.app, Match(rule_set("erik"), record)))
    driver.press("V")
    screen = driver.app.screen
    assert driver.sees("Trying other choices")
    driver.until(lambda: not screen.job)
    assert driver.sees("Your chance of winning went from") and driver.sees("Better by about")
    driver.audit()
    place, fork = next(
        (n, m.fork) for n, m in enumerate(screen.reviews[0].mistakes) if m.fork.other
    )
    driver.press(str(place + 1), "Enter")
    battle = driver.app.screen
    assert isinstance(battle, BattleScreen) and battle.play.playback.busy
    tried = battle.match.record
    assert tried.line()[: fork.step] == record.line()[: fork.step]
    steps = [entry.answers for entry in tried.line()[fork.step :] if isinstance(entry, Played)]
    assert [*steps, tried.pending][0][0] == fork.other
    driver.app.pop()
    driver.run(0.1)
    driver.click("Choose again")
    assert driver.app.screen.match.question == fork.question


def test_from_the_viewer_and_with_nothing_to_find(driver):
    driver.show(ViewerScreen(driver.app, begun().record))
    driver.press("R")
    screen = driver.app.screen
    assert isinstance(screen, ReviewScreen)
    driver.click("Other side")
    driver.until(lambda: not screen.job)
    assert list(screen.reviews) == [1] and driver.sees("There were no choices")
    assert "Try it" not in driver.labels
    driver.audit()


def test_leaving_stops_the_work(driver):
    driver.show(ViewerScreen(driver.app, begun().record))
    driver.until(lambda: not driver.app.jobs.busy)
    driver.show(ReviewScreen(driver.app, fought()))
    assert driver.app.jobs.busy
    driver.press("Esc")
    assert not driver.app.jobs.busy


@pytest.mark.parametrize(
    ("dice", "costs", "sentence", "rest"),
    [
        (-0.46, (), "the dice took about 45 points, and no choice cost much.", "nearly all"),
        (0.2, (0.09,), "gave about 20 points, and one poor choice cost about 10", "60 points lost"),
        (0.04, (0.1, 0.1), "about even, and two poor choices cost about 20", "35 points lost"),
    ],
)
def test_the_sentence_puts_down_to_play_only_what_was_confirmed(dice, costs, sentence, rest):
    mistakes = tuple(Mistake(None, cost, 0.03) for cost in costs)
    review = Review(0, Shares(0.5, 0, dice), 20, mistakes)
    assert sentence in dice_and_play(review, "Your chance") and rest in the_rest(review)


def test_the_bar_is_a_setting_and_follows_the_picture_and_not_the_rules(driver):
    match = answer(begun(), 40)
    screen = driver.show(ordinary_battle(driver.app, match))
    assert screen.meter is None and not driver.sees("Chance of winning")
    driver.app.change(show_chance=True)
    screen.play.pause()
    screen.play.playback.seek(30)
    driver.run(1.5)
    curve = chance_curve(match.record)
    assert screen.meter.shown == curve[30] != curve[-1]
    assert driver.sees("Chance of winning")
    driver.audit(may_shorten=["Cuthbert"])
