import pytest

from game.analysis.chronicle import Chronicle
from game.analysis.deeds import deeds_of
from game.core.model import BLOODLESS
from game.export.visitors.cards import Participant, cards_of
from game.export.visitors.exploits import Stint
from game.export.visitors.picture import best_shot
from game.rules import RULE_SETS
from tests.battles import fought


def everyone(chronicle):
    return [
        Participant(f"V{each.id}", [Stint(each.id)], each.id) for each in chronicle.last.figures
    ]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_card_is_true_and_shows_its_own_figure(rules):
    chronicle = Chronicle(fought(rules))
    cards, figures = cards_of(chronicle, everyone(chronicle)), chronicle.last.figures
    assert len({card.nickname for card in cards}) == len(figures)
    for card, deeds in zip(cards, deeds_of(chronicle), strict=True):
        assert card.felled == len(deeds.kills)
        assert card.harm >= deeds.dealt if deeds.kills else card.harm == deeds.dealt
        assert ("felled" in card.saga) == bool(deeds.kills)
        assert all(figures[victim].name in card.saga for victim in deeds.kills)
        assert ("to stop" in card.saga or "can claim" in card.saga) == deeds.figure.fallen
        assert (card.result == "Victory") == (chronicle.last.result.winner == deeds.figure.side)
        shot = best_shot(chronicle.record, card, blood=True)
        assert card.figure in shot.script.actors
        if deeds.kills:
            assert shot.current.caption.act == "wound" and set(shot.script.actors) & {*deeds.kills}


def test_what_was_done_before_or_after_his_time_is_not_his():
    chronicle = Chronicle(fought())
    hero = next(card for card in cards_of(chronicle, everyone(chronicle)) if card.felled == 1)
    early, late = (
        Participant("Ann", [Stint(hero.figure, 0, hero.moment)]),
        Participant("Bo", [Stint(hero.figure, hero.moment)]),
    )
    ann, bo = cards_of(chronicle, [early, late])
    assert (ann.felled, bo.felled, ann.harm + bo.harm) == (0, 1, hero.harm)
    assert "felled" not in ann.saga and bo.moment == hero.moment


def test_one_who_did_nothing_poses_for_his_card():
    chronicle = Chronicle(fought())
    (card,) = cards_of(chronicle, [Participant("", [Stint(0, 0, 1)])])
    assert card.moment is None and card.saga.startswith("Hrolf kept an eye on things.")
    assert card.title == f"Hrolf {card.nickname}"
    assert list(best_shot(chronicle.record, card, blood=True).script.actors) == [0]


@pytest.mark.parametrize("blood", [True, False])
def test_the_picture_follows_the_blood_setting(blood):
    chronicle = Chronicle(fought())
    card = max(cards_of(chronicle, everyone(chronicle)), key=lambda card: card.harm)
    script = best_shot(chronicle.record, card, blood).script
    assert any(effect.kind == "blood" for effect in script.effects) == blood
    assert all((BLOODLESS in it.outfit(0).model.signs) != blood for it in script.actors.values())
