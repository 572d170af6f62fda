import pytest

from game.files import rulebook
from game.rules import RULE_SETS
from game.ui.parts.lessons.staged_battle import StagedBattle
from game.ui.parts.lessons.stagings import lessons, stagings

EVERY = [(number, each) for number, parts in stagings().items() for each in parts]
# These define a term or give a table, and no event cites them. Each is shown at work in another.
NO_EVENTS = {"T1", "T3", "T9", "T10", "E1", "E2", "E10", "E14", "E15", "B1", "L1", "L11"}
# These are about no die, or have a part that is about none.
NO_DIE = {"T2", "T3", "T4", "T5", "T7", "T11", "T12", "E4", "E21", "B1", "B7", "B14", "V9", "V11"}
NO_DIE |= {"T13", "L15"}


def test_every_rule_has_a_staging_and_every_rule_set_a_lesson():
    assert list(stagings()) == [number for number in rulebook.rules() if number[0] != "F"]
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


def dice_waited_at(staging):
    played = StagedBattle(staging)
    assert [step.moment for step in played.steps] == sorted(step.moment for step in played.steps)
    last = (played.events[step.moment - 1] for step in played.steps if step.moment > played.first)
    return [roll.why for event in last for roll in event.rolls]


@pytest.mark.parametrize(("number", "staging"), EVERY, ids=[number for number, _ in EVERY])
def test_a_staging_waits_at_the_die_that_its_rule_is_about(number, staging):
    played = StagedBattle(staging)
    if number not in NO_DIE:
        kinds = [event.kind for event in played.events]
        for kind in staging.pauses or [staging.shows]:
            about = kinds.index(kind, played.first)
            assert played.events[about].rolls
            assert about + 1 in [step.moment for step in played.steps]


@pytest.mark.parametrize(
    ("number", "die"),
    [
        ("E17", "shield"),
        ("E18", "break"),
        ("E22", "spectacle"),
        ("V10", "damage"),
        ("L8", "surprise"),
    ],
)
def test_the_first_wait_is_at_the_rules_own_die(number, die):
    assert {dice_waited_at(each)[0] for each in stagings()[number]} == {die}


def test_every_spectacular_event_is_staged():
    rolls = (r for each in stagings()["E22"] for e in StagedBattle(each).events for r in e.rolls)
    totals = {sum(roll.faces) for roll in rolls if roll.why == "spectacle"}
    assert totals == {2, 3, 4, 5, 7, 9, 10, 11, 12}  # 6 is as 7, and 8 as 9
    assert {"sweep", "plucks", "berserk", "song"} <= {each.shows for each in stagings()["E22"]}
