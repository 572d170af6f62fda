"""Figures that use no parts. old-figures.png is `sheet()` by the painters that had none."""

import numpy as np

from game.art import figures
from game.art.figures.pieces import piece
from game.art.piece_names import piece_request
from game.core.model import Model, Paint

CELL = 72
MEN = (
    Model(0, "Hrolf", weapon="axe", shield="held", headgear="helm", signs=("leader",)),
    Model(0, "Sigrid", weapon="sword", shield="held", paint=Paint(beard=False)),
    Model(1, "Cwen", people="saxon", shield="slung", paint=Paint("#4f7a3a", "#d9b23a", "#241c18")),
    Model(1, "Cormac", people="celt", shield="held", paint=Paint(beard=True)),
    Model(0, "Odo", people="norman", shield="held", armour="hauberk", mount="horse"),
    Model(1, "Nyra", body="dwarf", shield="broken"),
    Model(0, "Gandvik", body="magician"),
    Model(1, "Grub", body="ogre", signs=("berserk",)),
)


def sheet():
    """A row for each man: from the front, from behind, his portrait, his base and two pieces."""
    pixels = np.zeros((CELL * len(MEN), CELL * 6, 4), np.uint8)
    for row, man in enumerate(MEN):
        pictures = (
            figures.figure(man, "stand", 1, 44),
            figures.figure(man, "strike", -3, 44),
            figures.portrait(man, CELL),
            figures.base(man, False, 64),
            *(piece(*piece_request(it, man, 100).subject, 100) for it in ("trunk", "shield")),
        )
        for column, picture in enumerate(pictures):
            cut = picture.pixels[:CELL, :CELL]
            pixels[row * CELL :, column * CELL :][: cut.shape[0], : cut.shape[1]] = cut
    return pixels
