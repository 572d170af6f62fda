import os
import subprocess
import sys
import time

import pygame
import pytest
from msgspec.structs import replace

from game.art import bake_queue, baking, stand_ins
from game.art.requests import Request
from game.art.sprite import Sprite, SpriteCache
from game.art.store import Store, encode_art, read_pack, write_pack
from game.art.studio import Studio
from game.core.board import GROUNDS, LOOKS, Board, Shape
from game.core.model import Model, bloodless

ULF = Model(0, "Ulf the Untested", weapon="axe", shield="held")
POND = Board(200, 150, (Shape("impassable", ((20, 20), (120, 20), (120, 120)), "water"),))


def pixels(art):
    return pygame.image.tobytes(getattr(art, "surface", art), "RGBA")


def settle(studio):
    deadline = time.monotonic() + 120
    while studio.busy:
        assert time.monotonic() < deadline
        studio.poll()
        time.sleep(0.02)


@pytest.fixture
def baked(monkeypatch):
    """The requests that are baked in this process."""
    requests, bake = [], baking.bake
    monkeypatch.setattr(baking, "bake", lambda request: requests.append(request) or bake(request))
    return requests


def test_a_stand_in_comes_at_once_and_sharpens_to_the_finished_art(tmp_path, monkeypatch):
    with Studio() as studio:
        rough = studio.board(POND, 30), studio.portrait(ULF, 50)
        assert studio.busy
        settle(studio)
        assert studio.revision > 0
        assert not studio.poll()
        sharp = studio.board(POND, 30), studio.portrait(ULF, 50)
    monkeypatch.setenv("ERIK_HOME", str(tmp_path / "another"))
    patient = Studio(blocking=True)
    finished = patient.board(POND, 30), patient.portrait(ULF, 50)
    for before, after, wanted in zip(rough, sharp, finished, strict=True):
        assert pixels(before) != pixels(after) == pixels(wanted)


def test_art_that_cannot_be_painted_keeps_its_stand_in_and_the_rest_arrives(caplog):
    with Studio() as studio:
        rough = studio.icon("teapot", 0, 30), studio.board(POND, 16)
        settle(studio)
        assert pixels(studio.icon("teapot", 0, 30)) == pixels(rough[0])
        assert pixels(studio.board(POND, 16)) != pixels(rough[1])
        assert not studio.busy
    assert "teapot" in caplog.text


def test_a_studio_that_never_bakes_gives_every_kind_at_its_size(home, baked):
    studio = Studio(bakes=False)
    assert studio.board(POND, 55.5).get_size() == (111, 83)
    for square in studio.portrait(ULF, 41), studio.icon("club", 1, 41), studio.die(3, 2, "red", 41):
        assert square.surface.get_size() == (41, 41)
    assert studio.body(ULF, 333).surface.get_height() == 333
    assert studio.prop("loot", 0, 80).surface.get_bounding_rect()
    assert not (studio.busy or baked or home.exists())


def test_stand_ins_show_side_kit_and_death():
    studio = Studio(bakes=False)
    changes = [{}, {"side": 1}, {"weapon": "bow"}, {"shield": ""}, {"armour": "hauberk"}]
    figures = [studio.figure(replace(ULF, **change), "stand", 1, 80) for change in changes]
    figures.append(studio.figure(ULF, "fallen", 1, 80))
    assert len(set(map(pixels, figures))) == len(figures)


def test_every_ground_and_look_has_a_stand_in():
    assert set(stand_ins.GROUNDS) == set(GROUNDS)
    assert set(stand_ins.TERRAIN) == {look for looks in LOOKS.values() for look in looks} - {"none"}


def test_the_same_man_stands_in_for_himself_but_not_for_his_corpse():
    standing = pixels(Studio(blocking=True).man(ULF, "stand", 1, 40))
    studio = Studio(bakes=False)
    assert pixels(studio.man(ULF, "strike", 1, 40)) == standing
    assert pixels(studio.man(ULF, "stand", 1, 40)) == standing
    assert pixels(studio.man(replace(ULF, shield="broken"), "guard", 1, 40)) == standing
    assert pixels(studio.man(ULF, "fallen", 1, 40)) != standing


