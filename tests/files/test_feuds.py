import pickle
import zlib
from itertools import islice
from pathlib import Path
from random import Random

import pytest

from game import campaign
from game.campaign import Feud
from game.core.errors import BadInput
from game.files import feuds
from tests.campaign.feuds import step
from tests.files.feud_kills import kill, moves, resumed, where

SAMPLES = Path(__file__).parents[1] / "campaign" / "samples"


def in_battle(steps=30):
    kept = feuds.FeudFile.new(campaign.begin(1), "The Feud of the Cheese")
    for feud, match in islice(moves(kept.feud), steps):
        assert not (kept.save_battle(match, {"zoom": 2}) if match else kept.save(feud))
    return kept, match


def test_a_feud_resumes_in_mid_battle():
    kept, match = in_battle()
    again, going_on = resumed(feuds.latest().path)
    assert where(again.feud, going_on) == where(kept.feud, match)
    assert again.battle().state == {"zoom": 2}
    assert pickle.loads(pickle.dumps(kept)).battle().record == match.record


def test_the_finished_sample_opens_whole():
    kept = feuds.read(SAMPLES / "version-1-finished.feud", Feud)
    assert kept.feud.over
    for fought, record in zip(kept.feud.battles, kept.records(), strict=True):
        assert record.latest().result.winner == fought.winner
        assert 0 < fought.moment <= len(record.events())
    assert len(campaign.saga(kept.feud).chapters) == 11
    assert all(campaign.words(kept.feud, entry) for entry in kept.feud.ledger)


def test_the_sample_left_in_mid_battle_plays_to_its_end():
    kept, match = resumed(SAMPLES / "version-1-in-battle.feud")
    assert (kept.feud.number, kept.feud.hotseat, match.battle.round > 0) == (3, True, True)
    match.concede(1)
    feud = campaign.fought(kept.feud, match.record)
    while not feud.over:
        feud = step(feud)
    assert len(feud.battles) == 9


@pytest.mark.parametrize("harm", ["cut", "flipped"])
@pytest.mark.parametrize("share", [0.2, 0.5, 0.999])
def test_a_damaged_file_gives_its_last_sound_state_and_is_kept(tmp_path, harm, share):
    data = bytearray((SAMPLES / "version-1-finished.feud").read_bytes())
    at = int(len(data) * share)
    data[at:] = b"" if harm == "cut" else bytes([data[at] ^ 16]) + data[at + 1 :]
    (path := tmp_path / "hurt.feud").write_bytes(data)
    with pytest.raises(BadInput, match=r"hurt.feud: .*part \d+.* sound as far as battle \d"):
        feuds.read(path, Feud)
    kept = feuds.read(path, Feud, salvage=True)
    whole = feuds.read(SAMPLES / "version-1-finished.feud", Feud).feud
    assert kept.feud.battles == whole.battles[: len(kept.feud.battles)]
    assert len(kept.feud.battles) >= int(8 * share)
    assert not kept.save(kept.feud)
    assert path.read_bytes() == data
    assert feuds.read(kept.path, Feud).feud == kept.feud


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b"ERIK battle, version 1", "is not a feud"),
        (b"ERIK feud, version 3, other\n", "a newer ERIK"),
        (b"ERIK feud, version 1, x", "first line is damaged"),
        (b"ERIK feud, version 1, 0 parts\n", "holds no feud"),
        (b"ERIK feud, version 1, 1 parts\n" + zlib.compress(b"state\n{}"), "makes no sense"),
        (b"ERIK feud, version 1, 1 parts\n" + zlib.compress(bytes(3_000_000)), "more than 2 MB"),
        (bytes(2_000_001), "too big"),
    ],
    ids=range(8),
)
def test_what_is_no_feud_is_told_so(tmp_path, monkeypatch, data, message):
    monkeypatch.setattr(feuds, "LARGEST", 2_000_000)
    (path := tmp_path / "bad.feud").write_bytes(data)
    with pytest.raises(BadInput, match=f"bad.feud: .*{message}"):
        feuds.read(path, Feud, salvage=True)


def test_two_windows_do_not_overwrite_each_other():
    kept, _ = in_battle(1)
    other = feuds.read(kept.path, Feud)
    kept.save(ahead := step(kept.feud))
    other.save(other.feud)
    assert other.path != kept.path
    assert feuds.read(kept.path, Feud).feud == ahead


def test_a_refusing_disk_warns_once(home):
    home.write_text("a file where the folder should be")
    kept = feuds.FeudFile.new(campaign.begin(1), "feud")
    assert "not being saved" in kept.save(kept.feud)
    assert not kept.save(kept.feud)
    assert feuds.latest() is None


def test_continue_passes_over_finished_and_unreadable_feuds():
    kept, _ = in_battle(1)
    (feuds.folder() / "done.feud").write_bytes((SAMPLES / "version-1-finished.feud").read_bytes())
    (feuds.folder() / "junk.feud").write_text("junk")
    assert len(feuds.kept_feuds()) == 3
    assert feuds.latest().path == kept.path


def test_a_kill_loses_at_most_the_step_being_saved():
    lost, _ = kill(3, Random(1))
    assert lost <= 3
