"""Saving at every question."""

import os
import signal
from random import Random

import pytest

from game.core.errors import BadInput
from game.files.saves import Bookmark, Keeper, folder, kept_battles, latest, read, write
from game.rules import RULE_SETS
from tests.battles import answer, begun, fought
from tests.files.saves.kills import kill


def played(keeper, times):
    for _ in range(times):
        answer(keeper.match)
        assert keeper.save() == ""
    return keeper


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_file_follows_answers_undos_rewinds_and_seats(rules):
    keeper, random = Keeper(begun(rules)), Random(4)
    match = keeper.match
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
        keeper.save()
        if turn % 6 == 0:
            resumed = read(keeper.path).resume()
            assert (resumed.record, resumed.question) == (match.record, match.question)
    assert read(keeper.path).verify()


def test_a_save_only_adds_to_the_file():
    keeper = played(Keeper(begun()), 20)
    before = keeper.path.read_bytes().partition(b"\n")[2]
    assert played(keeper, 1).path.read_bytes().partition(b"\n")[2].startswith(before)


def test_continue_brings_back_notes_and_the_screens_state_and_leaves_one_file():
    keeper = played(Keeper(begun()), 20)
    keeper.state["orders"] = {"hack": "ask"}
    keeper.bookmark(5, "first thought")
    keeper.bookmark(5, " second ")
    again = played(Keeper.resume(read(latest().path)), 1)
    assert (again.state, again.bookmarks) == (keeper.state, [Bookmark(5, "second")])
    assert [battle.path for battle in kept_battles()] == [again.path]


def test_a_note_moves_back_with_a_rewind():
    keeper = played(Keeper(begun()), 30)
    keeper.bookmark(len(keeper.match.events), "Oh no")
    keeper.match.rewind(0)
    keeper.save()
    assert read(keeper.path).bookmarks == (Bookmark(len(keeper.match.events), "Oh no"),)


def test_a_finished_battle_is_kept_but_not_offered():
    keeper = played(Keeper(begun()), 5)
    assert latest().path == keeper.path
    keeper.match.concede(0)
    keeper.save()
    assert latest() is None and kept_battles()[0].result.winner == 1


def test_two_windows_on_one_battle_spoil_nothing():
    first = played(Keeper(begun()), 10)
    second = Keeper.resume(read(latest().path))
    for _ in range(5):
        played(second, 2), played(first, 1)
    for keeper in (first, second):
        assert read(keeper.path).record == keeper.match.record


def test_an_autosave_that_has_grown_since_it_was_read_is_not_retired():
    first = played(Keeper(begun()), 10)
    second = Keeper.resume(read(first.path))
    played(first, 1), played(second, 1)
    assert read(first.path).record == first.match.record


def test_finished_battles_never_crowd_out_an_unfinished_one(monkeypatch):
    monkeypatch.setattr(folder, "KEPT", 2)
    unfinished = played(Keeper(begun()), 1)
    named = unfinished.save_as("Mine")
    paths = []
    for number in range(5):
        keeper = Keeper(begun())
        keeper.match.concede(0)
        keeper.save()
        os.utime(keeper.path, (number + 1, number + 1))
        paths.append(keeper.path)
    assert {b.path for b in kept_battles()} == {unfinished.path, named, *paths[-2:]}


def test_a_named_save_never_replaces_another_or_leaves_its_folder(home):
    keeper = Keeper(begun())
    paths = [keeper.save_as(name, b"jpeg") for name in ("../a/b", "../a/b", "", "NUL")]
    assert len(set(paths)) == 4 and {path.parent for path in paths} == {home / "saves"}
    assert {(b.name, b.picture) for b in kept_battles()} >= {("../a/b", b"jpeg")}


def test_an_unwritable_folder_warns_once_and_saving_starts_when_it_can(home):
    home.write_text("a file where the folder should be")
    keeper = Keeper(begun())
    assert "not being saved" in keeper.save()
    assert played(keeper, 3).failing and latest() is None
    with pytest.raises(BadInput, match="could not be written"):
        keeper.save_as("Mine")
    home.unlink()
    assert not played(keeper, 1).failing and read(keeper.path).record == keeper.match.record


@pytest.mark.skipif(not hasattr(signal, "SIGXFSZ"), reason="needs a limit on the size of files")
def test_a_full_disk_leaves_the_last_good_file_whole():
    import resource

    keeper = played(Keeper(begun()), 20)
    good, limits = keeper.match.record, resource.getrlimit(resource.RLIMIT_FSIZE)
    whole = fought()
    resource.setrlimit(resource.RLIMIT_FSIZE, (keeper.path.stat().st_size + 40, limits[1]))
    try:
        answer(keeper.match, 5)
        warnings = keeper.save(), keeper.save()
        with pytest.raises(BadInput, match="could not be written"):
            write(keeper.path, whole)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "not being saved" in warnings[0] and not warnings[1]
    assert read(keeper.path).record == good and list(keeper.path.parent.iterdir()) == [keeper.path]
    assert read(played(keeper, 1).path).record == keeper.match.record


def test_the_game_resumes_after_each_of_twenty_kills():
    kill(20, Random(1))
    assert all(read(battle.path).verify() for battle in kept_battles()[:2])
