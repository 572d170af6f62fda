import re

import pytest
from msgspec.structs import replace

from game import campaign
from game.campaign import ledger
from game.campaign.saga import book
from game.core.model import Paint
from game.core.setup import Recruit
from game.saga.pronouns import is_woman
from tests.campaign.feuds import ready_for

MANS_WORD = re.compile(r"(?i)(?<![.\w])(he|him|his|himself)\b(?!-)")


@pytest.mark.parametrize(
    ("recruit", "woman"),
    [
        (Recruit("Ulf", "", paint=Paint(sex="woman", beard=True)), True),
        (Recruit("Sigrid", "", paint=Paint(sex="man")), False),
        (Recruit("Cwen the Tall", "saxon"), True),
        (Recruit("Offa", "saxon"), False),
        (Recruit("Sturla", "", paint=Paint(beard=True)), False),
        (Recruit("Odo", "norman", paint=Paint(beard=False)), False),
        (Recruit("Sigrid", "").renamed("Bob"), True),
    ],
)
def test_who_is_a_woman(recruit, woman):
    assert is_woman(recruit.name, recruit.paint, recruit.kit) == woman


def test_no_sentence_about_a_named_figure_of_the_feud_takes_him_for_a_man():
    sentences = [*ledger.wording().words.values(), *(s for d in book().decks.values() for s in d)]
    about_him = [each for each in sentences if "{name" in each and "{father}" not in each]
    assert [each for each in about_him if MANS_WORD.search(each)] == []


def test_a_house_of_women_is_told_of_as_women():
    feud = ready_for(1)
    feud = replace(feud, men=tuple(replace(man, paint=Paint(sex="woman")) for man in feud.men))
    household = campaign.saga(feud).genealogy[0]
    assert "daughter" in household
    assert not re.search(r"\b(his|he|son|brother|nephew)\b", household)
    assert "bears her a grudge" in campaign.story(feud, 0)[-1]
