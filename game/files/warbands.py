"""Warbands: TOML files and spreadsheet rosters."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from game.core.battle import AnyBattle
from game.core.errors import BadInput
from game.core.kills import kills_earned
from game.core.ruleset import AnyRules
from game.core.setup import MOST_FIGURES, Recruit, Side
from game.files import figures, toml_text
from game.files.documents import LONGEST_NAME, Document, TomlDocument
from game.files.library import ROSTER_SUFFIXES, read_back, title_of
from game.files.roster import Roster
from game.files.text import write_bytes
from game.rules import RULE_SETS

VERSION = 2


class WarbandFile(Struct, frozen=True):
    side: Side
    rules: str  # the rule set whose words its kits use
    warnings: tuple[str, ...]
    sources: tuple[Path, ...]


def open_warband(path: Path) -> WarbandFile:
    """Read a TOML warband or a roster. BadInput lists all of its faults."""
    document: Document
    if path.suffix.lower() in ROSTER_SUFFIXES:
        document = roster = Roster(path)
        name, stated, entries = roster.title[:LONGEST_NAME], "", roster.figures
    else:
        document = toml = TomlDocument(path)
        toml.check_version(VERSION)
        if "side" in toml.root:
            raise BadInput(f"{path}: this is a scenario, not a warband")
        toml.root.only(("version", "name", "rules", "figure"))
        name, stated = toml.root.name("name"), toml.root.word("rules", RULE_SETS)
        entries = toml.root.sections("figure", MOST_FIGURES)
        for entry in entries:
            entry.label = entry.name("name")
            entry.only(figures.KEYS)
    if not entries:
        document.fault(0, f"there are no figures: a warband has 1 to {MOST_FIGURES} (T1)")
    recruits, rules = figures.read_figures(entries, stated)
    document.finish()
    side = Side(name or title_of(path), recruits)
    return WarbandFile(side, rules.name, tuple(document.warnings), tuple(document.sources))


def read_warband(path: Path) -> Side:
    return open_warband(path).side


def write_warband(side: Side, path: Path, rules: str = "") -> None:
    """Save a band as TOML. One that would not read back is refused, and the old file kept."""
    unplaced = [without_scenario_state(recruit) for recruit in side.recruits]
    book = figures.rules_of(kits := [recruit.kit for recruit in unplaced], rules)
    table = {
        "version": VERSION,
        "name": side.name,
        "rules": book.name if all(figures.reads(book, kit) for kit in kits) else "",
        "figure": [figures.figure_entry(recruit, path) for recruit in unplaced],
    }
    read_back(path, content := toml_text.encode(table), open_warband)
    write_bytes(path, content)


def without_scenario_state(recruit: Recruit) -> Recruit:
    """The same figure without what a scenario has done to him."""
    return replace(recruit, at=None, strength=None, fate="fighting", loot=False)


def with_kit(recruit: Recruit, rules: AnyRules, words: str) -> Recruit:
    """The same figure with new words for one rule set. His words for the others stay."""
    kit = figures.standard_kit(rules, words)
    if rules.name not in recruit.kits and figures.reads(rules, recruit.kit):
        return replace(recruit, kit=kit)
    return replace(recruit, kits={**recruit.kits, rules.name: kit})


def as_he_stands(rules: AnyRules, recruit: Recruit, profile: object, leader: bool) -> Recruit:
    """A recruit whose words give this profile, on the base that he had."""
    table_words = replace(rules.kit_of(recruit), leader=leader).table_words()
    return with_kit(recruit, rules, " ".join((rules.write(profile), *table_words)))


def survivors(rules: AnyRules, start: AnyBattle, end: AnyBattle, side: int) -> Side:
    """Those who lived, rested and re-armed, with their ratings, kills and lasting injuries."""
    recruits: list[Recruit] = []
    for figure in end.side(side):
        rested = rules.recovered(start.figures[figure.id].profile, figure.profile)
        if figure.fate != "dead" and rested is not None:
            recruit = end.recruit(figure)
            recruit = as_he_stands(rules, recruit, rested, figure.leader and bool(recruits))
            tally = min(recruit.kills + len(kills_earned(end, figure)), figures.MOST_KILLS)
            recruits.append(replace(without_scenario_state(recruit), kills=tally))
    return Side(end.setup.sides[side].name, tuple(recruits))
