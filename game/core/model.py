"""What a figure's miniature shows (T10). A rule set describes it and the art sculpts it."""

import re

from msgspec import Struct
from msgspec.structs import replace

BLOODLESS = "bloodless"  # a sign that the picture adds, when the player has switched Blood off


BLOODY_SIGNS = ("wounded", "arm-wound", "leg-wound", "mortal-wound", "lost-hand", "disfigured")

_WOMENS_NAME = re.compile(
    r"(hildr?|hilde|rid|dis|gerd|run|unn|borg|laug|veig|gifu|flaed|flæd|wynn?|gyth|edith|aud)$"
)
_FIRST_PAINTS = ("tunic", "shield", "hair", "beard")


class Paint(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    """A player's own choices for a miniature. Whatever is left empty follows side and name.

    Colours are "#rrggbb". The words for the parts are in `core/parts.py`.
    """

    tunic: str = ""
    shield: str = ""
    hair: str = ""
    beard: bool | None = None
    sex: str = ""
    face: str = ""  # the name that he had first, which goes on choosing whatever is left empty
    head: str = ""
    skin: str = ""
    haircut: str = ""
    beard_style: str = ""
    cloak: str = ""
    cloak_colour: str = ""
    trousers: str = ""
    trousers_colour: str = ""
    design: str = ""  # on the shield
    design_colour: str = ""
    banner: str = ""
    banner_colour: str = ""
    rim: str = ""  # the colour of the base's edge
    rim_marks: str = ""  # and of the teeth or ring on it

    def __repr__(self) -> str:
        """Baked art is named by this, so a part that is not used must not be mentioned."""
        values = ((field, getattr(self, field)) for field in self.__struct_fields__)
        shown = (f"{field}={value!r}" for field, value in values if value or field in _FIRST_PAINTS)
        return f"Paint({', '.join(shown)})"


class Model(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    """A miniature, in the same words for every rule set.

    weapon, off_hand, spares: dagger sax short-sword sword spear javelin pole-arm axe hand-axe
        throwing-axe battle-axe great-axe club bow longbow crossbow sling
    armour: leather studded mail-vest hauberk chain
    headgear: leather-cap metal-cap helm helmet horned-helmet full-helm
    signs: leader wounded arm-wound leg-wound mortal-wound berserk singing parrying two-hands
        broken-weapon enchanted lost-hand lost-eye disfigured loot
    """

    side: int
    name: str  # his first, which seeds whatever his paint leaves open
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


def carries_banner(model: Model) -> bool:
    """A leader has one unless it is taken from him, and anyone may be given one."""
    return model.paint.banner != "none" and bool(model.paint.banner or "leader" in model.signs)


def bloodless(model: Model) -> Model:
    """The same miniature, with clean bandages and no blood."""
    return model if BLOODLESS in model.signs else replace(model, signs=(*model.signs, BLOODLESS))


def is_a_womans_name(name: str, people: str) -> bool:
    """A guess from the first name's ending. Saxon men's names may end in a, as Offa's does."""
    first = name.lower().partition(" ")[0]
    return bool(_WOMENS_NAME.search(first)) or (first.endswith("a") and people != "saxon")
