"""How a close-up acts an event, and what it says of it: assets/saga/close-ups.toml."""

import tomllib
from collections import defaultdict
from functools import cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.core.english import capital
from game.core.events import Event
from game.places import ASSETS
from game.saga.lines import blanks_of


class Caption(Struct, frozen=True, forbid_unknown_fields=True):
    """The head of the table explains each field."""

    act: str = "dice"
    step: str = ""
    reason: str = ""
    verdict: str = ""
    opens: bool = False
    lands: bool = False
    aims_at: str = ""

    @property
    def strikes(self) -> bool:
        """Whether a new blow or shot begins here."""
        return self.act in ("strike", "bash", "knee", "shoot", "mind-blow")

    @property
    def acted(self) -> bool:
        """Whether the figures do more than wait on the dice."""
        return self.act not in ("dice", "shield-fails", "parry-fails", "locate")

    @property
    def from_afar(self) -> bool:
        return self.act in ("shoot", "mind-blow", "boast")

    @property
    def fells(self) -> bool:
        return self.act in ("fall", "knock-out")


@cache
def captions(rules: str) -> dict[str, Caption]:
    """By kind of event, with their blanks unfilled."""
    tables = tomllib.loads((ASSETS / "saga" / "close-ups.toml").read_text(encoding="utf-8"))
    return msgspec.convert(tables["events"] | tables.get(rules, {}), dict[str, Caption])


def caption_of(event: Event) -> Caption | None:
    """None for an event that is not shown close up."""
    caption = captions(event.after.setup.rules).get(event.kind)
    if caption is None:
        return None
    blanks = defaultdict(str, blanks_of(event))
    blanks["sum"] = " + ".join(str(face) for roll in event.rolls for face in roll.faces)
    blanks["is"] = "is" if event.facts.get("passed") else "is not"
    step, reason, verdict = (
        words.format_map(blanks) for words in (caption.step, caption.reason, caption.verdict)
    )
    if event.by_umpire and step:
        reason = f"{reason} (umpire)" if event.rolls else "the umpire's word"
    return replace(caption, step=step, reason=reason, verdict=capital(verdict))
