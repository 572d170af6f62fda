import os
import subprocess
import sys
from functools import cache
from hashlib import sha256
from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace

from game.art.figures import (
    BODY_POINTS,
    ICONS,
    POSES,
    PROPS,
    base,
    body,
    figure,
    icon,
    portrait,
    prop,
)
from game.art.poses import FACINGS, base_subject, figure_subject
from game.core.errors import BadInput
from game.core.model import Model, Paint, bloodless

KETIL = Model(0, "Ketil", weapon="axe")


def documented(field):
    """The words that Model's docstring lists for a field."""
    listing = Model.__doc__.split(f"{field}:")[1]
    return [word for word in listing.split(":")[0].split() if word not in Model.__struct_fields__]


WEAPONS = documented("spares")
CHOICES = {
    "weapon": ["", *WEAPONS],
    "off_hand": ["", "sax", "hand-axe"],
    "spares": [(), ("sword",), ("spear",), ("bow",), ("sword", "dagger")],
    "shield": ["", "held", "slung", "broken"],
    "armour": ["", *documented("armour")],
    "headgear": ["", *documented("headgear")],
    "mount": ["", "horse", "sled"],
    "body": ["man", "half-giant", "dwarf", "elf", "magician", "ogre"],
    "people": ["viking", "saxon", "norman", "celt"],
    "signs": [(), *((sign,) for sign in documented("signs"))],
    "name": ["Ketil", "Hrolf", "Sigrid", "Þórr"],
}


@cache
def on_grass(model, pose="stand", facing=1):
    table = np.full((320, 320, 3), 100, np.int16)
    under = base(*base_subject(model, pose == "fallen"), 80)
    for picture in under, figure(*figure_subject(model, pose, facing), 80):
        (x, y), (width, height) = picture.origin, picture.size
        alpha = picture.pixels[..., 3:] / 255
        patch = table[180 - y : 180 - y + height, 140 - x : 140 - x + width]
        patch[:] = patch * (1 - alpha) + picture.pixels[..., :3] * alpha
    return table


def plainly_differ(a, b):
    return (abs(a - b).max(-1) > 40).sum() >= 20


@pytest.mark.parametrize("field", CHOICES)
def test_every_word_looks_unlike_every_other(field):
    models = {word: replace(KETIL, **{field: word}) for word in CHOICES[field]}
    assert len(models) > 2
    for a, b in combinations(models, 2):
        assert plainly_differ(on_grass(models[a]), on_grass(models[b])), (a, b)


def test_poses_and_facings_differ():
    views = [on_grass(KETIL, pose) for pose in POSES] + [
        on_grass(KETIL, "stand", way) for way in FACINGS[1:]
    ]
    assert all(plainly_differ(a, b) for a, b in combinations(views, 2))


@pytest.mark.parametrize("pose", ["stand", "right-stride", "left-stride"])
@pytest.mark.parametrize(("facing", "side"), [(1, -1), (-1, -1), (3, 1), (-3, 1)])
def test_his_right_hand_is_on_our_left_from_the_front_and_our_right_from_behind(pose, facing, side):
    def middle_of(**kit):
        bare = Model(0, "Ketil")
        change = on_grass(replace(bare, **kit), pose, facing) - on_grass(bare, pose, facing)
        return np.nonzero(abs(change).max(-1) > 60)[1].mean()

    assert (middle_of(weapon="dagger") - middle_of(shield="held")) * side > 0


@pytest.mark.parametrize("mount", ["horse", "sled"])
def test_a_beasts_legs_move(mount):
    rider = replace(KETIL, mount=mount, radius=60)
    legs = [on_grass(rider, pose, 2)[182:] for pose in ("stand", "right-stride", "left-stride")]
    assert all(plainly_differ(a, b) for a, b in combinations(legs, 2))


@pytest.mark.parametrize(
    ("pose", "sign"),
    [("fallen", "wounded"), ("fallen", "mortal-wound")]
    + [("stand", sign) for sign in ("wounded", "arm-wound", "leg-wound", "mortal-wound")]
    + [("stand", "lost-hand"), ("stand", "disfigured")],
)
def test_no_blood_shows_when_it_is_switched_off(pose, sign):
    def red(model):
        r, g, b = on_grass(model, pose).transpose(2, 0, 1)
        return ((r > 60) & (r > 3.5 * g) & (r > 3.5 * b)).sum()

    hurt = Model(1, "Odo", people="norman", headgear="full-helm", signs=(sign,))
    assert red(hurt) > 0 == red(bloodless(hurt))


