"""Feuds for tests: real boards and battles, with no games played to check the odds."""

from functools import cache

from game import campaign
from game.analysis.simulation import play_out
from game.campaign import simulation, years


def step(feud, keep=None):
    """Take the default, deal, or fight. `keep` is given each finished match."""
    question = campaign.waiting(feud)
    if isinstance(question, campaign.Decision):
        return campaign.choose(feud, question.default)
    if isinstance(question, campaign.Work):
        return campaign.dealt(feud, years.deal_the_default(feud, games=0))
    match = play_out(question.setup, ("thrall", "thrall"), question.seed)
    if keep:
        keep(match)
    return campaign.fought(feud, match.record)


def at_a_fight(feud):
    while not isinstance(campaign.waiting(feud), campaign.Fight):
        feud = step(feud)
    return feud


@cache
def finished(seed, rules="erik", players=("human", "thrall")):
    feud = campaign.begin(seed, rules, players)
    while not feud.over:
        feud = step(feud)
    return feud


def ready_for(battle, seed=1, rules="erik", players=("human", "thrall")):
    """With that battle chosen, after rolled ones."""
    return simulation.rolled(campaign.begin(seed, rules, players), until=battle)
