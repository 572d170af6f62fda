import pytest

from game.analysis import kit_worth
from game.analysis.simulation import Trial
from game.analysis.tally import Tally
from game.core.deployment import muster
from game.files.scenarios import load_setup
from game.rules import RULE_SETS


def kits(trial, side):
    rules = RULE_SETS[trial.setup.rules]
    return [set(rules.kit_of(recruit).words) for recruit in trial.setup.sides[side].recruits]


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_each_piece_goes_to_the_same_men_and_nothing_else_changes(rules, side):
    trial = Trial(load_setup("the-ford", rules=rules))
    mail, shield = kit_worth.read_items(RULE_SETS[rules], "mail, shield")
    neither, mailed, shielded = trials = kit_worth.by_kit(trial, [mail, shield], side)
    added = [
        (one - bare, other - bare)
        for bare, one, other in zip(*(kits(each, side) for each in trials), strict=True)
    ]
    assert added.count(({mail}, {shield})) == neither.rearming.men > 0
    assert added.count((set(), set())) == len(added) - neither.rearming.men
    assert mailed.setup.sides[1 - side] == shielded.setup.sides[1 - side]
    assert kits(mailed, 1 - side) == kits(trial, 1 - side)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_every_piece_on_offer_can_be_fielded(rules):
    trial = Trial(load_setup("the-ford", rules=rules.name))
    for item in kit_worth.items_of(rules):
        _, armed = kit_worth.by_kit(trial, [item], 0)
        assert any(item in kit for kit in kits(armed, 0))
        assert len(muster(rules, armed.setup, 0).figures) == 12


@pytest.mark.parametrize(
    ("wins", "games", "answer"),
    [
        ((400, 500, 600), 1000, "Shield is worth more than mail vest, by 10 ± 4 wins in 100."),
        ((400, 510, 500), 1000, "Mail vest and shield are worth about the same"),
        ((4, 10, 6), 20, "Too few games to tell mail vest from shield: they differ by 20 ± 29"),
        ((0, 2, 0), 2, "Too few games to tell mail vest from shield"),
        ((500, 400), 1000, "Mail vest is worth less than going without, by 10 ± 4"),
    ],
)
def test_the_answer_claims_only_what_is_clear(wins, games, answer):
    items = ["mail-vest", "shield"][: len(wins) - 1]
    trials = kit_worth.by_kit(Trial(load_setup("the-ford")), items, 1)
    tallies = [Tally(games, (games - won, won), (games - won, won)) for won in wins]
    assert kit_worth.answer(list(zip(trials, tallies, strict=True))).startswith(answer)
