"""How figures and effects are placed on the board. Places and heights are in hundredths."""

from typing import Literal, NamedTuple

from game.core.geometry import Vector

EffectKind = Literal[
    "missile", "slash", "splinters", "sparks", "blood", "dust", "glitter",
    "harm", "help", "word", "call",
]  # fmt: skip


class Placing(NamedTuple):
    """A figure who is not simply standing in his place. The first three fields make a still."""

    at: Vector
    pose: str = "stand"
    facing: int = 0  # or 0 for the way he would face anyway
    lift: float = 0
    flash: float = 0  # how red he is, up to 1
    passing_pose: str = ""  # shown in place of `pose`, while he is in motion
    passing_facing: int = 0  # likewise, while he turns
    bounce: float = 0  # how far he is off his base


class Effect(NamedTuple):
    """Something that flies, bursts or floats, and is gone."""

    kind: EffectKind
    at: Vector
    seconds: float
    words: str = ""  # what it says, or the weapon that flies
    to: Vector = (0, 0)
    side: int = 0
    share: float = 0  # of its life that has gone