def test_a_missing_picture_is_the_nearest_finished_one_of_him():
    views = ("stand", 1), ("stand", -3), ("strike", 1)
    front, back, strike = (pixels(Studio(blocking=True).man(ULF, *view, 40)) for view in views)
    studio, hurt = Studio(bakes=False), replace(ULF, signs=("wounded",))
    assert pixels(studio.man(ULF, "left-stride", 2, 40)) == front
    assert pixels(studio.man(ULF, "wind-up", 3, 40)) == back
    assert pixels(studio.man(hurt, "follow", 1, 40)) == strike


def test_a_bloody_picture_never_stands_in_for_a_clean_one():
    hurt, studio = replace(ULF, signs=("wounded",)), Studio(bakes=False)
    fresh = pixels(Studio(blocking=True).man(ULF, "stand", 1, 40))
    Studio(blocking=True).man(hurt, "stand", 1, 40)
    assert pixels(studio.man(hurt, "stand", 1, 40)) != fresh
    assert pixels(studio.man(bloodless(hurt), "stand", 1, 40)) == fresh


def test_states_that_look_alike_share_their_pictures(baked):
    studio = Studio(blocking=True)
    for model in ULF, bloodless(ULF), replace(ULF, signs=("loot",)):
        studio.man(model, "guard", 2, 40)
    studio.man(replace(ULF, signs=("parrying",)), "stand", 2, 40)
    assert len(baked) == 1


def test_a_stride_is_baked_ahead_and_used_without_being_waited_for():
    with Studio() as studio:
        studio.man(ULF, "stand", 2, 40)
        settle(studio)
        standing, deadline = pixels(studio.man(ULF, "stand", 2, 40)), time.monotonic() + 120
        while pixels(studio.man(ULF, "left-stride", 2, 40)) == standing:
            assert not studio.busy and time.monotonic() < deadline
            studio.poll()
            time.sleep(0.02)


def test_resizing_bakes_once_and_the_cache_serves_the_next_game(baked):
    for studio in Studio(blocking=True), Studio(blocking=True):
        for ppi in range(18, 33):
            studio.board(POND, ppi)
    assert len(baked) == 1


def test_a_zoomed_view_bakes_only_what_it_shows(baked):
    view = Studio(blocking=True).board_part(Board(3600, 3600), 96, pygame.Rect(800, 800, 200, 100))
    assert view.get_size() == (200, 100)
    assert [request.subject[1:] for request in baked] == [(2, 2)]


@pytest.mark.parametrize("ppi", [0.4, 7, 83.3])
def test_a_part_is_the_same_as_that_part_of_the_whole(ppi):
    studio = Studio(bakes=False)
    board = replace(POND, width=1100, height=900)
    whole = studio.board(board, ppi)
    area = pygame.Rect(1, 1, whole.get_width() - 2, whole.get_height() - 2)
    part = studio.board_part(board, ppi, area)
    mean = pygame.transform.average_color
    assert mean(part)[:3] == pytest.approx(mean(whole, area)[:3], abs=3)


def test_art_on_disk_is_read_ahead_without_a_worker(home):
    baked_before, never_baked = (Request("tile", (POND, 0, 0), size) for size in (16, 32))
    expected = Studio(blocking=True).exactly(baked_before)
    with Studio() as studio:
        assert studio.read_ahead(baked_before) and not studio.read_ahead(never_baked)
        while studio.read_ahead(baked_before):
            studio.poll()
        assert pixels(studio.exactly(baked_before, ask=False)) == pixels(expected)
        assert not studio.busy


def test_a_damaged_cache_is_baked_again(home, baked):
    good = pixels(Studio(blocking=True).board(POND, 16))
    (path,) = (home / "cache").iterdir()
    art = path.read_bytes()
    for damaged in b"", art[:50], art[:-1] + bytes([art[-1] ^ 1]):
        path.write_bytes(damaged)
        assert pixels(Studio(blocking=True).board(POND, 16)) == good
    assert len(baked) == 4


def test_a_cache_that_cannot_be_written_is_no_error(home):
    home.write_text("a file where the folder should be")
    assert Studio(blocking=True).board(POND, 16).get_size() == (32, 24)


def test_the_cache_keeps_within_its_limit(home):
    store = Store(limit=10_000)
    requests = [Request("icon", (f"thing {number}", 0), 64) for number in range(40)]
    for age, request in enumerate(requests):
        store.put(request, encode_art(bytes(900), (0, 0)))
        os.utime(next((home / "cache").glob(f"{request.key}*")), (age, age))
        assert sum(path.stat().st_size for path in (home / "cache").iterdir()) <= 10_000
    assert store.get(requests[-1])
    assert not store.get(requests[0])


