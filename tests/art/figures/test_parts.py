from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from game.art import figures, poses
from game.art.figures.features import BUILDS
from game.art.figures.pieces import piece
from game.art.figures.samples import sample
from game.art.piece_names import piece_request, usual_pieces
from game.art.requests import shield_of
from game.art.sample_subjects import sample_subject
from game.core import colours
from game.core.board import Board
from game.core.deployment import muster
from game.core.model import Model, Paint
from game.core.parts import PARTS
from game.core.setup import Recruit, Setup, Side
from game.rules import RULE_SETS
from tests.art.figures import old_figures

ULF = Model(0, "Ulf", shield="held")
RUST, MADDER, WOAD = "#b5541c", "#a3362b", "#3d5a8a"
# A choice for each part, and the piece of a close-up that shows it.
CHOICES = {
    "sex": ("woman", "head:stern"), "head": ("war-paint", "head:stern"),
    "haircut": ("braids", "head:stern"), "beard_style": ("drooping", "head:stern"),
    "cloak": ("striped", "trunk"), "trousers": ("tartan", "shin"), "design": ("raven", "shield"),
    "banner": ("sun", "banner"),
}  # fmt: skip


def seen(picture):
    return picture.pixels.tobytes()


def test_figures_without_parts_look_as_they_did_before_there_were_any():
    with Image.open(Path(__file__).with_name("old-figures.png")) as image:
        old = np.asarray(image).astype(float)
    new, cell = old_figures.sheet().astype(float), old_figures.CELL
    gaps = abs(old[..., :3] * old[..., 3:] - new[..., :3] * new[..., 3:]) / 255
    # Another processor may round a few pixels differently.
    assert gaps.reshape(-1, cell, 6, cell, 3).mean((1, 3, 4)).max() < 0.3


@pytest.mark.parametrize("part", PARTS)
def test_no_two_parts_are_pictured_alike(part):
    tiles = {seen(sample(*sample_subject(ULF, part, word), 24)) for word in PARTS[part]}
    assert len(tiles) == len(PARTS[part])


@pytest.mark.parametrize(("body", "facing"), list(zip(BUILDS, poses.FACINGS, strict=True)))
def test_each_part_shows_on_the_board_and_close_up(body, facing):
    def pictures(model):
        board = figures.figure(*poses.figure_subject(model, "stand", facing), 28)
        return seen(board), dict(usual_pieces(model))

    def close(name, model):
        return seen(piece(*piece_request(name, model, 40).subject, 40))

    plain = replace(ULF, body=body)
    board, pieces = pictures(plain)
    for part, (word, name) in CHOICES.items():
        model = replace(plain, paint=Paint(**{part: word}))
        new_board, new_pieces = pictures(model)
        assert new_board != board, part
        assert name in new_pieces
        assert name not in pieces or close(name, model) != close(name, plain), part


def test_the_icon_of_his_shield_has_his_design():
    painted = replace(ULF, paint=Paint(design="raven"))
    icons = {seen(figures.shield(*shield_of(model), 24)) for model in (ULF, painted)}
    assert len(icons) == 2


def models(rules, *bands):
    sides = tuple(Side("", tuple(band)) for band in bands)
    battle = muster(rules, Setup("", rules.name, Board(), sides), 0)
    return [rules.model(battle, figure) for figure in battle.figures]


@pytest.mark.parametrize("rules", RULE_SETS.values())
def test_a_renamed_figure_is_the_same_miniature(rules):
    ulf, foe = Recruit("Ulf", "sword", paint=Paint(cloak="fur")), Recruit("Orm", "sword")
    assert models(rules, [ulf.renamed("Astrid").renamed("Bob")], [foe]) == models(
        rules, [ulf], [foe]
    )
    assert ulf.renamed("Astrid").renamed("Ulf") == ulf


@pytest.mark.parametrize(
    ("first", "second", "rims"),
    [
        (MADDER, WOAD, [(MADDER, colours.PALE), (WOAD, colours.PALE)]),
        (MADDER, RUST, [(MADDER, colours.PALE), (colours.PALE, RUST)]),
        (WOAD, "", [(colours.PALE, WOAD), ("#2a66b0", colours.PALE)]),
        ("#ffffff", "#ffffff", [("#ffffff", colours.DARK), (colours.DARK, "#ffffff")]),
    ],
)
def test_a_bands_colours_reach_every_base_and_never_match_the_enemys(first, second, rims):
    bands = ([Recruit("A", ""), Recruit("B", "", paint=Paint(rim=it))] for it in (first, second))
    shown = [colours.rim_of(it.side, it.paint) for it in models(RULE_SETS["erik"], *bands)]
    assert shown == [rims[0], rims[0], rims[1], rims[1]]


def test_the_sides_differ_by_shape_whatever_their_colours():
    paint = Paint(rim=RUST, rim_marks=RUST)
    teeth, ring, plain = (
        figures.base(*poses.base_subject(model, False), 60).pixels[..., :3].mean(-1)
        for model in (Model(0, "", paint=paint), Model(1, "", paint=paint), Model(0, ""))
    )
    assert (abs(teeth - ring) > 50).mean() > 0.05
    assert abs(teeth - plain).max() > 10
