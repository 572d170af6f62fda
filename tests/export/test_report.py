"""What makes a report fit to post: its byline, its bookmarks, the umpire's marks, its pictures."""

from io import BytesIO
from itertools import pairwise
from pathlib import Path
from random import Random

import pygame
import pytest
from PIL import Image

from game.analysis.chronicle import Chronicle
from game.art.studio import Studio
from game.core.geometry import crossing, edges
from game.core.ruling import Ruling
from game.export.bands import band_picture, on_parade
from game.export.happenings import WIDTH, camera_for, happenings_of
from game.export.highlights import best_moment
from game.export.illustrations import MOST_BYTES, for_posting
from game.export.output import finish
from game.export.prose import chapters
from game.export.report import BBCode, Markdown, report_text
from game.export.saga_page import write_saga
from game.files import saves
from game.files.saves import Autosaver, Bookmark, Byline
from game.rules import RULE_SETS
from tests.battles import HOSTILE, answer, begun, fought
from tests.core.test_umpire import FOE, in_hand
from tests.export.test_exports import Page

SAMPLE = Path(__file__).parent / "samples" / "with-a-byline-version-2.erik"
BYLINE = Byline(("Ann", "Þórr"), "3 May", "The Crown")


def page_of(chronicle, folder):
    with Studio(bakes=False) as studio:
        return Page(finish(write_saga(chronicle, folder / "saga.html", studio)))


def remembered():
    match = in_hand()
    match.rule(Ruling("hit", 0, FOE, amount=4, place="legs"))
    match.rule(Ruling("fall", FOE + 1))
    match.rule(Ruling("win", side=0))
    return match


def test_a_byline_outlives_new_bookmarks_resuming_and_saving_under_a_name(tmp_path):
    path = tmp_path / "a.erik"
    path.write_bytes(SAMPLE.read_bytes())
    saves.annotate(path, [Bookmark(1, "Later")])
    autosaver = Autosaver.resume(saves.read(path))
    answer(autosaver.match)
    autosaver.bookmark(2)
    for each in (SAMPLE, path, autosaver.path, autosaver.save_as("Ours")):
        assert saves.read(each).byline == BYLINE


def test_a_byline_heads_all_three_and_stays_text(tmp_path):
    chronicle = Chronicle(remembered().record, byline=Byline(HOSTILE[:2], "# 1", HOSTILE[2]))
    markdown, bbcode = (report_text(chronicle, mark()) for mark in (Markdown, BBCode))
    assert markdown.split("\n\n")[1].startswith(r"\<script\>alert(1)\</script\> against \[b\]\*x")
    assert "Sea Wolves, played by ‹script›" in bbcode and "[b]*x*" not in bbcode
    page = page_of(chronicle, tmp_path)
    assert f"{HOSTILE[0]} against {HOSTILE[1]} · {HOSTILE[2]} · # 1" in page.words
    assert "script" not in dict(page.tags)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_each_bookmark_stands_between_what_came_before_it_and_what_came_after(rules):
    record = fought(rules)
    marks = [Bookmark(n, f"Note {n}.") for n in range(0, len(record.events()) + 1, 7)]
    chronicle = Chronicle(record, marks)
    text = report_text(chronicle, BBCode())
    places = [text.index(mark.note) for mark in marks]
    assert places == sorted(places) and text.count("[quote]") == len(marks)
    assert places[0] < text.index("Round 1") and places[-1] < text.index("The reckoning")
    passed, latest = 0, -1
    for part in (part for chapter in chapters(chronicle) for part in chapter.parts):
        if isinstance(part, Bookmark):
            assert latest < 0 or chronicle.step_start(latest) < part.moment
            passed = part.moment
        else:
            firsts = [sentence.events[0] for sentence in part if sentence.events]
            assert all(index >= passed for index in firsts)
            latest = max([latest, *firsts])


def test_a_remembered_battle_says_so_once_and_has_no_luck(tmp_path):
    chronicle = Chronicle(remembered().record)
    for text in (report_text(chronicle, BBCode()), page_of(chronicle, tmp_path).words):
        story = text[text.rindex("ERIK · ") :].replace("[*]", "")
        assert story.count("umpire") == 1 and "*" not in story
        assert not any(word in story for word in ("Luck", "ercentile", "dice", "seed"))


