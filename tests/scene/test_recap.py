"""What the enemy just did, on the board and in the saga."""

from itertools import pairwise

import pytest

from game.saga import tell
from game.scene.battle_scene import Panels
from game.scene.board.recap import recap_for
from game.scene.drawing import text
from game.scene.panels.saga_folds import fold_ending_at
from tests.scene.fights import draw, fought, playing


def turns(match, lines):
    """The first event of each turn but the first, with that of the turn before."""
    starts = [n for n, line in enumerate(lines) if line.cue == "turn"]
    return [
        (before, start)
        for before, start in pairwise(starts)
        if match.events[before].side != match.events[start].side
    ]


def test_a_recap_has_the_moves_blows_and_harm_of_the_enemys_turn():
    match = fought()
    lines, said = tell(match.events), set()
    for before, start in turns(match, lines):
        side, events = match.events[start].side, match.events[before:start]
        recap = recap_for(side, match.events[: start + 1], lines)
        his = [event for event in events if event.side != side]
        assert list(recap.moves) == [event.path for event in his if event.path]
        blows = {(e.actor, e.target) for e in his if e.kind.startswith(("strike-", "missile-"))}
        assert blows <= {(attack.attacker, attack.target) for attack in recap.attacks}
        for number, words, harmed in recap.outcomes:
            harm = sum(
                e.facts["damage"] for e in events if e.kind[:5] == "wound" and e.target == number
            )
            if match.events[start].after.figures[number].fallen:
                assert words.endswith(" falls")
            else:
                assert harmed == bool(harm)
                assert words in ([f"\N{MINUS SIGN}{harm}"] if harm else ["Missed", "Unhurt"])
            said.add(words[-1].isdigit() or words.split()[-1])
    assert said == {True, "Missed", "Unhurt", "falls"}


def test_a_recap_lasts_until_he_acts():
    match = fought()
    lines = tell(match.events)
    start = turns(match, lines)[1][1]
    side, move = (
        match.events[start].side,
        next(n for n in range(start, 999) if lines[n].cue == "move"),
    )
    assert recap_for(side, match.events[:move], lines).moves
    assert not recap_for(side, match.events[: move + 1], lines).moves


@pytest.mark.parametrize(("cue", "words"), [("pace", "of 6 may move."), ("move", " move")])
def test_a_sides_move_rolls_and_its_moves_each_fold_into_one_line(cue, words):
    match = fought()
    lines = tell(match.events)
    first = next(n for n, line in enumerate(lines) if line.cue == cue)
    end = next(n for n in range(first, 999) if lines[n].cue != cue)
    assert fold_ending_at(match.events, lines, end - 1).first <= first
    frame = playing(match, end).frame
    with text.audit() as proof:
        folded = draw(match, frame)[1].lines
    assert [line.event for line in folded if line.event >= first] == [end - 1]
    assert any(words in each for each in proof.words)
    unfolded = draw(match, frame, panels=Panels(saga_unfolded=True))[1].lines
    assert [line.event for line in unfolded][-2:] == [end - 2, end - 1]


@pytest.mark.parametrize(("size", "scale"), [((1920, 1080), 1), ((1024, 768), 0.71)])
def test_a_death_is_still_in_the_saga_after_the_next_sides_moves(size, scale):
    match = fought()
    lines, checked = tell(match.events), 0
    for before, start in turns(match, lines):
        if deaths := [n for n in range(before, start) if lines[n].cue == "fall"]:
            end = next(n for n in range(start + 1, 999) if lines[n].cue not in ("pace", "move"))
            shown = draw(match, playing(match, end).frame, size=size, scale=scale)[1].lines
            assert deaths[-1] in [line.event for line in shown]
            checked += 1
    assert checked > 1
