"""Sheets for a real table, as one PDF."""

from collections.abc import Callable, Collection, Iterator
from pathlib import Path

from game.art.studio import Studio
from game.core.battle import AnyBattle
from game.core.match import HUMAN, Match
from game.core.record import Record
from game.core.ruleset import AnyRules
from game.export.output import Work, check_destination, put
from game.export.printing.cards import print_cards
from game.export.printing.paper import Paper
from game.export.printing.reference import print_reference
from game.export.printing.rosters import print_rosters
from game.export.printing.rule_book import print_rule_book
from game.export.printing.stand_ups import print_stand_ups
from game.export.printing.tiles import print_board
from game.rules import rule_set

PARTS = ("reference", "cards", "stand-ups", "rules", "rosters", "board")


def _after_shopping(rules: AnyRules, battle: AnyBattle, seed: int) -> AnyBattle:
    """V1: gear that is bought as the battle opens must be on the cards."""
    if battle.setup.switches.get("gear") != "bought":
        return battle
    opening = Match(rules, Record(rules.revision, seed, (HUMAN, HUMAN), battle)).events
    return [battle, *(event.after for event in opening if event.kind == "buys")][-1]


def print_sheets(
    rules: AnyRules,
    battle: AnyBattle,
    path: Path,
    studio: Studio,
    size: str = "a4",
    parts: Collection[str] = PARTS,
    seed: int = 1,
) -> Work:
    """Write the sheets for a mustered battle. `size` is "a4" or "letter"."""
    check_destination(path, ".pdf")
    battle = _after_shopping(rules, battle, seed)
    paper = Paper(size, battle.setup.title)
    printers: dict[str, Callable[[], Iterator[float] | None]] = {
        "reference": lambda: print_reference(paper, rules, battle, studio),
        "cards": lambda: print_cards(paper, rules, battle, studio.blood),
        "stand-ups": lambda: print_stand_ups(paper, rules, battle, studio.blood),
        "rules": lambda: print_rule_book(paper, rules, battle.setup),
        "rosters": lambda: print_rosters(paper, rules, battle, studio),
        "board": lambda: print_board(paper, battle, studio),
    }
    wanted = [part for part in PARTS if part in parts]
    for done, part in enumerate(wanted):
        for share in printers[part]() or ():
            yield (done + share) / len(wanted)
    return put(path, bytes(paper.pdf.output()))


def print_in_worker(
    battle: AnyBattle, seed: int, path: Path, size: str, parts: Collection[str], blood: bool
) -> Work:
    """The same, from arguments that can be sent to another process."""
    with Studio(blocking=True) as studio:
        studio.blood = blood
        rules = rule_set(battle.setup.rules)
        return (yield from print_sheets(rules, battle, path, studio, size, parts, seed))
