"""How often each numbered B/X rule comes up, and how much the opening dice decide.

python tests/benchmarks/rule_counts.py [--games N] [SCENARIO[:RULES[:SWITCH=X]] ...]

A rule comes up when an event cites it, as its own rule or as a modifier. Each cell is the share of
games in which it did, and in brackets how many times a game.
"""

import argparse
from collections import Counter

from game.analysis.simulation import play_out
from game.files.scenarios import load_setup

FIGHTS = ("the-mead-hall", "the-morning-after", "a-meeting-in-the-snow", "the-ford:ice")
LAST = {"B": 16, "V": 19, "L": 20}


def rules_in(event):
    return {event.rule, *event.facts.get("also", "").split()}


def measure(fight, games, players):
    scenario, *options = fight.split(":")
    switches = dict(option.split("=") for option in options[1:])
    setup = load_setup(scenario, rules=options[0] if options else None, switches=switches)
    met, times, kinds, starts, wins = Counter(), Counter(), Counter(), Counter(), Counter()
    for seed in range(1, games + 1):
        match = play_out(setup, players, seed)
        cited = Counter(rule for event in match.events for rule in rules_in(event))
        times += cited
        met.update(cited.keys())
        kinds.update({event.kind for event in match.events})
        first = next(e for e in match.events if e.kind.startswith(("free-", "initiative", "seize")))
        starts[first.kind] += 1
        wins[first.kind] += first.side == match.battle.result.winner
    cells = {rule: f"{met[rule] / games:.0%} ({times[rule] / games:.1f})" for rule in met}
    for kind, label in (("free-round", "a free round"), ("initiative", "the first initiative")):
        if starts[kind]:
            cells[f"Wins after {label}"] = f"{wins[kind] / starts[kind]:.0%} of {starts[kind]}"
    return cells, {kind: f"{count / games:.0%}" for kind, count in kinds.items()}


def table(fights, rows, columns):
    print(f"| | {' | '.join(fights)} |\n{'|---' * (len(fights) + 1)}|")
    for row in rows:
        print(f"| {row} | {' | '.join(column.get(row, '') for column in columns)} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fights", nargs="*", default=FIGHTS)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--players", default="thrall,thrall")
    parser.add_argument("--events", action="store_true", help="count each kind of event too")
    options = parser.parse_args()
    seats = tuple(options.players.split(","))
    results = [measure(fight, options.games, seats) for fight in options.fights]
    numbers = [f"{page}{n}" for page, last in LAST.items() for n in range(1, last + 1)]
    openings = ["Wins after a free round", "Wins after the first initiative"]
    table(options.fights, numbers + openings, [cells for cells, _ in results])
    if options.events:
        events = [kinds for _, kinds in results]
        table(options.fights, sorted(set().union(*events)), events)
