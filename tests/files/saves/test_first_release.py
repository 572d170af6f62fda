"""Saves made by the first release, each at a place where a rule has since been corrected.

Beside each is its saga, as that release told it.
"""

import pytest

from game.ai import computer
from game.core.errors import BadInput
from game.core.victory import progress
from game.files.saves import read, write
from game.saga import tell
from tests.files.saves.freeze import SAMPLES

FOLDER = SAMPLES / "first-release"
every_save = pytest.mark.parametrize(
    "path", sorted(FOLDER.glob("*.erik")), ids=lambda path: path.stem
)


def saga(record):
    return [f"{line.say} {line.why}".strip() for line in tell(record.events())]


@every_save
def test_it_is_told_as_it_was(path):
    assert saga(read(path).record) == path.with_suffix(".txt").read_text("utf-8").splitlines()


@every_save
def test_it_plays_on_to_an_end_and_keeps_its_past(path, tmp_path):
    saved = read(path)
    match = saved.resume()
    match.play(computer("thrall", 1, 0), computer("thrall", 1, 1))
    write(tmp_path / "again.erik", match.record)
    again, past = read(tmp_path / "again.erik").record, saved.record.events()
    assert again.latest().result and again.events()[: len(past)] == past


def test_a_side_that_was_broken_with_a_berserker_standing_is_still_shown_broken():
    battle = read(FOLDER / "broken-with-a-berserker.erik").record.latest()
    assert any(figure.profile.berserk for figure in battle.fighters(1 - battle.result.winner))
    assert progress(battle, battle.result.winner)[0].won


def test_verify_blames_the_revision_and_not_the_file():
    words = r"entry 1,.*revision 1.*revision 2.*1 of its 170 steps.*matches its hash"
    with pytest.raises(BadInput, match=words):
        read(FOLDER / "snow-indoors-finished.erik").verify()


def test_verify_passes_a_save_whose_steps_no_correction_touches():
    assert read(FOLDER / "blunted-critical-waiting-on-dice.erik").verify() > 0
