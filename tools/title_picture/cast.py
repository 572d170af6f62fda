"""The longship and the two warbands, sculpted like the game's miniatures and set on the cloth."""

import numpy as np
from PIL import Image

from game.art.figures.features import features_of
from game.art.figures.miniature import miniature
from game.art.figures.paints import BONE, SIDES
from game.art.figures.shields import shield
from game.art.sculpt import (
    Array,
    Look,
    Picture,
    Sculpture,
    camera,
    mix,
    render,
    rgb,
    spin,
    step,
    unit,
    vec,
    xyz,
)  # fmt: skip
from game.core.model import Model
from tools.title_picture import fjord

_LOW = Look(
    vec((1, 0, 0), (0, 0.36, -0.86), unit((0, 0.86, 0.36))),
    unit((-0.5, 0.35, 0.75)),
    shadow=0,
    fill=1.2,
    density=2.5,
)
_AFLOAT = Look(camera(5), unit((-0.5, 0.5, 0.6)), shadow=0, outline=0.5, density=2.5)
_TIMBER = rgb("#6a4426")
_SHIP_AT = (1020, 612)

# From the back to the front: the model, its place, and its size.
_CAST = (
    (Model(0, "Orm", weapon="longbow", armour="leather", headgear="leather-cap"), (85, 700), 2.7),
    (Model(1, "Edith", people="saxon", weapon="longbow"), (1850, 700), 2.7),
    (
        Model(0, "Ketil", weapon="spear", shield="held", armour="studded", headgear="metal-cap"),
        (395, 706),
        2.9,
    ),
    (
        Model(
            1,
            "Osric",
            people="saxon",
            weapon="spear",
            shield="held",
            armour="leather",
            headgear="leather-cap",
        ),
        (1560, 706),
        2.9,
    ),
    (Model(0, "Bjorn", weapon="axe", off_hand="axe"), (250, 790), 3.5),
    (
        Model(
            1,
            "Aldred",
            people="saxon",
            weapon="axe",
            shield="held",
            armour="hauberk",
            headgear="helm",
        ),
        (1690, 790),
        3.5,
    ),
    (Model(0, "Hrolf", weapon="great-axe", armour="mail-vest", headgear="helm"), (570, 810), 4.2),
    (
        Model(
            1,
            "Godric",
            people="saxon",
            weapon="sword",
            shield="held",
            armour="mail-vest",
            headgear="metal-cap",
        ),
        (1385, 810),
        4.2,
    ),
)


def _longship() -> Sculpture:
    def hull(u: Array, v: Array) -> Array:
        along, round_ = u * 2 - 1, (v * 2 - 1) * 1.45
        beam = 34 * (1 - along**2) ** 0.7
        sheer = 22 + 34 * abs(along) ** 4
        keel = -6 + 58 * abs(along) ** 9
        return xyz(along * 150, beam * np.sin(round_), keel + (sheer - keel) * (1 - np.cos(round_)))

    def strakes(u: Array, v: Array, p: Array) -> Array:
        return mix(_TIMBER * 0.5, _TIMBER, step(0, 0.4, abs(v * 2 - 1) * 9 % 1))

    def sail(u: Array, v: Array) -> Array:
        belly = np.sin(u * np.pi) * np.sin(v * 2.5)
        return xyz((u - 0.5) * (170 - 16 * v), 6 + 34 * belly, 188 - v * 122 + 12 * belly * v)

    def stripes(u: Array, v: Array, p: Array) -> Array:
        return mix(SIDES[0], BONE, (u * 4.5) % 1 > 0.5)

    clay = Sculpture(3)
    with clay.placed(spin(0.42)):
        clay.sheet(hull, 360, 130, strakes, keep=lambda u, v, p: p[..., 2] > 0)
        clay.tube((0, 0, 10), (0, 0, 214), [3.4, 2], _TIMBER)
        for end in (-1, 1):
            clay.tube((0, 0, 208), (end * 146, 0, 56), 0.7, _TIMBER * 0.5)
        for x in range(-96, 97, 24):
            beam = 34 * (1 - (x / 150) ** 2) ** 0.7
            with clay.placed(spin(-x / 380) * 0.8, (x, beam + 1, 23 + 34 * (x / 150) ** 4)):
                shield(clay, features_of(Model(0, f"Oar {x}", people="viking")))
            clay.tube((x + 12, beam, 15), (x - 8, beam + 40, -2), [1.2, 1.2, 2.2], _TIMBER * 1.4)
        _stems(clay)
    with clay.placed(spin(-0.4)):
        clay.sheet(sail, 210, 160, stripes)
        clay.tube((-94, 5, 189), (94, 5, 189), [1.6, 2.8, 1.6], _TIMBER)
    return clay


