"""Close-ups to test: those of whole battles, and those of every rule's staging."""

from functools import cache

from game.analysis.simulation import play_out
from game.files.scenarios import load_setup
from game.scene.close_up.timing import Timing
from game.scene.event_index import EventIndex
from game.ui.parts.lessons.staged_battle import StagedBattle
from game.ui.parts.lessons.stagings import stagings
from tests.story import Story

FIGHTS = (
    ("the-ford", "erik"),
    ("riders-at-the-wall", "erik"),
    ("the-ford", "vikings"),
    ("the-morning-after", None),
    ("a-meeting-in-the-snow", "ice"),
    ("the-barrow", None),
)


def scripts_of(match, blood=True):
    history = EventIndex(match.record.start)
    history.extend(match.events)
    timing = Timing(history)
    timing.show("some", blood)
    closes = history.close_ups_after(0, len(match.events))
    return [timing.during(events.start, 0, False).script for events in closes]


@cache
def matches():
    fought = [play_out(load_setup(n, rules=r), ("thrall", "thrall"), 2) for n, r in FIGHTS]
    return fought + [StagedBattle(each).match for own in stagings().values() for each in own]


@cache
def all_scripts():
    return [script for match in matches() for script in scripts_of(match)]


def steps_acting(*acts):
    return [(s, step) for s in all_scripts() for step in s.steps if step.caption.act in acts]


def blow(kit, location, foe="erik=12 sword", damage=3, west=True):
    """An ERIK blow that hits with a location die and a damage die."""
    apart = 0.8 + 0.2 * f"{kit} {foe}".count("mounted")
    there = 5 + apart if west else 5 - apart
    story = Story([(f"erik=9 {kit}", 5, 6)], [(foe, there, 6)], deploy=False)
    story.roll(start1=6, start2=1).done()
    story.do("strike", 0, 1).roll(attack=(1, 2), location=location, damage=damage)
    return scripts_of(story.match)[-1]
