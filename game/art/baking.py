"""Bakes a request into bytes."""

import io
from collections.abc import Callable
from importlib import import_module

from PIL import Image

from game.art.requests import FIRST_LOOK, Kind, Request
from game.art.sculpt import Picture
from game.art.store import encode_art

# Each kind is painted by the function of the same name, imported when it is first needed.
PAINTERS: dict[Kind, str] = {
    "piece": "game.art.figures.pieces",
    "tile": "game.art.board",
    "die": "game.art.dice",
    "base": "game.art.figures",
    "figure": "game.art.figures",
    "showpiece": "game.art.figures",
    "prop": "game.art.figures",
    "portrait": "game.art.figures",
    "body": "game.art.figures",
    "icon": "game.art.figures",
    "shield": "game.art.figures",
    "sample": "game.art.figures.samples",
}


def bake(request: Request) -> bytes:
    """Finished art in its stored form."""
    painter: Callable[..., Picture] = getattr(import_module(PAINTERS[request.kind]), request.kind)
    picture = painter(*request.subject, request.size)
    webp = io.BytesIO()
    image = Image.fromarray(picture.pixels)
    if request.kind in ("figure", "body"):
        # These fill most of the shipped pack, and a finely graded shadow would be half of each.
        image.save(webp, "WEBP", quality=82, alpha_quality=30, method=4)
    else:
        rough = request.kind == "tile" and request.size <= FIRST_LOOK
        image.save(webp, "WEBP", quality=80 if rough else 92, method=2)
    return encode_art(webp.getvalue(), picture.origin)
