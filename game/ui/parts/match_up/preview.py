"""The battle that a draft would give."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from game.analysis.fairness import as_mustered
from game.core.battle import AnyBattle
from game.core.deployment import muster
from game.core.errors import BadInput
from game.core.ruleset import AnyRules
from game.core.setup import Setup, Side
from game.files import library
from game.files.scenarios import load_setup, words_in
from game.files.text import Stamp, stamp_of
from game.rules import rule_set
from game.scene.drawing import fonts
from game.ui.draft import Draft
from game.ui.parts.library_picker import Sample, sample


class Preview:
    """What a draft comes to: as much as could be read and mustered, and the faults in the rest."""

    def __init__(self, draft: Draft, before: "Preview | None" = None) -> None:
        self.battle: AnyBattle | None = None
        self.faults: tuple[str, ...] = ()
        self.warnings: list[str] = []
        self.names = ["The first side", "The second side"]
        self.watched: set[Path] = set()
        self.scenario = self._sample("scenario", draft.scenario)
        self.map = self._sample("map", draft.board)
        bands = [self._sample("warband", name) for name in draft.warbands]
        self.rules: AnyRules = rule_set(draft.rules or (before.rules.name if before else "erik"))
        try:
            setup = load_setup(
                draft.scenario,
                rules=draft.rules,
                board=draft.board,
                warbands=draft.warbands,
                switches=draft.switches,
                last_man=draft.last_man,
                same_rolls=draft.same_rolls,
                warnings=self.warnings,
            )
            self.warnings += fonts.warnings_for(words_in(setup))
            setup = _with_kits(setup, draft.bought)
            self.rules = rule_set(setup.rules)
            self.battle = muster(self.rules, setup, draft.seed)
            self.names, self.switches = [side.name for side in setup.sides], setup.switches
        except BadInput as bad:
            self.faults = bad.faults
            self.switches = self.rules.settle_switches({}) | draft.switches
            if before:  # a broken file cannot say what it draws on, or who is in it
                self.watched |= before.watched
                self.names = before.names
            self.names = [
                it.title if it else name for it, name in zip(bands, self.names, strict=True)
            ]
        self._stamps = _stamps(self.watched)

    def _sample(self, kind: library.Kind, name: str | None) -> Sample | None:
        if name:
            self.watched.add(Path(name))
            with suppress(BadInput):  # which load_setup will report
                found = sample(kind, library.find(kind, name))
                self.watched.update(found.sources)
                return found
        return None

    @property
    def stale(self) -> bool:
        """Whether a file has been saved since it was read."""
        return _stamps(self.watched) != self._stamps

    def preset_switches(self, preset: str) -> dict[str, str]:
        """A preset's value for each switch on which the presets differ."""
        values = self.rules.settle_switches({}, preset)
        return {name: values[name] for each in self.rules.presets.values() for name in each}

    @property
    def preset(self) -> str:
        """The preset that the switches amount to, if any."""
        chosen = self.switches.items()
        return next(
            (it for it in self.rules.presets if self.preset_switches(it).items() <= chosen), ""
        )

    @cached_property
    def as_rolled(self) -> Setup | None:
        """The fight between the very figures on show."""
        return as_mustered(self.rules, self.battle) if self.battle else None

    def total(self, side: int) -> int:
        men = self.battle.side(side) if self.battle else ()
        return sum(self.rules.strength(figure.profile)[0] for figure in men)

    @property
    def rolled(self) -> bool:
        """Whether dice decide any figure's rating."""
        if not self.battle:
            return False
        wanted = {rating.name for rating in self.rules.ratings if rating.default is None}
        kits = (self.rules.kit_of(self.battle.recruit(figure)) for figure in self.battle.figures)
        return any(wanted - {word.partition("=")[0] for word in kit.words} for kit in kits)


def kits(setup: Setup) -> dict[tuple[int, int, str], dict[str, str]]:
    """Each recruit's own words for the rule sets, by his side, place and name."""
    return {
        (number, place, recruit.name): recruit.kits
        for number, side in enumerate(setup.sides)
        for place, recruit in enumerate(side.recruits)
    }


def _with_kits(setup: Setup, given: dict[tuple[int, int, str], dict[str, str]]) -> Setup:
    def equipped(number: int, side: Side) -> Side:
        recruits = (
            replace(recruit, kits=given.get((number, place, recruit.name), recruit.kits))
            for place, recruit in enumerate(side.recruits)
        )
        return replace(side, recruits=tuple(recruits))

    return replace(setup, sides=(equipped(0, setup.sides[0]), equipped(1, setup.sides[1])))


def _stamps(paths: set[Path]) -> dict[Path, Stamp | None]:
    return {path: stamp_of(path) for path in paths}
