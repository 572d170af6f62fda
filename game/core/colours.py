"""A band's own colours on its bases, kept apart from the other band's."""

from msgspec.structs import replace

from game.core.model import Model, Paint
from game.core.setup import Recruit, Setup, Side

SIDE_COLOURS = ("#b93226", "#2a66b0")
PALE, DARK = "#f1e7cc", "#241c18"
_ALIKE = 80  # the distance in red, green and blue within which two rims could be mistaken
_READABLE = 55  # the least difference in lightness, of 255, at which marks show without colour


def _channels(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


def lightness(colour: str) -> float:
    red, green, blue = _channels(colour)
    return 0.3 * red + 0.59 * green + 0.11 * blue


def alike(first: str, second: str) -> bool:
    """
    >>> alike("#a3362b", "#b5541c"), alike("#a3362b", "#3d5a8a")
    (True, False)
    """
    gaps = (a - b for a, b in zip(_channels(first), _channels(second), strict=True))
    return sum(gap * gap for gap in gaps) < _ALIKE * _ALIKE


def showing_on(ground: str, wanted: str = "") -> str:
    """The wanted colour if it stands out from the ground, and otherwise one that does."""
    if wanted and abs(lightness(wanted) - lightness(ground)) >= _READABLE:
        return wanted
    return DARK if lightness(ground) > 150 else PALE


def rim_of(side: int, paint: Paint) -> tuple[str, str]:
    """The colours of a base's rim, and of the teeth or ring that tell its side."""
    rim = paint.rim or SIDE_COLOURS[side]
    return rim, showing_on(rim, paint.rim_marks)


def band_colours(band: Side) -> Paint:
    """Those of the first figure whose base is painted."""
    first = next((r.paint for r in band.recruits if r.paint.rim or r.paint.rim_marks), Paint())
    return Paint(rim=first.rim, rim_marks=first.rim_marks)


def with_rim(paint: Paint, colours: Paint) -> Paint:
    return replace(paint, rim=colours.rim, rim_marks=colours.rim_marks)


def without_rim(model: Model) -> Model:
    """For a picture that does not show his base, which need not be painted again."""
    if not (model.paint.rim or model.paint.rim_marks):
        return model
    return replace(model, paint=with_rim(model.paint, Paint()))


def paint_on_table(setup: Setup, side: int, recruit: Recruit) -> Paint:
    """His paint as his `Model` has it. The face is left out, since that is the model's name.

    If the bands' rims are alike, one swaps its two colours: the second side, if it has its own.
    """
    paint = replace(recruit.paint, face="") if recruit.paint.face else recruit.paint
    ours = band_colours(setup.sides[side])
    if not (ours.rim or ours.rim_marks):
        return paint
    theirs = band_colours(setup.sides[1 - side])
    (rim, marks), (their_rim, _) = rim_of(side, ours), rim_of(1 - side, theirs)
    if ours.rim and alike(rim, their_rim) and (side == 1 or not theirs.rim):
        ours = Paint(rim=showing_on(their_rim) if alike(marks, their_rim) else marks, rim_marks=rim)
    return with_rim(paint, ours)
