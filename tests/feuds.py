"""Feuds played by their defaults, for the tests of what shows them."""

from functools import cache

from msgspec.structs import replace

from game import campaign
from game.ai import computer
from game.campaign import staging
from game.campaign.questions import Decision, Fight, Work
from game.core.match import Match
from game.files.feuds import FeudFile
from game.rules import rule_set

SOLO, HOTSEAT = ("human", "thrall"), ("human", "human")


@cache
def steps(seed=1, rules="erik", players=SOLO, bands=None):
    """Each state of a whole feud, with what it waits for and the match that then follows."""
    feud, found = campaign.begin(seed, rules, players, bands() if bands else (None, None)), []
    while waiting := campaign.waiting(feud):
        match waiting:
            case Decision():
                found.append((feud, waiting, None))
                feud = campaign.choose(feud, waiting.default)
            case Work():
                found.append((feud, waiting, None))
                feud = campaign.dealt(feud, staging.deal(feud, 0))
            case Fight():
                rich = tuple(replace(house, silver=1500) for house in feud.houses)
                feud = replace(feud, houses=rich)  # so that there is always a market and a feast
                match = Match.begin(rule_set(rules), waiting.setup, waiting.seed, waiting.players)
                match.play(*(computer("thrall", waiting.seed, side) for side in (0, 1)))
                found.append((feud, waiting, match))
                feud = campaign.fought(feud, match.record)
    return [*found, (feud, None, None)]


def kept_at(all_steps, index):
    """The file of a feud that has been played as far as one of its steps."""
    kept = FeudFile.new(all_steps[0][0], "A feud")
    for feud, _, match in all_steps[:index]:
        kept.note(feud)
        if match:
            kept.note_battle(match)
    assert kept.save(all_steps[index][0]) == ""
    return kept
