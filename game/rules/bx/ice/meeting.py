"""Before the fight: weather, the distance at which the sides meet, and boasts (L6, L9, L10)."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from game.core.actions import Action
from game.core.battle import NOBODY, Step
from game.core.board import INCH, inches
from game.core.cards import Odds, percent
from game.core.chances import chances, expected
from game.core.deployment import line_up
from game.core.errors import BadInput
from game.core.geometry import bounds
from game.core.questions import Choice
from game.core.table import Table
from game.rules.bx.blow import mod, spelt, total
from game.rules.bx.casualties import give_fate
from game.rules.bx.ice.mode import audience, reputation, under_sky
from game.rules.bx.marks import SURPRISED, BxBattle, BxStage, mark
from game.rules.bx.mode import Mode
from game.rules.bx.turn import CAUGHT, EAGER
from game.rules.bx.warrior import Warrior, charm

_SKIES = ("clear", "clear", "snowfall", "snowfall", "snowfall", "blizzard")
# The highest reaction of each kind, and what it does to morale.
_REACTIONS = ((2, "attack", 1), (5, "hostile", 1), (8, "unsure", 0), (11, "indifferent", -1))
_FRIENDLY = ("friendly", -2)
_LEAST_TO_LOSE_A_MAN = 4


def roll_weather(mode: Mode, stage: BxStage) -> None:
    stage.cast_side(NOBODY)
    sky = stage.battle.setup.switches["weather"]
    if rolled := sky == "rolled":
        sky = _SKIES[stage.roll(1, 6, "L6", "weather")[0] - 1]
    stage.battle = under_sky(stage.battle, sky)
    stage.tell(sky if rolled else f"{sky}-fixed", "L7" if sky == "blizzard" else "L6")
    if sky != "clear":
        wanted = INCH * sum(stage.roll(2, 6, "L6", "distance"))
        stage.battle, apart = _shifted(stage.battle, wanted)
        kind = "meeting" if apart == wanted else "meeting-cramped"
        stage.tell(kind, "L6", apart=inches(apart))


def _shifted(battle: BxBattle, wanted: int) -> tuple[BxBattle, int]:
    """Both zones moved towards that distance apart, as far as board and terrain allow."""
    board = battle.setup.board
    boxes = [bounds(board.zone(side)) for side in (0, 1)]
    apart, axis, low = max(
        (boxes[1 - side][axis] - boxes[side][axis + 2], axis, side)
        for axis in (0, 1)
        for side in (0, 1)
    )
    room = boxes[low][axis], (board.width, board.height)[axis] - boxes[1 - low][axis + 2]
    shift = min((wanted - apart) // 2, max(0, min(room)))
    while shift:
        moved = battle.marked(f"zone-{'xy'[axis]}-{low}", -shift)
        with suppress(BadInput):
            moved = line_up(moved.marked(f"zone-{'xy'[axis]}-{1 - low}", shift))
            return moved, wanted if shift == (wanted - apart) // 2 else apart + 2 * shift
        shift -= max(-INCH // 2, min(INCH // 2, shift))
    return battle, apart


def boasts(mode: Mode, stage: BxStage) -> None:
    """A side that has the drop on the other decides first, since its boast ends the surprise."""
    first = int(f"{CAUGHT}0" in stage.battle.marks)
    stage.push(Step("boast", (first,)), Step("boast", (1 - first,)))


def boast(mode: Mode, stage: BxStage, side: int) -> None:
    battle = stage.battle
    leader = next(figure for figure in battle.side(side) if figure.leader)
    if f"{CAUGHT}{side}" in battle.marks or leader.profile.monster:
        return
    hearer = next(figure for figure in battle.side(1 - side) if figure.leader)
    stage.cast(leader.id, hearer.id)
    topic = "boast-or-ambush" if f"{CAUGHT}{1 - side}" in battle.marks else "boast"
    verbs = ("boast", "keep-quiet") if topic == "boast" else ("keep-quiet", "boast")
    if stage.choose(topic, "L10", verbs) != "boast":
        return
    if topic != "boast":
        stage.battle = battle.marked(f"{CAUGHT}{1 - side}", 0)
        for figure in battle.side(1 - side):
            mark(stage, figure.id, SURPRISED, 0)
        stage.tell("parley", "L10")
    _react(stage, 1 - side, boasting(stage, leader.profile, audience(battle, leader)))


class Reaction(NamedTuple):
    known: bool
    score: int
    mods: str

    @property
    def mood(self) -> tuple[str, int]:
        """B12's word for it, and what L10 makes that do to morale."""
        return next((row[1:] for row in _REACTIONS if self.score <= row[0]), _FRIENDLY)


def _renown(table: Table, fame: int, before: str) -> bool:
    known = table.roll(1, 100, "L10", "reputation")[0] <= fame
    kind, mods = "renowned" if known else "unheard-of", f"reputation among {before}"
    table.tell(kind, "L9", test="at most", need=fame, passed=known, mods=mods, also="L1")
    return known


def boasting(table: Table, leader: Warrior, before: str) -> Reaction:
    """L10, B12. The caller tells of the reaction, once it has had its effect."""
    known = table.call(_renown, reputation(leader, before), before)
    mods = mod(charm(leader.scores.charisma), "Charisma", "B2")
    mods += mod(2 * known, "reputation", "L10")
    return Reaction(known, sum(table.roll(2, 6, "B12", "reaction")) + total(mods), spelt(mods))


class Boast(Action[Warrior]):
    """The step that asks acts on the answer itself."""

    verb, label, rule, key = "boast", "Boast", "L10", "b"
    does = "boasts to"

    def odds(self, battle: BxBattle, choice: Choice) -> Odds:
        leader = battle.figures[choice.figure]
        results = chances(boasting, leader.profile, audience(battle, leader))
        shares = {
            "known": expected(results, lambda reaction: reaction.known),
            "cowed": expected(results, lambda reaction: reaction.mood[1] < 0),
            "angered": expected(results, lambda reaction: reaction.mood[1] > 0),
        }
        headline = tuple((key.capitalize(), percent(share)) for key, share in shares.items())
        return Odds("The cowed lose morale, and the angered gain it.", shares, headline, ())


def _react(stage: BxStage, side: int, reaction: Reaction) -> None:
    mood, change = reaction.mood
    for figure in stage.battle.side(side):
        morale = figure.profile.morale + change
        stage.put(replace(figure, profile=replace(figure.profile, morale=morale)))
    stage.battle = stage.battle.marked(f"{EAGER}{side}", int(mood == "attack"))
    stage.tell(f"reaction-{mood}", "B12", score=reaction.score, mods=reaction.mods, also="L10")
    band = stage.battle.fighters(side)
    if mood == "friendly" and len(band) >= _LEAST_TO_LOSE_A_MAN:
        stage.cast(min((f for f in band if not f.leader), key=lambda f: f.profile.hp).id)
        give_fate(stage, "went-home")
        stage.tell("goes-home", "L10")


STEPS: dict[str, Callable[..., None]] = {"weather": roll_weather, "boasts": boasts, "boast": boast}
