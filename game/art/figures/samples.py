"""The pictures by which a part is chosen: each shows that part alone, on the figure himself."""

from dataclasses import replace

from game.art.figures import tokens
from game.art.figures.anatomy import anatomy, leg, trunk
from game.art.figures.features import features_of
from game.art.figures.heads import head
from game.art.figures.miniature import sculpt_base
from game.art.figures.paints import WOOD
from game.art.figures.pictures import FROM_FRONT
from game.art.figures.shields import shield
from game.art.figures.stances import AT_EASE, LEFT, RIGHT
from game.art.sculpt import Picture, Sculpture, camera, render, render_to_fit, spin
from game.core.model import Model, carries_banner


def sample(model: Model, part: str, word: str, size: int) -> Picture:
    """The model already wears the part. `word` is only there to name the picture."""
    clay, who = Sculpture(), features_of(model)
    match part:
        case "design":
            shield(clay, who)
        case "banner" if not carries_banner(model):
            clay.tube((0, 0, 0), (0, 0, 46), 1, WOOD)
            return _framed(clay, size, left=-18, top=52, span=36)
        case "banner":
            with clay.placed(spin(0.1)):
                tokens.banner(clay, who)
            return _framed(clay, size, left=-31, top=52, span=36)
        case "rim":
            sculpt_base(clay, who, False)
            return render_to_fit(clay, size, replace(FROM_FRONT, camera=camera(60)))
        case "cloak":
            with clay.placed(spin(-2.3)):
                anatomy(clay, who, AT_EASE, chin=0.05)
            return _framed(clay, size, left=-38, top=78, span=76)
        case "trousers":
            with clay.placed(spin(-0.3)):
                trunk(clay, who)
                for side in (RIGHT, LEFT):
                    leg(clay, who, AT_EASE, side)
            return _framed(clay, size, left=-20, top=36, span=40)
        case _:
            with clay.placed(spin(-0.95 if part == "haircut" else -0.35)):
                head(clay, who, "stern")
            close = part == "head"
            return _framed(clay, size, *((-12, 11, 24) if close else (-17, 14, 34)))
    return render_to_fit(clay, size, FROM_FRONT)


def _framed(clay: Sculpture, size: int, left: float, top: float, span: float) -> Picture:
    scale = size / span
    frame = (round(left * scale), -round(top * scale), size, size)
    return Picture(render(clay, scale, FROM_FRONT, frame).pixels, (size // 2, size // 2))