def test_in_a_played_battle_only_the_umpires_sentences_are_marked():
    match = answer(begun(), 30)
    match.hold(True)
    victim = match.battle.fighters(1)[0]
    match.rule(Ruling("fall", victim.id))
    text = report_text(Chronicle(match.record), BBCode()).replace("[*]", "")
    assert "What is marked * was entered by the umpire's hand." in text
    assert text.count(".*") == 1 and "percentile" in text


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_rounds_picture_has_all_its_harm_in_view_and_its_close_up_the_worst_of_it(rules):
    chronicle, scales = Chronicle(fought(rules)), []
    for span in chronicle.rounds:
        action = happenings_of(chronicle, span.first, span.end)
        camera = camera_for(chronicle.setup.board, action.points)
        scales.append(camera.ppi)
        dealt = {}
        for index in range(span.first, span.end):
            if chronicle.lines[index].cue == "wound":
                event = chronicle.events[index]
                dealt[event.target] = dealt.get(event.target, 0) + event.facts["damage"]
        assert dealt.items() <= action.lost.items()
        figures = chronicle.battle_at(span.end).figures
        for number in {*dealt, *action.fallen}:
            assert camera.view.collidepoint(camera.to_pixel(figures[number].at))
        assert camera.view.width <= WIDTH and camera.board_rect.inflate(4, 4).contains(camera.view)
        if dealt:
            best = best_moment(chronicle, span)
            assert any(mark.moment - 1 in best for mark in chronicle.milestones)
    assert max(scales) > WIDTH / 12 * 1.2


@pytest.mark.parametrize("kind", ["JPEG", "WEBP"])
def test_even_pure_noise_is_brought_under_the_limit(kind):
    noise = pygame.image.frombytes(Random(1).randbytes(800 * 800 * 3), (800, 800), "RGB")
    data = for_posting(noise, kind)
    assert len(data) <= MOST_BYTES == 250_000 and Image.open(BytesIO(data)).width > 500


def test_a_bookmark_has_no_picture_that_its_round_would_repeat():
    match = in_hand()
    match.rule(Ruling("hit", 0, FOE, amount=1))
    early = len(match.events)
    match.rule(Ruling("hit", 1, FOE + 1, amount=2))
    marks = [Bookmark(early, "First."), Bookmark(len(match.events), "")]
    text = report_text(Chronicle(match.record, marks), BBCode())
    assert "bookmark-01.jpg" in text and "bookmark-02.jpg" not in text
    assert text.count("[quote]") == 2


def test_the_arrow_of_an_umpires_move_goes_round_a_house():
    match = in_hand()
    match.rule(Ruling("move", 0, to=(220, 930)))
    match.rule(Ruling("move", 0, to=(400, 1130)))
    chronicle = Chronicle(match.record)
    way = happenings_of(chronicle, chronicle.end - 1, chronicle.end).moves[0]
    houses = [shape for shape in chronicle.setup.board.shapes if shape.look == "house"]
    walls = [wall for house in houses for wall in edges(house.points)]
    assert way[-1] == match.battle.figures[0].at
    assert any(crossing(way[0], way[-1], *wall) is not None for wall in walls)
    assert all(crossing(*leg, *wall) is None for leg in pairwise(way) for wall in walls)


def test_each_band_is_shown_with_its_leader_first_and_a_miss_is_called_one():
    match = in_hand()
    match.rule(Ruling("miss", 0, FOE))
    chronicle = Chronicle(match.record)
    text = report_text(chronicle, BBCode())
    assert text.index("band-1.jpg") < text.index("band-2.jpg") < text.index("round-00.jpg")
    assert "Attacked once, and missed." in text
    band = on_parade(chronicle, 1)
    assert [shown.figure.leader for shown in band] == [True] + [False] * 5
    with Studio(bakes=False) as studio:
        one, two = (band_picture(studio, band * rows, WIDTH).size for rows in (1, 2))
    assert two == (WIDTH, 2 * one[1])


def test_a_photograph_of_a_miniature_stands_under_its_figure():
    band = on_parade(Chronicle(in_hand().record), 0)[:1]
    Image.new("RGB", (64, 64), "magenta").save(photo := BytesIO(), "PNG")
    with Studio(bakes=False) as studio:
        plain = band_picture(studio, band, WIDTH)
        pinned = band_picture(studio, [band[0]._replace(photo=photo.getvalue())], WIDTH)
    assert pinned.get_at((WIDTH // 2, plain.height + 70)) == pygame.Color("magenta")
