import pytest

from game.files import rulebook
from game.rules import RULE_SETS
from game.ui.parts.lessons.staged_battle import StagedBattle
from game.ui.parts.lessons.stagings import lessons, stagings

EVERY = [(number, each) for number, parts in stagings().items() for each in parts]
# These define a term or give a table, and no event cites them. Each is shown at work in another.
NO_EVENTS = {"T1", "T3", "T9", "T10", "E1", "E2", "E10", "E14", "E15", "B1", "L1", "L11"}


def test_every_rule_has_a_staging_and_every_rule_set_a_lesson():
    assert list(stagings()) == list(rulebook.rules())
    assert lessons() == list(RULE_SETS)


@pytest.mark.parametrize(("number", "staging"), EVERY, ids=[number for number, _ in EVERY])
def test_a_staging_shows_its_rule_with_staged_dice(number, staging):
    played = StagedBattle(staging)
    cited = {number for step in played.steps if step.refused and f"({number})" in step.words}
    if staging.shows:
        assert played.first <= played.shown < played.steps[-1].moment
        event = played.events[played.shown]
        cited |= {event.rule, *event.facts.get("also", "").split()}
    assert (staging.under if number in NO_EVENTS else number) in cited
    assert staging.say
    assert {roll.thrower for event in played.events for roll in event.rolls} <= {"staged"}


def test_every_spectacular_event_is_staged():
    rolls = (r for each in stagings()["E22"] for e in StagedBattle(each).events for r in e.rolls)
    totals = {sum(roll.faces) for roll in rolls if roll.why == "spectacle"}
    assert totals == {2, 3, 4, 5, 7, 9, 10, 11, 12}  # 6 is as 7, and 8 as 9
    assert {"sweep", "plucks", "berserk", "song"} <= {each.shows for each in stagings()["E22"]}
