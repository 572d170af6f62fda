"""The backcloth: a fjord at sunset, and the turf in front of it."""

import numpy as np
from PIL import Image

from game.art.sculpt import Array, blur, mix, rgb, step

SIZE = (1920, 1080)
WATERLINE = 520
SHORE = 690
_SUN = (880, 440)
_SKY = {
    0: "#131a2e",
    130: "#28304d",
    250: "#5e4660",
    350: "#bb6548",
    440: "#f2a552",
    520: "#ffd98a",
}
# From far to near: height, where the fjord's wall starts, rock colour, and haze.
_RANGES = ((150, 60, "#6d5570", 0.62), (290, 230, "#343650", 0.3), (430, 520, "#18232b", 0.1))


class Cloth:
    """The picture's pixels, and where each one lies."""

    def __init__(self, zoom: float) -> None:
        self.zoom, self.size = zoom, (round(SIZE[0] * zoom), round(SIZE[1] * zoom))
        self.x = np.arange(self.size[0], dtype=np.float32)[None, :] / zoom
        self.y = np.arange(self.size[1], dtype=np.float32)[:, None] / zoom
        self.random = np.random.default_rng(11)

    def noise(self, across: float, down: float, octaves: int = 1, ridged: bool = False) -> Array:
        total = np.zeros(self.size[::-1], np.float32)
        for octave in range(octaves):
            cells = [
                int(side * 2**octave / cell) + 2
                for side, cell in zip(SIZE, (across, down), strict=True)
            ]
            grid = Image.fromarray(self.random.uniform(-1, 1, cells[::-1]).astype(np.float32))
            layer = np.asarray(grid.resize(self.size, Image.Resampling.BICUBIC))
            total += (0.6 - 2 * abs(layer) if ridged else layer) * 0.52**octave
        return total

    def glow(self, across: float, down: float) -> Array:
        """1 at the sun, fading over these distances."""
        away = np.hypot((self.x - _SUN[0]) / across, (self.y - _SUN[1]) / down)
        return np.asarray(np.exp(-away))


def _sky(cloth: Cloth) -> Array:
    stops = np.array([rgb(colour) for colour in _SKY.values()])
    height = cloth.y - abs(cloth.x - _SUN[0]) * 0.09
    sky = np.stack([np.interp(height, list(_SKY), band) for band in stops.T], -1).astype(np.float32)
    sky = mix(sky, rgb("#ffd884"), cloth.glow(380, 150) * 0.9)
    sun = step(64, 61, np.hypot(cloth.x - _SUN[0], cloth.y - _SUN[1]))
    sky = mix(sky, rgb("#fff6d6"), sun)
    cloud = cloth.noise(520, 64, 6) + step(420, 60, cloth.y) * 0.5 - 0.42
    underside = np.clip((cloud - np.roll(cloud, -round(7 * cloth.zoom), 0)) * 3.4, 0, 1)
    lit = mix(
        sky * 0.62 + 0.02, rgb("#ffb070"), underside * np.clip(cloth.glow(900, 330) * 1.7, 0, 1)
    )
    return mix(sky, lit, step(0, 0.4, cloud) * 0.9 * (1 - sun * 0.7))


def _mountains(cloth: Cloth, picture: Array) -> Array:
    aside = abs(cloth.x - SIZE[0] / 2)
    for height, gap, rock, haze in _RANGES:
        wall = step(gap - 40, gap + 480, aside)
        crest = (
            WATERLINE
            + 4
            - wall**0.75 * height * (0.84 + 0.15 * cloth.noise(260, 9999, 6, True)[:1])
        )
        crags = cloth.noise(120, 210, 6, ridged=True) + cloth.noise(60, 40, 4) * 0.2
        slope = np.gradient(crags, axis=1) * cloth.zoom * np.sign(cloth.x - _SUN[0])
        sunny = step(-0.005, 0.03, slope)
        snow = step(
            0, 9, WATERLINE - height * 0.52 - cloth.y + crags * 44 - (cloth.y - crest) * 0.4
        )
        colour = mix(rgb(rock) * (1 + 0.14 * crags[..., None]), rgb("#8a5c44"), sunny * 0.3)
        colour = mix(colour, mix(rgb("#66708f"), rgb("#f0b998"), sunny), snow * 0.85)
        mist = haze * 0.6 + step(WATERLINE - 130, WATERLINE, cloth.y) * 0.3
        colour = mix(colour, mix(rgb("#6b5a70"), rgb("#f7b368"), cloth.glow(620, 900)), mist)
        picture = mix(picture, colour, step(-0.7, 0.7, cloth.y - crest))
    return picture


def flood(cloth: Cloth, picture: Array, line: float) -> Array:
    """All that is above a line, as the water below it shows it."""
    depth = np.maximum(cloth.y - line, 0)
    ripple = cloth.noise(70, 3.5, 2)
    rows = (line - depth * 1.15 + ripple * (3 + depth * 0.16)) * cloth.zoom
    columns = (cloth.x + ripple * (2 + depth * 0.09)) * cloth.zoom
    width, height = cloth.size
    mirrored: Array = picture[
        rows.clip(0, height - 1).astype(int), columns.clip(0, width - 1).astype(int)
    ]
    return mirrored


def sea(cloth: Cloth) -> Array:
    """Sky, mountains and water."""
    picture = _mountains(cloth, _sky(cloth))
    water = mix(
        flood(cloth, picture, WATERLINE),
        rgb("#1b3c4a"),
        0.1 + step(WATERLINE, SHORE, cloth.y) * 0.42,
    )
    path = np.exp(-(((cloth.x - _SUN[0]) / (70 + abs(cloth.y - WATERLINE) * 0.9)) ** 2))
    water = mix(
        water, rgb("#ffe2a0"), step(0.5, 0.95, cloth.noise(26, 2.4, 2) + path * 0.45 - 0.3) * path
    )
    return mix(picture, water, step(-1, 1, cloth.y - WATERLINE))


def turf(cloth: Cloth, picture: Array) -> Array:
    """The shore, laid over the sea."""
    rise = step(250, 900, abs(cloth.x - SIZE[0] / 2)) * 62
    inland = cloth.y - SHORE + rise + cloth.noise(240, 9999, 5)[:1] * 7 + cloth.noise(2, 14) * 2.5
    ground = mix(rgb("#3c4d29"), rgb("#77793f"), step(-0.8, 0.9, cloth.noise(260, 50, 4)))
    ground = mix(ground, rgb("#7d6240"), step(0.35, 0.8, cloth.noise(220, 44, 5)) * 0.8)
    blades = cloth.noise(2.2, 11, 2)
    tufts = blur(cloth.noise(22, 9, 2), 1)
    ground = ground * (1 + 0.2 * blades + 0.16 * tufts)[..., None]
    ground = mix(ground, rgb("#e2a95a"), step(46, -6, inland) * (0.2 + cloth.glow(700, 900) * 0.6))
    return mix(
        picture, ground * (1 - 0.6 * step(740, 1080, cloth.y))[..., None], step(-1, 1, inland)
    )
