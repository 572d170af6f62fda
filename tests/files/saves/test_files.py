"""Writing and reading one file, sound or not."""

import json
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from game.core.errors import BadInput
from game.files.saves import Bookmark, Damaged, annotate, glance, read, write
from game.files.saves.line_file import LineFile, contents
from game.rules import RULE_SETS, rule_set
from game.rules.erik import blow
from game.saga import tell
from tests.battles import HOSTILE, answer, begun, fought, fought_with_hostile_names


@pytest.fixture
def path(tmp_path):
    write(tmp_path / "battle.erik", fought())
    return tmp_path / "battle.erik"


def rewrite(path, change):
    """Change each line's JSON and seal it again, as another version might have written it."""
    file = LineFile()
    for text in contents(path).texts:
        file.add(json.dumps(change(json.loads(text))).encode())
    file.store(path)


def respell(path, old, new):
    rewrite(path, lambda line: json.loads(json.dumps(line).replace(old, new)))


def as_shown(record):
    rules = rule_set(record.start.setup.rules)
    return [
        [(f.at, f.fate, rules.strength(f.profile)[0], rules.model(e.after, f).weapon) for f in crew]
        for e in record.events()
        for crew in [e.after.figures]
    ]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_battle_reads_back_equal_and_verifies(rules, tmp_path):
    write(tmp_path / "a.erik", fought(rules))
    saved = read(tmp_path / "a.erik")
    assert saved.record == fought(rules)
    assert saved.verify() == len(fought(rules).entries)


def test_every_kind_of_entry_and_every_extra_reads_back(tmp_path):
    match = answer(begun(), 30)
    match.seat(1, "human")
    match.rewind(12)
    answer(match, 10).concede(0)
    extras = {"name": HOSTILE[2] + "\n", "picture": b"\x00\n\xff", "state": {"orders": [1, "a"]}}
    write(tmp_path / "a.erik", match.record, bookmarks=[Bookmark(4, "a\nb")], **extras)
    saved = read(tmp_path / "a.erik")
    assert saved.record == match.record and saved.bookmarks == (Bookmark(4, "a\nb"),)
    assert {name: getattr(saved, name) for name in extras} == extras
    assert saved.report()["rewinds"] == 1 and saved.verify()


def test_the_file_holds_its_own_map_and_names(tmp_path):
    record = fought_with_hostile_names()
    setup = record.start.setup
    setup = replace(setup, board=replace(setup.board, tile_art=b"\x89PNG\r\n"))
    write(tmp_path / "a.erik", replace(record, start=replace(record.start, setup=setup)))
    assert read(tmp_path / "a.erik").record.start.setup == setup


def test_an_edit_of_the_set_up_reads_back(tmp_path):
    match = answer(begun(), 20)
    match.edit("dusk", lambda stage: stage.update(setup=replace(stage.battle.setup, round_limit=4)))
    write(tmp_path / "a.erik", answer(match, 40).record)
    assert read(tmp_path / "a.erik").record == match.record


def test_a_title_from_an_undecodable_file_name_is_saved(tmp_path):
    record = begun().record
    start = replace(record.start, setup=replace(record.start.setup, title="bl\udce5"))
    write(tmp_path / "a.erik", replace(record, start=start, entries=()))
    assert glance(tmp_path / "a.erik").title == "bl?"


def test_only_changes_are_stored(path):
    whole = sum(len(msgspec.json.encode(event.after.figures)) for event in fought().events())
    assert path.stat().st_size < whole / 3


def test_a_file_cut_anywhere_gives_its_beginning_or_a_clear_message(path):
    data, random = path.read_bytes(), Random(1)
    ends = [place + 1 for place, byte in enumerate(data[:-1]) if byte == 10]
    for cut in [0, 10, 30, 500, *random.sample(ends, 8), *random.sample(range(len(data) - 1), 12)]:
        path.write_bytes(data[:cut])
        with pytest.raises(BadInput, match=r"battle\.erik") as caught:
            read(path)
        assert glance(path).fault
        assert isinstance(caught.value, Damaged) == (cut >= ends[1] - 1)
        if isinstance(caught.value, Damaged):
            entries = caught.value.sound.record.entries
            assert "cut off" in str(caught.value) and entries == fought().entries[: len(entries)]
            assert len(entries) >= data[:cut].count(b"\n") - 2
            assert caught.value.sound.resume().battle