def test_parrying_looks_like_the_guard():
    assert (on_grass(replace(KETIL, signs=("parrying",))) == on_grass(KETIL, "guard")).all()


@pytest.mark.parametrize(
    "paint",
    [Paint(tunic="#20c040"), Paint(shield="#20c040"), Paint(hair="#20c040"), Paint(beard=False)],
)
def test_the_players_paint_shows(paint):
    shielded = replace(KETIL, shield="held")
    assert plainly_differ(on_grass(shielded), on_grass(replace(shielded, paint=paint)))


@pytest.mark.parametrize(("side", "radius", "ppi"), [(0, 40, 80), (1, 60, 80), (1, 40, 137)])
def test_the_base_is_true_to_size_and_centred(side, radius, ppi):
    picture = base(Model(side, "Orm", radius), False, ppi)
    x, y = picture.origin
    solid = picture.pixels[..., 3] > 245
    across, down = np.flatnonzero(solid[y]), np.flatnonzero(solid[:, x])
    # The base's dark edge shows below it, by a fiftieth of an inch.
    reach = x - across[0], across[-1] + 1 - x, down[-1] + 1 - y - ppi / 50
    assert reach == pytest.approx([radius * ppi / 100] * 3, abs=1.2)


def test_rims_differ_without_colour():
    def swing_of_brightness(side):
        angles = np.linspace(1.7, 3.1, 60)
        rows, columns = 179 + 29.5 * np.sin(angles), 140 + 29.5 * np.cos(angles)
        table = on_grass(replace(KETIL, side=side))
        return table[rows.astype(int), columns.astype(int), 1].std()

    assert swing_of_brightness(0) > 1.3 * swing_of_brightness(1)


def test_another_process_makes_the_same_bytes():
    code = (
        "from game.art.figures import figure; from game.core.model import Model; import hashlib;"
        "print(hashlib.sha256(figure(Model(0, 'Orm'), 'stand', 1, 40).pixels).hexdigest())"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "7"}
    theirs = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert theirs.strip() == sha256(figure(Model(0, "Orm"), "stand", 1, 40).pixels).hexdigest()


@pytest.mark.parametrize("pose", POSES)
def test_a_figure_with_everything_can_be_posed(pose):
    laden = Model(
        1, "", 60, "dwarf", "celt", "longbow", "sax", tuple(WEAPONS), "held", "chain",
        "full-helm", "horse", tuple(documented("signs")),
    )  # fmt: skip
    picture = figure(laden, pose, -1, 30)
    assert picture.pixels[picture.origin[1] - 4, picture.origin[0], 3] == 255


def test_every_kit_word_has_its_own_icon():
    assert {*WEAPONS, *documented("armour"), *documented("headgear")} < set(ICONS)
    icons = [icon(word, 0, 25) for word in ICONS]
    assert {picture.size for picture in icons} == {(25, 25)}
    assert len({picture.pixels.tobytes() for picture in icons}) == len(ICONS)


@pytest.mark.parametrize("kind", CHOICES["body"])
def test_body_points_lie_on_the_body_and_the_portrait_is_centred(kind):
    model = replace(KETIL, body=kind, mount="horse")
    diagram, face = body(model, 90), portrait(model, 33)
    assert (diagram.size[1], face.size) == (90, (33, 33))
    for place, (x, y) in BODY_POINTS.items():
        assert diagram.pixels[int(y * 90), int(x * diagram.size[0]), 3] == 255, place
    assert face.pixels[16, 16, 3] == 255


@pytest.mark.parametrize("name", PROPS)
def test_props_lie_round_their_origin(name):
    picture = prop(name, 0, 80)
    assert all(5 < at < side - 5 for at, side in zip(picture.origin, picture.size, strict=True))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"weapon": "swrod"}, "did you mean 'sword'"),
        ({"signs": ("bezerk",)}, "did you mean 'berserk'"),
        ({"paint": Paint(hair="red")}, "'red' is not a colour"),
    ],
)
def test_unknown_words_are_named(change, message):
    with pytest.raises(BadInput, match=message):
        figure(replace(KETIL, **change), "stand", 1, 80)