def test_a_damaged_pack_gives_what_is_sound(tmp_path):
    good = encode_art(b"picture", (1, 2))
    write_pack({"good": good, "bad": good[:-1]}, tmp_path / "part")
    (tmp_path / "junk").write_bytes(b"\xc1 junk")
    assert read_pack(tmp_path / "part") == {"good": good}
    assert read_pack(tmp_path / "junk") == read_pack(tmp_path / "absent") == {}


def test_a_full_shelf_drops_what_was_unused_longest():
    shelf, megabyte = SpriteCache(2.5), Sprite(pygame.Surface((512, 512), 0, 32))
    shelf.put("used", megabyte)
    shelf.put("unused", megabyte)
    shelf.get("used")
    shelf.put("new", megabyte)
    assert [key for key in ("used", "unused", "new") if shelf.get(key)] == ["used", "new"]


def test_the_worker_goes_when_the_game_is_killed():
    game = """if True:
        import time
        from game.art.studio import Studio
        from game.core.board import Board
        studio = Studio()
        studio.board(Board(3600, 3600), 16)
        while not studio.poll():
            time.sleep(0.02)
        print("baking", flush=True)
        time.sleep(300)
    """
    pipe = subprocess.PIPE
    process = subprocess.Popen([sys.executable, "-c", game], stdout=pipe, stderr=pipe)
    assert process.stdout.readline().strip() == b"baking"
    process.kill()
    # The worker shares the game's standard error, which ends only when both have gone.
    assert process.communicate(timeout=60) == (b"", b"")


def test_a_zoom_shows_the_coarser_tiles_until_the_finer_come():
    painted = Studio(blocking=True).board(POND, 32)
    enlarged = pygame.transform.smoothscale(painted, (160, 120))
    assert pixels(Studio(bakes=False).board(POND, 80)) == pixels(enlarged)


@pytest.mark.parametrize(("deaths", "arrives"), [(1, True), (99, False)])
def test_a_worker_that_dies_is_replaced_but_not_for_ever(monkeypatch, deaths, arrives):
    started, start = [], bake_queue.Worker

    def doomed(*args, **options):
        started.append(start(*args, **options))
        if len(started) <= deaths:
            started[-1].process.kill()
        return started[-1]

    monkeypatch.setattr(bake_queue, "Worker", doomed)
    with Studio() as studio:
        studio.board(POND, 16)
        settle(studio)
        assert bool(studio.revision) == arrives
    assert all(worker.process.exitcode is not None for worker in started)


def test_a_board_being_sketched_on_keeps_its_paint_until_it_is_baked_again(home):
    pond = Shape("impassable", ((20, 20), (80, 20), (80, 80), (20, 80)), "water")
    bare = Board(200, 200)
    before = Studio(blocking=True).board(bare, 32)
    studio = Studio(bakes=False)
    studio.board(bare, 32)
    after = studio.board(Board(200, 200, (pond,)), 32)
    assert after.get_at((16, 16)) == pygame.Color(stand_ins.TERRAIN["water"])
    untouched = [
        pygame.image.tobytes(it.subsurface(32, 32, 32, 32), "RGB") for it in (before, after)
    ]
    assert untouched[0] == untouched[1]


def test_a_shield_icon_is_the_mans_own():
    studio, men = Studio(blocking=True), [Model(0, "Orm"), Model(0, "Hakon")]
    first, second = (pixels(studio.kit("shield", man, 32)) for man in men)
    assert first != second
    assert studio.kit("axe", men[0], 32) is studio.kit("axe", men[1], 32)


def test_a_namesake_from_another_battle_does_not_stand_in():
    standing = pixels(Studio(blocking=True).figure(ULF, "stand", 1, 40))
    studio, namesake = Studio(bakes=False), replace(ULF, armour="studded", weapon="sling")
    studio.figure(ULF, "stand", 1, 40)
    assert pixels(studio.figure(namesake, "stand", 1, 40)) == standing
    studio.forget_figures()
    assert pixels(studio.figure(namesake, "stand", 1, 40)) != standing
