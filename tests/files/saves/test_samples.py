import json

import pytest

from game.files.saves import Bookmark, read
from game.files.saves.writing import annotate
from game.rules import RULE_SETS
from game.saga import tell
from tests.battles import answer
from tests.files.saves.freeze import SAMPLES, as_shown, sample_of


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.erik")), ids=lambda path: path.stem)
def test_every_frozen_sample_shows_the_battle_that_was_fought_and_plays_on(path):
    saved = read(path)
    assert as_shown(saved.record) == json.loads(path.with_suffix(".json").read_text("utf-8"))
    assert saved.bookmarks == (Bookmark(9, "Þórr was here"),)
    assert all(line.say for line in tell(saved.record.events()))
    assert len(answer(saved.resume(), 10).record.entries) > len(saved.record.entries)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_the_rules_play_their_revisions_sample_as_they_did(rules):
    """If a rule has changed, raise its revision and run python -m tests.files.saves.freeze."""
    assert read(sample_of(rules)).verify()


def test_a_version_1_file_verifies_and_takes_a_bookmark(tmp_path):
    path = tmp_path / "old.erik"
    path.write_bytes((SAMPLES / "erik-revision-2-version-1.erik").read_bytes())
    before = read(path)
    annotate(path, [Bookmark(3, "Here")])
    after = read(path)
    assert (after.record, after.bookmarks) == (before.record, (Bookmark(3, "Here"),))
    assert after.verify() == before.verify()
