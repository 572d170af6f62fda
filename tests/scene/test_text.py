import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygame import Rect, Surface

from game.scene.drawing import text
from game.scene.drawing.cache import cached_surface

STYLE = text.Style(20)
FACES = st.sampled_from(["text", "bold", "title"])


@pytest.fixture
def sheet():
    return Surface((400, 300))


@given(st.text(st.characters(exclude_categories=()), max_size=80), st.integers(60, 300), FACES)
def test_any_words_stay_inside_their_rectangle(words, room, face):
    sheet, rect, style = Surface((400, 300)), Rect(50, 50, room, 150), STYLE._replace(face=face)
    assert text.fit(sheet, words, rect, style, "right").left >= rect.left
    assert rect.contains(text.paragraph(sheet, words, rect, style))
    assert all(text.width(line, style) <= room for line in text.wrap(words, room, style))


def test_text_shrinks_before_it_is_cut_short(sheet):
    words = "Hrolf the Unready"
    with text.audit() as seen:
        text.fit(sheet, words, Rect(0, 0, text.width(words, STYLE) * 0.9, 30), STYLE)
        text.fit(sheet, words, Rect(0, 40, text.width(words, STYLE) * 0.5, 30), STYLE)
    assert [each.shortened for each in seen.placed] == [False, True]
    assert len(seen.faults()) == 1
    assert seen.faults(may_shorten=["Hrolf"]) == []


def test_a_long_name_gives_way_to_the_words_round_it(sheet):
    with text.audit() as seen:
        text.runs(
            sheet, [("A" * 90, STYLE), (" bites ", STYLE), ("Orm", STYLE)], Rect(0, 0, 300, 30)
        )
    assert [each.shortened for each in seen.placed] == [True, False, False]


def test_flowing_text_breaks_a_word_that_is_wider_than_the_page(sheet):
    with text.audit() as seen:
        text.flow(sheet, [("Then ", STYLE), ("A" * 90 + " fell.", STYLE)], Rect(0, 0, 390, 300))
    assert seen.faults() == []
    assert "".join(seen.words).count("A") == 90


def test_the_audit_finds_clipped_and_overlapping_text(sheet):
    with text.audit() as seen:
        text.draw(sheet, "Off the edge", (350, 0), STYLE)
        text.draw(sheet, "Under", (0, 100), STYLE)
        text.draw(sheet, "Over", (10, 105), STYLE)
    assert [fault.split(":")[0] for fault in seen.faults()] == ["clipped", "overlap"]


def test_the_audit_excuses_what_is_covered_or_scrolled(sheet):
    with text.audit() as seen:
        text.draw(sheet, "Under", (0, 100), STYLE)
        text.cover(sheet, Rect(0, 90, 100, 50))
        text.draw(sheet, "Over", (10, 105), STYLE)
        with text.scrolling():
            text.draw(sheet, "Half gone", (0, 288), STYLE)
    assert (seen.words, seen.faults()) == (["Over", "Half gone"], [])


def test_kept_surfaces_are_bounded_and_the_stalest_goes_first():
    made = []

    @cached_surface(megabytes=0.1)
    def square(name):
        made.append(name)
        return Surface((100, 100), depth=32)

    for name in "abacab":
        square(name)
    assert made == list("abcb")
