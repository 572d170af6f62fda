"""How the scenarios play, thrall against thrall.

python tests/benchmarks/scenario_balance.py [--games N] [--seed N] [SCENARIO ...]
"""

import argparse
from collections import Counter
from statistics import median

from game.analysis.simulation import play_out
from game.core.contact import engaged
from game.core.questions import Choice
from game.core.record import Played
from game.files.library import shipped_folder
from game.files.scenarios import load_setup

SHOOTERS = ("bow", "longbow", "crossbow", "sling")
HEADINGS = ("Scenario", "Wins", "Draws", "Cut off", "Fight", "Rounds", "Decided by")


def fighters(match):
    """The melee figures, and those of them who gave or took a blow in melee."""
    record = match.record
    before, fought = record.start, set()
    melee = {f.id for f in before.figures if match.rules.model(before, f).weapon not in SHOOTERS}
    for entry in record.entries:
        if isinstance(entry, Played):
            for choice in entry.answers:
                action = isinstance(choice, Choice) and match.rules.actions.get(choice.verb)
                if action and action.attack and engaged(before, before.figures[choice.figure]):
                    fought |= {choice.figure, choice.target}
            before = entry.after
    return melee, melee & fought


def measure(name, games, seed):
    setup = load_setup(name)
    winners, ways, rounds = Counter(), Counter(), []
    cut_off = melee = fought = 0
    for number in range(games):
        match = play_out(setup, ("thrall", "thrall"), seed + number)
        result = match.battle.result
        winners[result.winner] += 1
        ways[result.how] += 1
        rounds.append(match.battle.round)
        cut_off += result.at_limit and result.how != "hold-out"
        could, did = fighters(match)
        melee, fought = melee + len(could), fought + len(did)
    return (
        f"`{name}`",
        f"{winners[0] / games:.0%}, {winners[1] / games:.0%}",
        f"{winners[None] / games:.0%}",
        f"{cut_off / games:.1%}",
        f"{fought / melee:.0%}",
        f"{median(rounds):g}, {sorted(rounds)[(games * 9 - 1) // 10]}",
        ", ".join(f"{way} {n / games:.0%}" for way, n in ways.most_common() if n >= games / 20),
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    shipped = sorted(path.stem for path in shipped_folder("scenario").glob("*.toml"))
    print(f"| {' | '.join(HEADINGS)} |\n{'|---' * len(HEADINGS)}|")
    for scenario in options.scenarios or shipped:
        print(f"| {' | '.join(measure(scenario, options.games, options.seed))} |", flush=True)
