import pickle
from itertools import product

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from game.art import baking, shipped, store
from game.art.poses import FACINGS
from game.art.requests import Request
from game.art.studio import Studio
from game.cli import main
from game.core.deployment import muster
from game.files.library import DEFAULT_SCENARIO
from game.files.scenarios import load_setup
from game.rules import rule_set

STALE = "the shipped art is out of date: run `erik bake`"


def test_the_pack_holds_the_quick_battle_and_every_board_and_nothing_else():
    assert set(store.read_pack(store.PACK)) == {o.key for o in shipped.shipped_requests()}, STALE
    assert store.PACK.stat().st_size < 6e6


@pytest.mark.parametrize(("seed", "ppi"), [(1, 80), (2, 66.6), (3, 45)])
def test_the_quick_battle_opens_finished_whatever_is_rolled(seed, ppi, home):
    setup = load_setup(DEFAULT_SCENARIO)
    rules = rule_set(setup.rules)
    battle = muster(rules, setup, seed)
    with Studio() as studio:
        studio.board(setup.board, ppi)
        for figure in battle.figures:
            model = rules.model(battle, figure)
            studio.figure(model, "stand", 1 - 2 * figure.side, ppi)
            studio.portrait(model, round(ppi * 0.7))
            studio.body(model, round(ppi * 4.3))
            studio.icon(model.weapon, model.side, 32)
        assert not studio.busy, STALE
    assert not home.exists()


def test_the_quick_battles_men_are_sharp_every_way_when_zoomed():
    studio = Studio(bakes=False)
    men = {r.subject[0] for r in shipped.quick_battle_requests() if r.kind == "figure"}
    for model, facing in product(men, FACINGS):
        studio.figure(model, "stand", facing, 190)
        studio.figure(model, "strike", facing, 118)
    assert (len(men), studio.stand_ins) == (12, 0)


def test_a_man_who_has_changed_his_weapon_is_shown_as_he_began_until_he_is_baked():
    studio, fresh = Studio(bakes=False), shipped.quick_battle_men()[0]
    later = replace(fresh, weapon="club", signs=("wounded",))
    first, second = (studio.man(model, "stand", 2, 90).surface for model in (later, fresh))
    assert pygame.image.tobytes(first, "RGBA") == pygame.image.tobytes(second, "RGBA")


@pytest.mark.parametrize("kind", shipped.AT_1080P)
def test_the_pack_shows_what_the_painters_paint_today(kind):
    requests = [request for request in shipped.quick_battle_requests() if request.kind == kind]
    request = requests[len(requests) // 2]
    old, new = (
        pygame.surfarray.array3d(store.decode_art(art).surface.premul_alpha()).astype(int)
        for art in (store.read_pack(store.PACK)[request.key], baking.bake(request))
    )
    assert old.shape == new.shape, STALE
    assert np.abs(old - new).mean() < 3, STALE


def test_a_man_from_a_save_or_another_process_finds_his_shipped_art():
    requests = [each for each in shipped.quick_battle_requests() if each.kind != "tile"]
    copies = pickle.loads(pickle.dumps(requests))
    assert [each.key for each in copies] == [each.key for each in requests]


@pytest.fixture
def bake(monkeypatch):
    """Runs the command on one small request, and gives its exit status."""
    monkeypatch.setattr(shipped, "shipped_requests", lambda: [Request("icon", ("axe", 0), 64)])

    def run(pack):
        monkeypatch.setattr(store, "PACK", pack)
        with pytest.raises(SystemExit) as stop:
            main(["bake"])
        return stop.value.code

    return run


def test_bake_writes_a_pack_that_the_studio_uses(bake, tmp_path):
    assert bake(tmp_path / "art" / "new.pack") == 0
    with Studio() as studio:
        studio.icon("axe", 0, 40)
        assert not studio.busy
        studio.icon("sword", 0, 40)
        assert studio.busy


def test_bake_names_a_pack_that_it_cannot_write(bake, tmp_path, capsys):
    (tmp_path / "art").write_text("in the way")
    assert bake(tmp_path / "art" / "new.pack") == 2
    assert "new.pack: cannot be written" in capsys.readouterr().err
