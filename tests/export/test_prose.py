import re
from functools import cache

import pytest
from msgspec.structs import replace

from game.analysis.chronicle import Chronicle
from game.analysis.simulation import play_out
from game.core.board import LOOKS, Board, Shape
from game.export.prose import chapters
from game.export.prose.landmarks import Landmarks
from game.export.prose.naming import Naming, short_names, who
from game.export.prose.phrases import phrases
from game.files.scenarios import load_setup
from game.rules import RULE_SETS
from game.saga.pronouns import name_of
from tests.battles import begun, ford, fought
from tests.core.test_umpire import meddle

SCENARIOS = ("the-ford", "the-mead-hall", "the-barrow", "riders-at-the-wall")
BATTLES = [(name, rules, seed) for name in SCENARIOS for rules in RULE_SETS for seed in (1, 2)]
BATTLES += [("umpired", rules, 1) for rules in RULE_SETS]
many_battles = pytest.mark.parametrize("battle", BATTLES, ids=lambda it: "-".join(map(str, it)))


@cache
def told(name, rules, seed):
    if name == "umpired":
        chronicle = Chronicle(meddle(rules, seed, 120).record)
    else:
        setup = replace(load_setup(name, rules=rules), round_limit=8)
        chronicle = Chronicle(play_out(setup, ("thrall", "thrall"), seed).record)
    return chronicle, chapters(chronicle)


def sentences_of(story):
    return [s for chapter in story for paragraph in chapter.paragraphs for s in paragraph]


@many_battles
def test_every_wound_death_and_spectacle_is_told_once_in_whole_sentences(battle):
    chronicle, story = told(*battle)
    covered = [index for sentence in sentences_of(story) for index in sentence.events]
    assert len(covered) == len(set(covered))
    marks = (mark for mark in chronicle.milestones if mark.moment > chronicle.line_up)
    assert {mark.moment - 1 for mark in marks} <= set(covered)
    assert [chapter.round.number for chapter in story] == list(range(1, chronicle.last.round + 1))
    for sentence in sentences_of(story):
        assert not sentence.words[0].islower() and sentence.words[-1] in ".!?”…"
        assert not re.search(r"[{}]|  | [,.]|\b(the|and) \1\b", sentence.words, re.IGNORECASE)
    assert chapters(chronicle) == story


@many_battles
def test_a_fall_shares_the_sentence_of_its_cause_and_the_fallen_do_no_more(battle):
    chronicle, story = told(*battle)
    down = set()
    for sentence in sentences_of(story):
        for index in sentence.events:
            event, cue = chronicle.events[index], chronicle.lines[index].cue
            assert not (cue in ("swing", "shoot") and event.actor in down), sentence.words
            if event.kind == "umpire-stands":
                down.discard(event.actor)
            if event.kind in ("slain", "dies"):
                down.add(event.actor)
                cause = chronicle.events[index - 1]
                own = cause.kind in ("killed-outright", "last-words", "expires")
                if own or (cause.facts.get("left") == 0 and cause.target == event.actor):
                    assert index - 1 in sentence.events, sentence.words


@many_battles
def test_a_sentence_begins_with_he_or_she_only_after_one_such_figure_and_means_that_one(battle):
    chronicle, story = told(*battle)
    last = chronicle.last
    names = list(zip(short_names(last), last.figures, strict=True))
    for paragraph in (paragraph for chapter in story for paragraph in chapter.paragraphs):
        for place, sentence in enumerate(paragraph):
            if not (pronoun := re.match(r"(He|She) ", sentence.words)) or not sentence.events:
                continue
            alike = [(n, f.id) for n, f in names if name_of(last, f).He == pronoun[1]]
            meant = set()
            for before in paragraph[:place][::-1]:
                meant = {n for name, n in alike if re.search(rf"\b{name}\b", before.words)}
                if meant:
                    break
            events = [chronicle.events[index] for index in sentence.events]
            cast = {number for event in events for number in (event.actor, event.target)}
            assert len(meant) == 1 and meant <= cast, [each.words for each in paragraph]


