"""Telling a roster's figures from its totals, subheadings and footnotes."""

import re
from dataclasses import dataclass, field

from game.files.documents import number, plain, truth
from game.rules import RULE_SETS

_TOTAL = re.compile(
    r"(?i)(grand |sub-? ?)?totals?|sum|averages?|avg|mean|median|count"
    r"|summe|gesamt|summa|totalt|i alt|totaal|totale|somme|suma|yhteensä|razem|итого|всего|合計"
)
_SURELY_TOTAL = re.compile(r"(?i)\b(sub)?totals?\b|\baverage\b")
_NOTE = re.compile(
    r"(?i)^(\W*$|[*†(]|-{2}|={2}|//|(notes?|nb|source|last updated|updated)\b)"
    r"|:( |$)|\b\d{4}\b|(\S+ ){6}"
)


@dataclass
class Entry:
    """A row below the header, which may yet be no figure."""

    line: int
    first: str  # its first cell that holds anything
    values: dict[str, str] = field(default_factory=dict)
    strays: list[str] = field(default_factory=list)  # cells beyond the last heading
    bare_hands: bool = False  # it says outright that he has no kit
    repeats_header: bool = False

    @property
    def name(self) -> str:
        return self.values.get("name", "")

    @property
    def has_kit(self) -> bool:
        worded = (self.values.get(key, "") for key in ("kit", *RULE_SETS))
        return self.bare_hands or any(_is_words(text) for text in worded)

    @property
    def has_details(self) -> bool:
        """Whether it gives more than a name. An unticked box gives nothing."""
        details = (text for key, text in self.values.items() if key != "name")
        return self.bare_hands or any(text and truth(text) is not False for text in details)


def _is_words(text: str) -> bool:
    return bool(text) and number(text) is None


def sift(entries: list[Entry]) -> tuple[list[Entry], list[tuple[int, str]]]:
    """The figures, and a remark with its line on each row that is left out or in doubt."""
    remarks: list[tuple[int, str]] = []

    def leave_out(entry: Entry, why: str) -> None:
        remarks.append((entry.line, f"{(entry.name or entry.first)[:60]!r} is left out: {why}"))

    kept: list[Entry] = []
    for entry in entries:
        if why := _no_figure(entry, kept):
            leave_out(entry, why)
        elif not entry.first.startswith("```"):
            kept.append(entry)
    # A name alone is a figure only in a list of nothing but names.
    if any(entry.has_details for entry in kept):
        for entry in kept:
            if not entry.has_details:
                leave_out(entry, "it has no rating or kit (for bare hands, write none as his kit)")
        kept = [entry for entry in kept if entry.has_details]
    if any(entry.has_kit for entry in kept):
        doubtful = (entry for entry in kept if not entry.has_kit and "hd" not in entry.values)
        remarks += [
            (it.line, f"{it.name[:60]!r} is read as a figure with no kit") for it in doubtful
        ]
    return kept, sorted(remarks)


def _no_figure(entry: Entry, above: list[Entry]) -> str:
    """Why a row is no figure, whatever the rows below it hold."""
    if entry.first.startswith("```"):
        return ""
    if entry.repeats_header:
        return "it repeats the headings"
    if entry.first.startswith("# "):
        return "it is a comment"
    if _is_total(entry, above):
        return "it is a row of totals"
    if not entry.name and not entry.has_kit:
        return "it has no name or kit"
    if not entry.has_details and _NOTE.search(entry.name):
        return "it is a note"
    return ""


def _is_total(entry: Entry, above: list[Entry]) -> bool:
    labels = [label.rstrip(":. ") for label in (entry.name, entry.first)]
    if entry.has_kit:
        return plain(labels[0]) in ("total", "totals", "subtotal", "grand-total")
    if any(_TOTAL.fullmatch(label) or _SURELY_TOTAL.search(label) for label in labels):
        return True
    # In any language, its numbers are the sums of those above it.
    armed = [other for other in above[-50:] if other.has_kit] or above[-50:]
    stated = {key: n for key, text in entry.values.items() if (n := number(text)) and key != "name"}
    sums = {key: sum(number(it.values.get(key)) or 0 for it in armed) for key in stated}
    return len(armed) > 1 and bool(stated) and stated == sums and "hd" not in stated
