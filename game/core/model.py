"""What a figure's miniature shows (T10). A rule set describes it and the art sculpts it."""

from msgspec import Struct
from msgspec.structs import replace

BLOODLESS = "bloodless"  # a sign that the picture adds, when the player has switched Blood off


BLOODY_SIGNS = ("wounded", "arm-wound", "leg-wound", "mortal-wound", "lost-hand", "disfigured")


class Paint(Struct, frozen=True, omit_defaults=True):
    """A player's own choices for a miniature. Whatever is left empty follows side and name."""

    tunic: str = ""  # "#rrggbb"
    shield: str = ""
    hair: str = ""
    beard: bool | None = None


class Model(Struct, frozen=True, omit_defaults=True):
    """A miniature, in the same words for every rule set.

    weapon, off_hand, spares: dagger sax short-sword sword spear javelin pole-arm axe hand-axe
        throwing-axe battle-axe great-axe club bow longbow crossbow sling
    armour: leather studded mail-vest hauberk chain
    headgear: leather-cap metal-cap helm helmet horned-helmet full-helm
    signs: leader wounded arm-wound leg-wound mortal-wound berserk singing parrying two-hands
        broken-weapon enchanted lost-hand lost-eye disfigured loot
    """

    side: int
    name: str  # seeds the face, hair and shield pattern
    radius: int = 40
    body: str = "man"  # man half-giant dwarf elf magician ogre
    people: str = "viking"  # viking saxon norman celt
    weapon: str = ""
    off_hand: str = ""
    spares: tuple[str, ...] = ()
    shield: str = ""  # held slung broken
    armour: str = ""
    headgear: str = ""
    mount: str = ""  # horse sled
    signs: tuple[str, ...] = ()
    paint: Paint = Paint()


def bloodless(model: Model) -> Model:
    """The same miniature, with clean bandages and no blood."""
    return model if BLOODLESS in model.signs else replace(model, signs=(*model.signs, BLOODLESS))
