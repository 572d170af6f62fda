"""karl and jarl."""

import pytest
from msgspec.structs import replace

from game.ai import computer, fighting
from game.ai.hints import hint
from game.ai.knowledge_erik import ERIK
from game.core.contact import in_contact
from game.core.match import Match
from game.core.questions import Choice
from game.files.scenarios import load_setup
from game.rules import RULE_SETS, rule_set
from tests.conformance import conform
from tests.story import Story


def asked(story, player="karl"):
    return computer(player, 0, story.question.side).choose(
        story.rules, story.battle, story.question
    )


def melee(man, *foes, **more):
    """The man's turn to fight, with these in contact."""
    places = ((6, 6.82), (6.82, 6), (5.18, 6))
    story = Story(
        [(man, 6, 6)], [(foe, *at) for foe, at in zip(foes, places, strict=False)], **more
    )
    return story.roll(start1=6, start2=1).done()


def test_he_strikes_the_bare_man_and_not_the_one_behind_mail_and_shield():
    choice = asked(melee("erik=9 sword", "erik=7 sword shield hauberk helm", "erik=7 sword"))
    assert (choice.verb, choice.target) == ("strike", 2)


def test_he_parries_when_a_blow_is_not_worth_the_free_hack():
    story = melee("erik=5 dagger", "erik=10 sword shield hauberk helm")
    assert asked(story, "thrall").verb == "strike"
    assert asked(story).verb == "parry"


def test_he_does_not_strike_a_free_hack_that_could_only_be_fumbled():
    story = Story([("erik=8 sword", 6, 6)], [("erik=2 sword shield", 6, 6.82)])
    story.roll(start1=6, start2=1).done().do("strike", 0, 1).roll(attack=(4, 5), shield=6)
    assert asked(story).verb == "step-back"


@pytest.mark.parametrize("player", ["karl", "jarl"])
def test_he_gangs_up_rather_than_start_a_duel_with_a_nearer_champion(player):
    band = [("erik=7 sword", 6, 4), ("erik=8 sword shield", 8, 5)]
    foes = [("erik=7 sword", 8, 5.82), ("erik=10 sword shield hauberk helm", 4.6, 5)]
    story = Story(band, foes).roll(start1=6, start2=1, move=(1, 2))
    story.match.answer(asked(story, player))
    assert in_contact(story.battle, story[0], story[2])


@pytest.mark.parametrize("player", ["karl", "jarl"])
def test_he_keeps_the_crippled_back(player):
    band = [("erik=4 dagger", 6, 4), ("erik=9 sword shield", 8, 4)]
    story = Story(band, [("erik=9 great-axe mail-vest", 6, 5.7)])
    story.roll(start1=6, start2=1, move1=(1, 2), move2=(6, 6))
    assert asked(story, "thrall").path[-1][1] > 400
    story.match.answer(asked(story, player))
    assert story[0].at[1] <= 400


def test_he_sets_his_shield_aside_for_a_bash_only_when_it_is_safe_enough():
    def first_blow(*foes):
        man = "fighter level=2 hp=8 sword shield chain"
        places = ((6, 6.82), (6.82, 6), (5.18, 6))
        band = [(foe, *at) for foe, at in zip(foes, places, strict=False)]
        story = Story([(man, 6, 6)], band, rules="vikings", switches={"surprise": "off"})
        while getattr(story.question, "topic", "") == "rage":
            story.done()
        return asked(story.roll(initiative1=6, initiative2=1).done()).verb

    assert first_blow("thief hp=2 sax") == "bash"
    assert first_blow(*["fighter level=3 hp=20 sword"] * 3) != "bash"


@pytest.mark.parametrize("attacker", ["erik=9 great-axe mail-vest", "erik=6 sword shield"])
@pytest.mark.parametrize("target", ["erik=8 axe shield leather helm", "erik=4 dagger"])
def test_the_quick_look_at_a_blow_stays_near_the_whole_exchange(attacker, target):
    story = melee(attacker, target)
    action, choice = story.rules.actions["strike"], Choice("strike", 0, 1)
    exact = ERIK.weigh(
        story[0].profile, story[1].profile, action.odds(story.battle, choice).outcomes
    )
    for harm, risk in (way(action, story.battle, choice) for way in (ERIK.guess, ERIK.trade)):
        assert harm - risk == pytest.approx(exact.harm - exact.risk, abs=fighting.CLOSE / 2)


def skirmish(rules):
    setup = load_setup(rules=rules)
    sides = tuple(replace(side, recruits=side.recruits[3:]) for side in setup.sides)
    return replace(setup, sides=sides, round_limit=3)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_they_play_legally_and_alike_question_by_question_and_in_one_go(rules):
    assert conform(skirmish(rules), 1, ("karl", "jarl")).battle.last_attack


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_hint_is_a_legal_choice_and_one_sentence(rules):
    book = rule_set(rules)
    match = Match.begin(book, skirmish(rules), 2)
    while match.question:
        choice, why = hint(book, match.battle, match.question)
        assert why.endswith(".") and ". " not in why and "{" not in why
        if choice.figure >= 0:
            assert why.startswith(match.battle.figures[choice.figure].name)
        match.answer(choice)


def test_a_computer_made_afresh_for_each_question_plays_the_same_battle():
    rules, setup, players = rule_set("vikings"), skirmish("vikings"), ("random", "jarl")
    whole, piecemeal = (Match.begin(rules, setup, 3, players) for _ in range(2))
    whole.play(*(computer(name, 3, side) for side, name in enumerate(players)))
    while question := piecemeal.question:
        mind = computer(players[question.side], 3, question.side)
        piecemeal.answer(mind.choose(rules, piecemeal.battle, question))
    assert piecemeal.record == whole.record
