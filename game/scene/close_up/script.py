"""All that happens in one close-up, and when. The acts write it, and the picture reads it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from pygame import Vector2

from game.art.figures.features import BUILDS
from game.core.battle import NOBODY, AnyBattle
from game.core.events import Event
from game.core.model import Model, bloodless
from game.rules import rule_set
from game.saga import Line
from game.saga.close_ups import Caption
from game.scene.close_up.actor import Actor
from game.scene.close_up.pose import Pose

EffectKind = Literal[
    "smear", "burst", "sparks", "splinters", "blood", "dust", "cloud", "stars", "rays", "rings",
    "glitter", "flames", "curses", "ghost", "number", "word",
]  # fmt: skip
LYING = Pose(
    tumble=-90, crouch=0, lean=0, nod=-12, arm=20, reach=22, angle=0, off_arm=170, off_reach=23,
    front=4, front_lift=5, back=-2, seat=0, bolt=-260,
)  # fmt: skip
_MELEE_GAP, _MISSILE_GAP, _MOUNT_ROOM = 84, 132, 30


class Step(NamedTuple):
    """An event with its times, in seconds from the start of the close-up."""

    event: Event
    line: Line
    caption: Caption
    start: float
    climax: float
    end: float
    staged: bool  # it has words to be read

    def fact(self, name: str) -> str:
        return str(self.event.facts.get(name, ""))


class Effect(NamedTuple):
    kind: EffectKind
    start: float
    seconds: float
    at: Vector2  # on the stage, or from the place that it follows
    who: Actor | None = None
    follows: str = ""
    words: str = ""
    small_words: str = ""
    size: float = 1


class Loose(NamedTuple):
    """A piece on its own. `path` gives its place and angle, so many seconds after it came loose."""

    piece: str
    model: Model
    facing: int
    start: float
    path: Callable[[float], tuple[Vector2, float]]
    end: float = float("inf")
    part: Literal["whole", "tip"] = "whole"
    size: float = 1
    behind: bool = False  # the figures


class Script:
    """`before` is the battle before the first step."""

    def __init__(self, before: AnyBattle, steps: Sequence[Step], blood: bool) -> None:
        self.before, self.steps, self.blood = before, steps, blood
        self.rules = rule_set(before.setup.rules)
        self.effects: list[Effect] = []
        self.loose: list[Loose] = []
        self.sounds: list[tuple[float, str]] = []
        self.jolts: list[tuple[float, float]] = []  # times at which the picture shakes, and how far
        self.stills = [step.climax + 0.04 for step in steps]  # the instant that tells each step
        self.actors = self._cast()

    def _cast(self) -> dict[int, Actor]:
        """They stand as they do on the board, the one further west on the left."""
        first = self.steps[0]
        numbers = {first.event.actor, first.event.target} - {NOBODY}
        figures = sorted((self.before.figures[n] for n in numbers), key=lambda f: (f.at[0], f.side))
        self.far_apart = first.caption.from_afar
        actors = {}
        for figure, facing in zip(figures, (1, -1), strict=False):
            model = self.model(figure.id, self.before)
            room = (_MISSILE_GAP if self.far_apart else _MELEE_GAP) / 2
            room += _MOUNT_ROOM if model.mount else 24 * (BUILDS[model.body].size - 1)
            actor = Actor(figure.id, model, facing, -facing * room if len(figures) > 1 else 0)
            if figure.fallen or figure.fate == "senseless":
                actor.down = True
                actor.start_as(LYING)
                actor.change(0, mood="dead", weapon="")
            actors[figure.id] = actor
        return actors

    def model(self, number: int, battle: AnyBattle) -> Model:
        model = self.rules.model(battle, battle.figures[number])
        return model if self.blood else bloodless(model)

    def parts(self, step: Step) -> tuple[Actor, Actor]:
        """Whose step it is, and the other. A figure who is alone is both."""
        actor = self.actors[step.event.actor]
        return actor, next((each for each in self.actors.values() if each is not actor), actor)

    def later(self, step: Step) -> Iterator[Step]:
        """What else comes of the blow that a step belongs to."""
        for each in self.steps[self.index(step) + 1 :]:
            if each.caption.strikes:
                return
            yield each

    def blow(self, index: int) -> range:
        """The steps of the blow that one belongs to."""
        first = next((n for n in range(index, 0, -1) if self.steps[n].caption.strikes), 0)
        return range(first, first + 1 + sum(1 for _ in self.later(self.steps[first])))

    def index(self, step: Step) -> int:
        return next(n for n, each in enumerate(self.steps) if each is step)

    def still_at(self, step: Step, time: float) -> None:
        self.stills[self.index(step)] = time

    def redress(self, actor: Actor, step: Step, time: float) -> None:
        """From this time he looks as the step has left him."""
        model = self.model(actor.number, step.event.after)
        actor.change(time, model=model, weapon=model.weapon, snapped=False)

    def show(
        self, kind: EffectKind, start: float, seconds: float, at: Vector2, **more: Any
    ) -> None:
        if self.blood or kind != "blood":
            self.effects.append(Effect(kind, start, seconds, Vector2(at), **more))

    def show_on(
        self, kind: EffectKind, start: float, seconds: float, who: Actor, place: str, **more: Any
    ) -> None:
        """An effect that follows a place on a figure."""
        self.show(kind, start, seconds, Vector2(), who=who, follows=place, **more)

    def say(self, who: Actor, time: float, words: str, small: str = "", harm: bool = False) -> None:
        """Large words beside a figure, in place of any that were there."""
        self.hush(time)
        kind: EffectKind = "number" if harm else "word"
        self.show(kind, time, 1.6, Vector2(who.home, 0), who=who, words=words, small_words=small)

    def hush(self, time: float) -> None:
        """Take away any large words."""
        self.effects = [
            each._replace(seconds=min(each.seconds, time - each.start))
            if each.kind in ("word", "number")
            else each
            for each in self.effects
        ]

    def sound(self, time: float, name: str, jolt: float = 0) -> None:
        self.sounds.append((time, name))
        if jolt:
            self.jolts.append((time, jolt))
