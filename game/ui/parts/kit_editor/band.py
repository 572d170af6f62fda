"""Changing a band as a whole."""

from collections.abc import Callable, Iterable
from itertools import count
from random import Random

from msgspec.structs import replace

from game.core.colours import band_colours, with_rim
from game.core.errors import BadInput
from game.core.model import Paint
from game.core.parts import with_part
from game.core.ruleset import AnyRules
from game.core.setup import MOST_FIGURES, Recruit, Side
from game.files import outfit, recruiting
from game.files.documents import LONGEST_NAME

_UNIFORM = (
    "tunic", "cloak", "cloak_colour", "trousers_colour", "shield", "design", "design_colour",
    "banner_colour",
)  # fmt: skip


def leader_of(rules: AnyRules, band: Side) -> int:
    return next((n for n, it in enumerate(band.recruits) if rules.kit_of(it).leader), 0)


def follower(recruit: Recruit) -> Recruit:
    """The same figure with no claim to lead, under any rules."""

    def humbled(kit: str) -> str:
        return " ".join(word for word in kit.split() if word != "leader")

    kits = {name: humbled(kit) for name, kit in recruit.kits.items()}
    return replace(recruit, kit=humbled(recruit.kit), kits=kits)


def led_by(band: Side, index: int) -> Side:
    """He goes to the head of the band, which makes him its leader (T1)."""
    recruits = [follower(recruit) for recruit in band.recruits]
    return replace(band, recruits=(recruits.pop(index), *recruits))


def changed(band: Side, index: int, recruit: Recruit) -> Side:
    return replace(band, recruits=(*band.recruits[:index], recruit, *band.recruits[index + 1 :]))


def joined(band: Side, recruit: Recruit) -> Side:
    if len(band.recruits) >= MOST_FIGURES:
        raise BadInput(f"The ship is full: a side has at most {MOST_FIGURES} figures (T1).")
    recruit = replace(recruit, paint=with_rim(recruit.paint, band_colours(band)))
    return replace(band, recruits=(*band.recruits, follower(recruit)))


def member(band: Side, index: int) -> Recruit:
    """A figure on a base of the band's colours, which a file need give only once."""
    recruit = band.recruits[index]
    return replace(recruit, paint=with_rim(recruit.paint, band_colours(band)))


def with_base_colour(band: Side, part: str, colour: str) -> Side:
    """With one of the two colours changed on every base."""
    colours = with_part(band_colours(band), part, colour)
    return _repainted(band, lambda paint: with_rim(paint, colours))


def dressed_like(band: Side, pattern: Recruit) -> Side:
    """All take his clothes and shield. Heads stay their own, and so does a skirt or its lack."""
    uniform = {part: getattr(pattern.paint, part) for part in _UNIFORM}

    def dress(paint: Paint) -> Paint:
        paint = replace(paint, **uniform)
        if "skirt" not in (paint.trousers, pattern.paint.trousers):
            paint = replace(paint, trousers=pattern.paint.trousers)
        if paint.banner not in ("", "none") and pattern.paint.banner not in ("", "none"):
            paint = replace(paint, banner=pattern.paint.banner)
        return paint

    return _repainted(band, dress)


def _repainted(band: Side, change: Callable[[Paint], Paint]) -> Side:
    return replace(band, recruits=tuple(replace(r, paint=change(r.paint)) for r in band.recruits))


def without(band: Side, index: int) -> Side:
    if len(band.recruits) == 1:
        raise BadInput("Somebody has to do the fighting: a side has at least one figure (T1).")
    return replace(band, recruits=band.recruits[:index] + band.recruits[index + 1 :])


def people_of(rules: AnyRules, recruit: Recruit) -> str:
    """The people from whom names and comrades for him are drawn."""
    words, peoples = outfit.words_of(rules, recruit), recruiting.peoples(rules)
    return next((people for people in peoples if people in words), peoples[0])


def names_in(bands: Iterable[Side]) -> list[str]:
    return [recruit.name for band in bands for recruit in band.recruits]


def newcomer(rules: AnyRules, band: Side, random: Random, taken: list[str]) -> Recruit:
    """A random figure of the leader's people."""
    people = people_of(rules, band.recruits[leader_of(rules, band)])
    return recruiting.random_recruit(rules, random, people, taken)


def copy_of(recruit: Recruit, taken: list[str]) -> Recruit:
    """Another with the same kit and paint.

    >>> copy_of(Recruit("Thrall 2", "axe"), ["Thrall", "Thrall 2"]).name
    'Thrall 3'
    """
    stem = recruit.name.rstrip("0123456789 ")[: LONGEST_NAME - 3]
    name = next(name for n in count(2) if (name := f"{stem} {n}".strip()) not in taken)
    # He gets a face of his own, from a seed that still begins with the same first name.
    face = (
        recruit.paint.face
        and f"{recruit.paint.face.partition(' ')[0]} {name}"[:LONGEST_NAME].strip()
    )
    recruit = replace(recruit, paint=replace(recruit.paint, face=face))
    return replace(recruit, name=name, weapon_name="", portrait=b"", kills=0, loot=False)