@pytest.mark.parametrize("harm", ["change", "drop", "swap"])
def test_an_edited_file_names_the_line(path, harm):
    lines = path.read_bytes().split(b"\n")
    harms = {
        "change": [lines[40].replace(b'"step"', b'"step" '), lines[41]],
        "drop": [lines[41]],
        "swap": [lines[41], lines[40]],
    }
    lines[40:42] = harms[harm]
    path.write_bytes(b"\n".join(lines))
    with pytest.raises(Damaged, match=r"line 41 has been changed.*sound as far as round"):
        read(path)
    assert read(path, salvage=True).record.entries == fought().entries[:38]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "is empty"),
        (b"\x80\x04\x95 a pickle", "not a saved battle"),
        (b"ERIK battle, version 3 of some other shape\n", "newer ERIK.*version 3"),
        (b"ERIK battle, version 1, many lines\n", "line 1 is damaged"),
        (b"ERIK battle, version 1, 000000000 lines\n", "holds no battle"),
    ],
)
def test_other_files_say_what_they_are(tmp_path, data, words):
    (tmp_path / "a.erik").write_bytes(data)
    with pytest.raises(BadInput, match=words):
        read(tmp_path / "a.erik")


def test_a_folder_or_a_missing_file_is_bad_input(tmp_path):
    for path in (tmp_path, tmp_path / "gone.erik"):
        with pytest.raises(BadInput, match=tmp_path.name):
            read(path)


def test_a_file_that_passed_through_windows_still_reads(path):
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert read(path).record == fought()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"actor": 1,', '"actor": 99,'),
        ('"rolls": [1]', '"rolls": [77]'),
        ('"fate": "dead"', '"fate": "undead"'),
        ('"figures": {"1": {"at"', '"figures": {"40": {"at"'),
        ('"hurt_by": 6', '"hurt_by": 60'),
        ('"winner": ', '"winner": 7'),
        ('"is": "now"', '"is": "later"'),
        ('"rules": "erik"', '"rules": "chess"'),
    ],
)
def test_nonsense_under_good_hashes_is_refused(path, old, new):
    respell(path, old, new)
    with pytest.raises(BadInput, match="makes no sense"):
        read(path)


def test_verify_checks_the_stored_hashes(path):
    rewrite(path, lambda line: {**line, "state": "0" * 16} if line["is"] == "step" else line)
    with pytest.raises(BadInput, match="entry 1 does not match its hash"):
        read(path).verify()


def test_an_old_replay_shows_the_same_battle_after_a_rule_has_changed(path, monkeypatch):
    fought_then = fought()
    monkeypatch.setattr(blow, "judge", lambda dice, skill: (False, False))
    monkeypatch.setattr(type(rule_set("erik")), "revision", fought_then.revision + 1)
    saved = read(path)
    assert saved.record == fought_then
    with pytest.raises(BadInput, match="revision"):
        saved.verify()


def test_an_old_replay_shows_after_the_profile_has_changed_shape(path):
    respell(path, '"lost":', '"wounds_taken":')
    respell(path, " leather", " leather woad")
    assert as_shown(read(path).record) == as_shown(fought())


def test_a_profiles_old_defaults_are_those_of_the_file(path):
    respell(path, '"people": "viking"', '"people": "celt"')
    assert read(path).record.start.figures[0].profile.people == "celt"


def test_an_old_replay_is_told_after_an_event_or_a_switch_has_changed(path):
    respell(path, '"strike-hits"', '"smites"')
    respell(path, '"damage": ', '"harm": ')
    respell(path, '"shuffle": ', '"amble": ')
    record = read(path).record
    assert all(line.say for line in tell(record.events()))
    assert record.start.setup.switches["shuffle"] == "off"


def test_bookmarks_can_be_changed_without_touching_the_battle(path):
    before = glance(path)
    annotate(path, [Bookmark(9, "Ouch")])
    saved = read(path)
    assert (saved.bookmarks, saved.record) == ((Bookmark(9, "Ouch"),), fought())
    assert glance(path) == before


def test_a_battle_read_back_shares_the_board_that_the_caches_know(tmp_path):
    write(tmp_path / "a.erik", fought("erik"))
    first, second = (read(tmp_path / "a.erik").record.start for _ in range(2))
    assert first.setup.board is second.setup.board
