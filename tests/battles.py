"""Whole and half-played battles, for tests of what is kept and shown."""

from functools import cache

from msgspec.structs import replace

from game.ai import computer
from game.analysis.simulation import play_out
from game.core.match import Match
from game.core.questions import DONE, Choice
from game.files.scenarios import load_setup
from game.rules import rule_set

HOSTILE = ("<script>alert(1)</script>", "[b]*x*_[/b] {y} | #1", '"Þórr" & <i>`ǫ`')


@cache
def ford(rules="erik"):
    return load_setup("the-ford", rules=rules)


@cache
def fought(rules="erik", seed=3):
    """The record of a finished battle."""
    return play_out(ford(rules), ("thrall", "thrall"), seed).record


@cache
def fought_with_hostile_names():
    def renamed(side, number):
        recruits = (replace(r, name=f"{HOSTILE[n % 3]} {n}") for n, r in enumerate(side.recruits))
        return replace(side, name=HOSTILE[number], recruits=tuple(recruits))

    sides = tuple(renamed(side, number) for number, side in enumerate(ford().sides))
    setup = replace(ford(), title=HOSTILE[0], briefing=HOSTILE[0], sides=sides, round_limit=3)
    return play_out(setup, ("thrall", "thrall"), 3).record


def begun(rules="erik", seed=3, players=("human", "thrall")):
    return Match.begin(rule_set(rules), ford(rules), seed, players)


def answer(match, times=1):
    """Answer as a person might, and the same way whenever the question is the same."""
    for _ in range(times):
        if match.question:
            mind = computer("thrall", len(match.events), match.question.side)
            choice = mind.choose(match.rules, match.battle, match.question)
            match.answer(replace(choice, automatic=False))
    return match


def long_battle(rounds):
    """Nobody can be hurt by much, or give up, so it lasts to its round limit."""
    setup = ford()
    tough = "erik=12 dagger shield hauberk helm"
    sides = tuple(
        replace(side, recruits=tuple(replace(r, kit=tough, kits={}) for r in side.recruits))
        for side in setup.sides
    )
    rules = rule_set("erik")
    match = Match.begin(rules, replace(setup, sides=sides, round_limit=rounds), 1)
    start = match.record.start
    figures = tuple(replace(f, profile=rules.with_strength(f.profile, 99)) for f in start.figures)
    return Match(rules, replace(match.record, start=replace(start, figures=figures), entries=()))


@cache
def fought_without_a_blow():
    """A person advances, and ends every phase of attacks at once."""
    match = begun()
    while match.question:
        if (
            match.question.side == 0
            and match.question.phase
            and match.battle.agenda[0].name == "fight"
        ):
            match.answer(Choice(DONE))
        else:
            answer(match)
    return match.record
