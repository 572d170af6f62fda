"""Before the fight: weather, the distance at which the sides meet, and boasts (L6, L9, L10)."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from game.core.actions import Action
from game.core.battle import NOBODY, Step
from game.core.board import INCH, inches
from game.core.cards import Odds, percent
from game.core.chances import chances, expected
from game.core.modifiers import Modifier, reasons_first, total
from game.core.questions import Choice
from game.core.table import Table
from game.rules.bx.casualties import give_fate
from game.rules.bx.ice.distance import Approach, starts_indoors
from game.rules.bx.ice.mode import audience, leader_of, reputation
from game.rules.bx.ice.weather import roofed, with_weather
from game.rules.bx.marks import (
    SEIZES_INITIATIVE,
    SIDE_SURPRISED,
    SURPRISED,
    BxBattle,
    BxStage,
    mark,
)
from game.rules.bx.mode import Mode
from game.rules.bx.warrior import Warrior, reaction_modifier


class Mood(NamedTuple):
    name: str  # B12
    morale: int  # L10: what it adds to the morale of the side that hears the boast


WEATHER_BY_FACE = ("clear", "clear", "snowfall", "snowfall", "snowfall", "blizzard")  # L6
# The highest reaction roll that gives each mood. Any higher is friendly.
_MOODS = {
    2: Mood("attack", +1),
    5: Mood("hostile", +1),
    8: Mood("unsure", 0),
    11: Mood("indifferent", -1),
}
_FRIENDLY = Mood("friendly", -2)
_LEAST_TO_LOSE_A_MAN = 4  # L10


def roll_weather(mode: Mode, live: BxStage) -> None:
    """L6: the weather, and how far apart the sides meet in it."""
    live.cast_side(NOBODY)
    if roofed(live.battle.setup.board):
        live.tell("no-weather", "L6")
        return
    sky = live.battle.setup.switches["weather"]
    if rolled := sky == "rolled":
        sky = WEATHER_BY_FACE[live.roll(1, 6, "L6", "weather")[0] - 1]
    live.battle = with_weather(live.battle, sky)
    live.tell(sky if rolled else f"{sky}-fixed", "L7" if sky == "blizzard" else "L6")
    if all(starts_indoors(live.battle, side) for side in (0, 1)):
        return
    if sky == "clear":
        _meet_in_the_clear(live)
    else:
        _meet_in_snow(live)


def _meet_in_the_clear(live: BxStage) -> None:
    moved, apart = Approach(live.battle).furthest()
    if moved.figures != live.battle.figures:
        live.battle = moved
        live.tell("meeting-clear", "L6", apart=inches(apart))


def _meet_in_snow(live: BxStage) -> None:
    wanted = INCH * sum(live.roll(2, 6, "L6", "distance"))
    approach = Approach(live.battle)
    _, in_the_clear = approach.furthest()
    live.battle, apart = approach.at_most(min(wanted, in_the_clear))
    live.tell("meeting" if apart == wanted else "meeting-cramped", "L6", apart=inches(apart))


def boasts(mode: Mode, live: BxStage) -> None:
    """A side that has surprised the other decides first, since its boast ends the surprise."""
    first = 1 if f"{SIDE_SURPRISED}0" in live.battle.marks else 0
    live.push(Step("boast", (first,)), Step("boast", (1 - first,)))


def boast(mode: Mode, live: BxStage, side: int) -> None:
    """L10."""
    battle = live.battle
    leader = leader_of(battle, side)
    if f"{SIDE_SURPRISED}{side}" in battle.marks or leader.profile.monster:
        return
    live.cast(leader.id, leader_of(battle, 1 - side).id)
    has_free_round = f"{SIDE_SURPRISED}{1 - side}" in battle.marks
    if has_free_round:
        answer = live.choose("boast-or-ambush", "L10", ("keep-quiet", "boast"))
    else:
        answer = live.choose("boast", "L10", ("boast", "keep-quiet"))
    if answer != "boast":
        return
    if has_free_round:
        live.battle = battle.marked(f"{SIDE_SURPRISED}{1 - side}", 0)
        for figure in battle.side(1 - side):
            mark(live, figure.id, SURPRISED, 0)
        live.tell("parley", "L10")
    _react(live, 1 - side, roll_reaction(live, leader.profile, audience(battle, leader)))


class Reaction(NamedTuple):
    known: bool
    score: int
    mods: str

    @property
    def mood(self) -> Mood:
        for highest, mood in _MOODS.items():
            if self.score <= highest:
                return mood
        return _FRIENDLY


def _reaction_modifiers(leader: Warrior, known: bool) -> Iterator[Modifier]:
    if charisma := reaction_modifier(leader.scores.charisma):
        yield Modifier(charisma, "Charisma", "B2")
    if known:
        yield Modifier(+2, "reputation", "L10")


def _roll_reputation(table: Table, fame: int, before: str) -> bool:
    known = table.roll(1, 100, "L10", "reputation")[0] <= fame
    kind, mods = "renowned" if known else "unheard-of", f"reputation among {before}"
    table.tell(kind, "L9", test="at most", need=fame, passed=known, mods=mods, also="L1")
    return known


def roll_reaction(table: Table, leader: Warrior, before: str) -> Reaction:
    """L10, B12. The caller tells of the reaction, once it has had its effect."""
    known = table.call(_roll_reputation, reputation(leader, before), before)
    modifiers = list(_reaction_modifiers(leader, known))
    score = sum(table.roll(2, 6, "B12", "reaction")) + total(modifiers)
    return Reaction(known, score, reasons_first(modifiers))


class Boast(Action[Warrior]):
    """Only a label and odds: the step `boast` carries it out."""

    verb, label, rule, key = "boast", "Boast", "L10", "b"
    does = "boasts to"
    effect = (
        "He gives the enemy his name. If they are cowed their morale falls, and one may go home."
    )
    cost = "Any free round. If they are angered their morale rises."
    chance = "A reaction roll, +2 if they have heard of him."

    def odds(self, battle: BxBattle, choice: Choice) -> Odds:
        leader = battle.figures[choice.figure]
        results = chances(roll_reaction, leader.profile, audience(battle, leader))
        shares = {
            "known": expected(results, lambda reaction: reaction.known),
            "cowed": expected(results, lambda reaction: reaction.mood.morale < 0),
            "angered": expected(results, lambda reaction: reaction.mood.morale > 0),
        }
        headline = tuple((key.capitalize(), percent(share)) for key, share in shares.items())
        return Odds("The cowed lose morale, and the angered gain it.", shares, headline, ())


def _react(live: BxStage, side: int, reaction: Reaction) -> None:
    mood, change = reaction.mood
    for figure in live.battle.side(side):
        morale = figure.profile.morale + change
        live.put(replace(figure, profile=replace(figure.profile, morale=morale)))
    if mood == "attack":
        live.battle = live.battle.marked(f"{SEIZES_INITIATIVE}{side}")
    live.tell(f"reaction-{mood}", "B12", score=reaction.score, mods=reaction.mods, also="L10")
    band = live.battle.fighters(side)
    if mood == "friendly" and len(band) >= _LEAST_TO_LOSE_A_MAN:
        live.cast(min((f for f in band if not f.leader), key=lambda f: f.profile.hp).id)
        give_fate(live, "went-home")
        live.tell("goes-home", "L10")


STEPS: dict[str, Callable[..., None]] = {"weather": roll_weather, "boasts": boasts, "boast": boast}
