import pytest

from game.analysis.chronicle import Chronicle
from game.export.prose import chapters
from game.rules import RULE_SETS
from tests.battles import fought


@pytest.mark.parametrize("seed", [3, 4])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_wound_death_and_spectacle_is_told_once_in_fewer_words_than_the_log(rules, seed):
    chronicle = Chronicle(fought(rules, seed))
    told = chapters(chronicle)
    sentences = [s for chapter in told for paragraph in chapter.paragraphs for s in paragraph]
    covered = [index for sentence in sentences for index in sentence.events]
    assert len(covered) == len(set(covered))
    assert {mark.moment - 1 for mark in chronicle.milestones} <= set(covered)
    assert len(sentences) < chronicle.end * 0.7
    assert [chapter.round.number for chapter in told] == list(range(1, chronicle.last.round + 1))
    for sentence in sentences:
        assert not sentence.words[0].islower() and sentence.words[-1] in ".!?”…"
        assert "{" not in sentence.words and "  " not in sentence.words
    assert chapters(chronicle) == told


def test_a_chapter_is_named_after_who_fell_in_it():
    chronicle = Chronicle(fought())
    for chapter in chapters(chronicle):
        fallen = chronicle.fallen(chapter.round.first, chapter.round.end)
        assert len(fallen) > 2 or all(figure.name in chapter.title for figure in fallen)
