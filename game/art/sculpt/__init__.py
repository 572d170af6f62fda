"""The sculpting kit: shape a `Sculpture` from a few primitives, then `render` it to a `Picture`.

Lengths are in any unit (figures use 80 to the inch): x right, y down the screen, z up.
"""

from game.art.sculpt.maths import (
    Array,
    Vector,
    blur,
    cross,
    grit,
    halve,
    mix,
    pitch,
    rgb,
    roll,
    spin,
    step,
    unit,
    vec,
    xyz,
)
from game.art.sculpt.picture import Picture
from game.art.sculpt.render import SUN, TABLE, TILT, Look, camera, render, render_to_fit
from game.art.sculpt.sculpture import Colouring, Mask, Pattern, Sculpture

__all__ = [
    "SUN", "TABLE", "TILT", "Array", "Colouring", "Look", "Mask", "Pattern", "Picture",
    "Sculpture", "Vector", "blur", "camera", "cross", "grit", "halve", "mix", "pitch",
    "render", "render_to_fit", "rgb", "roll", "spin", "step", "unit", "vec", "xyz",
]  # fmt: skip
