"""Saving at every question."""

import os
import signal
from random import Random

import pytest

from game.core.errors import BadInput
from game.files.saves import Autosaver, Bookmark, folder, kept_battles, latest, read, write
from game.rules import RULE_SETS
from tests.battles import answer, begun, fought
from tests.files.saves.kills import kill


def played(autosaver, times):
    for _ in range(times):
        answer(autosaver.match)
        assert autosaver.save() == ""
    return autosaver


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_file_follows_answers_undos_rewinds_and_seats(rules):
    autosaver, random = Autosaver(begun(rules)), Random(4)
    match = autosaver.match
    for turn in range(90):
        chance = random.random()
        if chance < 0.2 and match.can_undo:
            match.undo()
        elif chance > 0.97:
            match.rewind(random.randint(0, len(match.record.line())))
        elif chance > 0.92:
            match.seat(1, random.choice(["human", "thrall"]))
        else:
            answer(match)
        autosaver.save()
        if turn % 6 == 0:
            resumed = read(autosaver.path).resume()
            assert (resumed.record, resumed.question) == (match.record, match.question)
    assert read(autosaver.path).verify()


def test_a_save_only_adds_to_the_file():
    autosaver = played(Autosaver(begun()), 20)
    before = autosaver.path.read_bytes().partition(b"\n")[2]
    assert played(autosaver, 1).path.read_bytes().partition(b"\n")[2].startswith(before)


def test_continue_brings_back_notes_and_the_screens_state_and_leaves_one_file():
    autosaver = played(Autosaver(begun()), 20)
    autosaver.state["orders"] = {"hack": "ask"}
    autosaver.bookmark(5, "first thought")
    autosaver.bookmark(5, " second ")
    again = played(Autosaver.resume(read(latest().path)), 1)
    assert (again.state, again.bookmarks) == (autosaver.state, [Bookmark(5, "second")])
    assert [battle.path for battle in kept_battles()] == [again.path]


def test_a_note_moves_back_with_a_rewind():
    autosaver = played(Autosaver(begun()), 30)
    autosaver.bookmark(len(autosaver.match.events), "Oh no")
    autosaver.match.rewind(0)
    autosaver.save()
    assert read(autosaver.path).bookmarks == (Bookmark(len(autosaver.match.events), "Oh no"),)


def test_a_finished_battle_is_kept_but_not_offered():
    autosaver = played(Autosaver(begun()), 5)
    assert latest().path == autosaver.path
    autosaver.match.concede(0)
    autosaver.save()
    assert latest() is None and kept_battles()[0].result.winner == 1


def test_two_windows_on_one_battle_spoil_nothing():
    first = played(Autosaver(begun()), 10)
    second = Autosaver.resume(read(latest().path))
    for _ in range(5):
        played(second, 2), played(first, 1)
    for autosaver in (first, second):
        assert read(autosaver.path).record == autosaver.match.record


def test_an_autosave_that_has_grown_since_it_was_read_is_not_retired():
    first = played(Autosaver(begun()), 10)
    second = Autosaver.resume(read(first.path))
    played(first, 1), played(second, 1)
    assert read(first.path).record == first.match.record


def test_finished_battles_never_crowd_out_an_unfinished_one(monkeypatch):
    monkeypatch.setattr(folder, "KEPT", 2)
    unfinished = played(Autosaver(begun()), 1)
    named = unfinished.save_as("Mine")
    paths = []
    for number in range(5):
        autosaver = Autosaver(begun())
        autosaver.match.concede(0)
        autosaver.save()
        os.utime(autosaver.path, (number + 1, number + 1))
        paths.append(autosaver.path)
    assert {b.path for b in kept_battles()} == {unfinished.path, named, *paths[-2:]}


def test_a_named_save_never_replaces_another_or_leaves_its_folder(home):
    autosaver = Autosaver(begun())
    paths = [autosaver.save_as(name, b"jpeg") for name in ("../a/b", "../a/b", "", "NUL")]
    assert len(set(paths)) == 4 and {path.parent for path in paths} == {home / "saves"}
    assert {(b.name, b.picture) for b in kept_battles()} >= {("../a/b", b"jpeg")}


def test_an_unwritable_folder_warns_once_and_saving_starts_when_it_can(home):
    home.write_text("a file where the folder should be")
    autosaver = Autosaver(begun())
    assert "not being saved" in autosaver.save()
    assert played(autosaver, 3).failing and latest() is None
    with pytest.raises(BadInput, match="could not be written"):
        autosaver.save_as("Mine")
    home.unlink()
    assert (
        not played(autosaver, 1).failing and read(autosaver.path).record == autosaver.match.record
    )


@pytest.mark.skipif(not hasattr(signal, "SIGXFSZ"), reason="needs a limit on the size of files")
def test_a_full_disk_leaves_the_last_good_file_whole():
    import resource

    autosaver = played(Autosaver(begun()), 20)
    good, limits = autosaver.match.record, resource.getrlimit(resource.RLIMIT_FSIZE)
    whole = fought()
    resource.setrlimit(resource.RLIMIT_FSIZE, (autosaver.path.stat().st_size + 40, limits[1]))
    try:
        answer(autosaver.match, 5)
        warnings = autosaver.save(), autosaver.save()
        with pytest.raises(BadInput, match="could not be written"):
            write(autosaver.path, whole)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "not being saved" in warnings[0] and not warnings[1]
    assert read(autosaver.path).record == good and list(autosaver.path.parent.iterdir()) == [
        autosaver.path
    ]
    assert read(played(autosaver, 1).path).record == autosaver.match.record


def test_the_game_resumes_after_each_of_twenty_kills():
    kill(20, Random(1))
    assert all(read(battle.path).verify() for battle in kept_battles()[:2])
