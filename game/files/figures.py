"""A figure's entry in a warband, roster or scenario: reading it, and writing it again."""

import re
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any, cast, get_args

from msgspec.structs import replace

from game.core.board import INCH, Point
from game.core.errors import BadInput, unknown
from game.core.ruleset import AnyRules
from game.core.setup import MOST_FIGURES, Recruit, StartingFate, keeping_face
from game.files import paints
from game.files.documents import Section, number
from game.files.portraits import read_portrait
from game.files.text import write_bytes
from game.rules import RULE_SETS

MOST_KILLS, LONGEST_KIT = 9999, 300
RATINGS = {rating.name for rules in RULE_SETS.values() for rating in rules.ratings}
RATINGS |= {"hd", "ac", "damage", "move"}  # a monster's, which the builder does not offer
_LOOSE_RATING = re.compile(rf"(?i)\b({'|'.join(sorted(RATINGS))}):? ?(?=\d)")  # "ERIK: 9"
KEYS = {
    *("name", "kit", "count", "leader", "base", "weapon-name", "portrait", "kills"),
    *paints.KEYS,
    *RATINGS,
    *RULE_SETS,
}
PLACED_KEYS = KEYS | {"at", "strength", "fate", "loot"}  # in a scenario


def standard_kit(rules: AnyRules, words: str) -> str:
    """A figure's words in their standard spelling and order."""
    kit = rules.read(words)
    return " ".join((*kit.words, *kit.table_words()))


def reads(rules: AnyRules, words: str) -> bool:
    """Whether these are that rule set's own words."""
    return not _fault_count(rules, words)


def _fault_count(rules: AnyRules, words: str) -> int:
    try:
        rules.read(words)
    except BadInput as bad:
        return len(bad.faults)
    return 0


def rules_of(kits: Sequence[str], likely: str = "") -> AnyRules:
    """The rule set in whose words these kits are: the one that finds the fewest faults."""
    books = sorted(RULE_SETS.values(), key=lambda rules: rules.name != likely)
    if all(reads(books[0], kit) for kit in kits):
        return books[0]
    return min(books, key=lambda rules: sum(_fault_count(rules, kit) for kit in kits))


def _is_kit(entry: Section, key: str) -> bool:
    """`erik = 9` is a rating, and `erik = "erik=9 axe"` his words for that rule set."""
    if key not in RULE_SETS or key not in RATINGS:
        return key in RULE_SETS
    text = str(entry.values[key]).casefold()
    return "=" in text or any(word in text for slot in RULE_SETS[key].slots for word in slot.words)


def _one_word(value: object) -> str:
    """A faulty number, kept whole so that the rule set's message shows it."""
    return re.sub(r"[\s,;+]+", "…", str(value)[:20])


def _extra_words(entry: Section) -> list[str]:
    """The words for every rule set that an entry gives as keys of their own."""
    words = ["leader"] if entry.truth("leader") else []
    if (base := entry.values.get("base", "")) != "":
        size = number(
            re.sub(r'\s*("|in|inch|inches)$', "", base) if isinstance(base, str) else base
        )
        words.append(f"base={_one_word(base) if size is None else size}")
    return words


def _own_words(entry: Section) -> str:
    kit = re.sub(r"(?i) (and|with) |[&/]", " ", entry.text("kit", most=LONGEST_KIT))
    words = [_LOOSE_RATING.sub(r"\1=", kit)]
    for key, value in entry.values.items():
        if key in RATINGS and not _is_kit(entry, key) and value != "":
            rating = number(value)
            words.append(f"{key}={_one_word(value) if rating is None else format(rating, 'g')}")
    return " ".join(filter(None, words))


def read_figures(
    entries: Sequence[Section], stated: str = "", likely: str = "", band: Sequence[Recruit] = ()
) -> tuple[tuple[Recruit, ...], AnyRules]:
    """The recruits, and the rule set whose words they use.

    An entry that names one of `band` starts from him, and changes only what it gives.
    """
    for entry in entries:
        entry.label = entry.name("name")
    kits = [_own_words(entry) for entry in entries]
    rules = RULE_SETS[stated] if stated else rules_of([kit for kit in kits if kit], likely)
    recruits: list[Recruit] = []
    for entry, kit in zip(entries, kits, strict=True):
        # Unless the file says whose words it uses, one figure's may differ from the rest's.
        own = rules if stated else rules_of([kit], rules.name)
        recruit = _read_figure(entry, own if reads(own, kit) else rules, band)
        count = entry.whole("count", 1, 1, MOST_FIGURES) or 1
        numbers = [f" {n + 1}" for n in range(count)] if count > 1 else [""]
        if len(recruits) <= MOST_FIGURES < len(recruits) + count:
            entry.fault("count", f"too many figures: the limit is {MOST_FIGURES}")
        recruits += [_numbered(recruit, number) for number in numbers]
        if _leads(recruit) and sum(map(_leads, recruits)) > 1:
            entry.fault("kit", "a side has only one leader (T1)")
    return tuple(recruits), rules


