"""Freeze a sample of each rule set's present revision: python -m tests.files.saves.freeze

Earlier samples stay, for they are what shows that old files still open.
"""

import json
from pathlib import Path

from game.files.saves import SUFFIX, Bookmark, read, write
from game.files.saves.line_file import VERSION
from game.rules import RULE_SETS, rule_set
from tests.battles import answer, begun

SAMPLES = Path(__file__).parent / "samples"


def sample_of(rules):
    return SAMPLES / f"{rules.name}-revision-{rules.revision}-version-{VERSION}{SUFFIX}"


def as_shown(record):
    """Where everyone stood, and how strong, at the end of each round."""
    rules = rule_set(record.start.setup.rules)
    ends = {event.after.round: event.after for event in record.events()}
    return [
        [f"{f.name} {f.at} {rules.strength(f.profile)[0]} {f.fate}" for f in battle.figures]
        for battle in ends.values()
    ]


def freeze(rules):
    """A battle with a rewind and a change of seat, left unfinished after its second death."""
    match = answer(begun(rules.name, seed=5), 12)
    match.rewind(len(match.record.line()) - 3)
    match.seat(1, "human")
    while sum(figure.fallen for figure in match.battle.figures) < 2:
        assert answer(match).question
    path = sample_of(rules)
    write(path, match.record, name="A sample", bookmarks=[Bookmark(9, "Þórr was here")])
    shown = json.dumps(as_shown(read(path).record), indent=0)
    path.with_suffix(".json").write_text(shown + "\n", encoding="utf-8")
    print(path.name)


if __name__ == "__main__":
    for each in RULE_SETS.values():
        freeze(each)