def test_a_pronoun_is_used_where_it_is_plain_and_nowhere_else():
    naming = Naming(begun().battle)
    hrolf, sigrid, aldred, wulfric = who(0), who(1), who(6), who(8)

    def hits(actor, target):
        return naming.sentence("{actor:he} hits {target:him}.", {"actor": actor, "target": target})

    assert hits(hrolf, aldred) == "Hrolf hits Aldred."
    assert hits(hrolf, wulfric) == "Hrolf hits Wulfric."
    assert hits(wulfric, sigrid) == "Wulfric hits Sigrid."
    assert hits(sigrid, wulfric) == "She hits him."
    assert hits(aldred, sigrid) == "Aldred hits her."
    naming.sentence("{names} miss.", {"names": who(0, 1)})
    assert hits(aldred, sigrid) == "Aldred hits Sigrid."
    naming.forget()
    assert hits(aldred, sigrid) == "Aldred hits Sigrid."


@pytest.mark.parametrize("battle", [it for it in BATTLES if it[0] == "the-ford"])
def test_the_ford_is_named_in_each_round_that_sees_a_man_cut_down_in_it(battle):
    chronicle, story = told(*battle)
    landmarks = Landmarks(chronicle.setup.board)
    assert "the ford" in " ".join(sentence.words for sentence in sentences_of(story))
    for chapter in story:
        words = " ".join(sentence.words for sentence in sentences_of([chapter]))
        for event in chronicle.events[chapter.round.first : chapter.round.end]:
            place = event.kind == "strike-hits" and landmarks.at(
                event.after.figures[event.target].at
            )
            slain = event.target in {
                f.id for f in chronicle.fallen(chapter.round.first, chapter.round.end)
            }
            if place and slain and place.name == "the ford":
                assert "the ford" in words


def test_a_place_is_called_by_its_own_name_or_its_look():
    def square(left):
        return (left, 0), (left + 100, 0), (left + 100, 100), (left, 100)

    shapes = (
        Shape("rough", square(0), "wood"),
        Shape("objective", square(300), "hill", "Dave's Knoll"),
        Shape("objective", square(600), "road"),
        Shape("obstacle", ((0, 600), (500, 600)), "wall"),
        Shape("rough", square(900), "none"),
    )
    landmarks = Landmarks(Board(shapes=shapes))
    points = (50, 50), (50, 150), (350, 50), (650, 50), (250, 650), (950, 50), (900, 900)
    assert [place and place.at for place in map(landmarks.at, points)] == [
        "in the wood",
        "at the edge of the wood",
        "on Dave's Knoll",
        "on the road",
        "at the wall",
        None,
        None,
    ]


def test_no_phrase_has_a_bare_pronoun_or_calls_anyone_dead_who_may_live_in_a_feud():
    for deck, cards in phrases().decks.items():
        for card in cards:
            words = re.sub(r"\{.*?\}", "", card)
            assert not re.search(r"\b(he|him|his|she|her|dead|dies|slain)\b", words, re.I), deck


def test_namesakes_on_two_sides_are_told_apart():
    first, second = ford().sides
    twin = (second.recruits[0].renamed("Hrolf"), *second.recruits[1:])
    battle = play_out(
        replace(ford(), sides=(first, replace(second, recruits=twin)), round_limit=1),
        ("thrall", "thrall"),
        1,
    ).record.start
    assert Naming(battle).sentence("{actor}", {"actor": who(6)}) == "Hrolf of the Men of Saltwick"


def test_a_chapter_is_named_after_who_fell_in_it():
    chronicle = Chronicle(fought())
    for chapter in chapters(chronicle):
        fallen = chronicle.fallen(chapter.round.first, chapter.round.end)
        assert len(fallen) > 2 or all(figure.name in chapter.title for figure in fallen)


def test_every_look_is_a_place_with_an_article():
    for terrain in ("rough", "impassable", "obstacle"):
        for look in LOOKS[terrain]:
            shape = Shape(terrain, ((0, 0), (300, 0), (300, 300)), look)
            assert Landmarks(Board(shapes=(shape,))).at((350, 150)).name.startswith("the ")