def _numbered(recruit: Recruit, number: str) -> Recruit:
    """Each of several figures from one entry has a face of his own."""
    name = recruit.name + number
    return replace(
        recruit,
        name=name,
        paint=keeping_face(replace(recruit.paint, face=""), recruit.face + number, name),
    )


def _leads(recruit: Recruit) -> bool:
    return "leader" in recruit.kit.split()


def _starting_point(entry: Section, band: Sequence[Recruit]) -> Recruit:
    name = entry.label
    if found := next((r for r in band if r.name.casefold() == name.casefold()), None):
        return found
    if not name:
        entry.fault("name", "a figure has no name")
    elif "kit" not in entry and not any(_is_kit(entry, key) for key in entry.values):
        lacking = unknown("figure", name, [recruit.name for recruit in band])
        entry.fault("name", lacking if band else 'he has no kit; write kit = "" for bare hands')
    return Recruit(name, "")


def _read_figure(entry: Section, rules: AnyRules, band: Sequence[Recruit]) -> Recruit:
    start, extra = _starting_point(entry, band), _extra_words(entry)
    own, kit, kits = _own_words(entry), start.kit, dict(start.kits)
    if start.kit and "kit" not in entry:
        rules = rules_of([start.kit], rules.name)
        given = {word.partition("=")[0] for word in (*own.split(), *extra)}
        own += "".join(f" {w}" for w in start.kit.split() if w.partition("=")[0] not in given)
    else:
        kits = {}
    for key in entry.values:
        if _is_kit(entry, key) and (words := entry.text(key, most=LONGEST_KIT)):
            with entry.at(key):
                kits[key] = standard_kit(RULE_SETS[key], " ".join((words, *extra)))
    if not own and kits:
        kit = kits.get(rules.name) or next(iter(kits.values()))
    else:
        with entry.at("kit"):
            kit = standard_kit(rules, " ".join((own, *extra)))
    return Recruit(
        start.name,
        kit,
        kits,
        paints.read_paint(entry, start.paint),
        entry.name("weapon-name", start.weapon_name),
        _portrait(entry) or start.portrait,
        entry.whole("kills", start.kills, 0, MOST_KILLS) or 0,
        _position(entry),
        entry.whole("strength", None, 1, 999),
        cast(StartingFate, entry.word("fate", get_args(StartingFate), "fighting")),
        bool(entry.truth("loot")),
    )


def _portrait(entry: Section) -> bytes:
    if not (name := entry.text("portrait")):
        return b""
    path = entry.document.path.parent / name.replace("\\", "/")
    entry.document.sources.append(path)
    try:
        return read_portrait(path)
    except BadInput as bad:
        entry.warn("portrait", f"{entry.label} has no portrait: {bad}")
        return b""


def _position(entry: Section) -> Point | None:
    if (at := entry.values.get("at")) is None:
        return None
    if (spot := point(at)) is None:
        entry.fault("at", "at must be inches across and down, as in [6, 2.5]")
    return spot


def point(at: Any) -> Point | None:
    """The spot that inches across and down mean, if that is what this is."""
    lengths = (
        [n for value in at if (n := number(value)) is not None] if isinstance(at, list) else []
    )
    if len(lengths) != 2 or len(at) != 2:
        return None
    return round(lengths[0] * INCH), round(lengths[1] * INCH)


def figure_entry(recruit: Recruit, file: Path) -> dict[str, Any]:
    """His entry for a file. His portrait is written to a folder beside it."""
    portrait = ""
    if recruit.portrait:
        suffix = "png" if recruit.portrait.startswith(b"\x89PNG") else "jpg"
        portrait = f"portraits/{sha256(recruit.portrait).hexdigest()[:16]}.{suffix}"
        write_bytes(file.parent / portrait, recruit.portrait)
    return {
        "name": recruit.name,
        "kit": recruit.kit or " ",  # an empty value would be left out
        **recruit.kits,
        "looks-like": recruit.face,  # even his own, so that he can be renamed in the file too
        **paints.paint_entry(recruit.paint),
        "weapon-name": recruit.weapon_name,
        "portrait": portrait,
        "kills": recruit.kills or None,
        "at": recruit.at and [length / INCH for length in recruit.at],
        "strength": recruit.strength,
        "fate": None if recruit.fate == "fighting" else recruit.fate,
        "loot": recruit.loot or None,
    }