def _stems(clay: Sculpture) -> None:
    """The dragon's head and tail."""

    def tail(u: Array) -> Array:
        reach = 24 * (1 - u * 0.85)
        return xyz(-140 - reach * np.sin(u * 8 + 0.2), 0, 72 + u * 8 - reach * np.cos(u * 8 + 0.2))

    def neck(u: Array) -> Array:
        return xyz(145 + 9 * np.sin(u * 5), 0, 42 + u * 58)

    clay.cord(tail, 190, [5, 1.6], _TIMBER)
    clay.cord(neck, 80, [6.5, 5], _TIMBER)
    clay.ball((141, 0, 102), (11, 6, 7), _TIMBER * 1.2)
    clay.tube((143, 0, 104), (166, 0, 105), [5.5, 3.4, 3.6, 0.5], _TIMBER * 1.2)
    clay.tube((142, 0, 98), (161, 0, 93), [3.6, 2.4, 0.5], _TIMBER)
    clay.tube((146, 0, 99), (170, 0, 98), [1.4, 0.4], SIDES[0])
    clay.ball((146, 5, 105), 2, BONE)
    for rise in (0, 9, 18):
        clay.tube((137, 0, 106 - rise), (123, 0, 117 - rise * 1.3), [3.2, 0.3], rgb("#d9a843"), 0.4)


def _layer(cloth: fjord.Cloth, picture: Picture, at: tuple[int, int]) -> Array:
    """A picture in its place on a clear sheet the size of the cloth."""
    sheet = Image.new("RGBA", cloth.size)
    x, y = (
        round(place * cloth.zoom) - origin for place, origin in zip(at, picture.origin, strict=True)
    )
    sheet.paste(Image.fromarray(picture.pixels), (x, y))
    return np.asarray(sheet, np.float32) / 255


def poster(zoom: float) -> Image.Image:
    cloth = fjord.Cloth(zoom)
    picture = fjord.sea(cloth)
    ship = _layer(cloth, render(_longship(), 1.12 * zoom, _AFLOAT), _SHIP_AT)
    mirrored = fjord.flood(cloth, ship, _SHIP_AT[1])
    picture = mix(
        picture, mirrored[..., :3] * 0.4, mirrored[..., 3] * 0.7 * (cloth.y > _SHIP_AT[1])
    )
    picture = mix(picture, ship[..., :3] * vec(0.92, 0.76, 0.64) + 0.04, ship[..., 3])
    picture = fjord.turf(cloth, picture)
    for model, (x, y), size in _CAST:
        shadow = np.hypot(
            (cloth.x - x - 8 * size) / (46 * size), (cloth.y - y - 3 * size) / (17 * size)
        )
        picture *= 1 - 0.62 * step(1.1, 0.5, shadow)[..., None]
        clay = miniature(features_of(model), "stand", 1 - 2 * model.side)
        figure = _layer(cloth, render(clay, size * zoom, _LOW), (x, y))
        dusk = vec(1.04, 0.95, 0.86) * (0.55 + 0.11 * size)
        picture = mix(picture, figure[..., :3] * dusk, figure[..., 3])
    edge = np.hypot((cloth.x - 960) / 1200, (cloth.y - 520) / 800)
    picture *= 1 - 0.5 * step(0.55, 1.1, edge)[..., None]
    return Image.fromarray(Picture.of(picture).pixels[..., :3])
