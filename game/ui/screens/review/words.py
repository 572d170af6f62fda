"""A review in sentences."""

from itertools import pairwise

from game.analysis.dice_share import Shares
from game.analysis.play_outs import Fork
from game.analysis.review import LEAST_COST, Mistake, Review
from game.core.battle import NOBODY
from game.core.board import inches
from game.core.cards import percent
from game.core.contact import foes_touching
from game.core.english import in_words
from game.core.geometry import distance
from game.core.questions import Choice
from game.core.ruleset import AnyRules

_SLIGHT = 0.075  # a smaller share is lost in the error of sampling the dice


def dice_alone(shares: Shares, whose: str) -> str:
    """The start of the sentence, which is known before the choices have been tried."""
    dice = "were about even"
    if abs(shares.dice) >= _SLIGHT:
        dice = f"{'gave' if shares.dice > 0 else 'took'} about {_points(shares.dice)} points"
    if abs(shares.umpire) >= _SLIGHT:
        moved = f"{'gave' if shares.umpire > 0 else 'took'} about {_points(shares.umpire)} points"
        dice = f"{dice}, the umpire {moved}"
    return f"{whose} went from {percent(shares.start)} to {percent(shares.end)}: the dice {dice}"


def dice_and_play(review: Review, whose: str) -> str:
    """Only what play-outs confirmed is put down to play."""
    count, lost = len(review.mistakes), sum(mistake.cost for mistake in review.mistakes)
    play = "no choice cost much"
    if count:
        choices = "one poor choice" if count == 1 else f"{in_words(count)} poor choices"
        play = f"{choices} cost about {max(5, _points(lost))} points"
    return f"{dice_alone(review.shares, whose)}, and {play}."


def the_rest(review: Review) -> str:
    rest = review.shares.unexplained + sum(mistake.cost for mistake in review.mistakes)
    if abs(rest) < _SLIGHT:
        return "That accounts for nearly all of it."
    way = "gained" if rest > 0 else "lost"
    causes = "lesser choices, the enemy's play, or error in the estimate"
    return f"The other {_points(rest)} points {way} lie in {causes}."


def _points(share: float) -> int:
    return 5 * round(abs(share) * 20)


def nothing_costly(review: Review) -> str:
    if not review.choices:
        return "There were no choices to look at."
    return (
        "Nothing cost much. Wherever the jarl would have chosen otherwise, his way did not "
        f"prove better by {LEAST_COST * 100:.0f} points or more, beyond the error of the trial."
    )


def cost(mistake: Mistake) -> str:
    return f"about {mistake.cost * 100:.0f} points, give or take {mistake.error * 100:.0f}"


def deed(rules: AnyRules, fork: Fork, choice: Choice | None) -> str:
    """A choice in a few words."""
    if choice is None:
        return "Stay put" if fork.question.topic == "move" else "Do nothing"
    words = rules.actions[choice.verb].label
    if choice.item:
        return f"{words}: {choice.item.replace('-', ' ')}"
    if choice.target != NOBODY:
        return f"{words}: {fork.battle.figures[choice.target].name}"
    if choice.path:
        legs = pairwise((fork.battle.figures[fork.figure].at, *choice.path))
        return f"{words} {inches(sum(distance(*leg) for leg in legs))}"
    return words


def detail(rules: AnyRules, fork: Fork, choice: Choice | None) -> str:
    """Its odds, or where it leaves him."""
    battle, man = fork.battle, fork.battle.figures[fork.figure]
    if choice and not choice.path:
        action = rules.actions[choice.verb]
        return action.odds_in_words(battle, man, choice) if action.attack else action.effect
    if choice:
        man = rules.actions[choice.verb].foreseen(battle, man, choice.path)
    foes = [foe.name for foe in foes_touching(battle.with_figure(man), man)]
    return f"In contact with {' and '.join(foes)}." if foes else "In contact with no enemy."
