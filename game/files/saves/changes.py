"""Battles to and from what changed between them."""

from typing import Any

import msgspec
from msgspec.structs import fields, replace

from game.core.battle import NOBODY, AnyBattle, AnyFigure, Battle, Figure, Step
from game.core.board import first_copy
from game.core.dice import Generator
from game.core.errors import BadInput
from game.core.ruleset import AnyRules
from game.core.setup import Setup
from game.core.table import SetupTable
from game.files.saves.lines import Change, Plain, encode

_APART = ("setup", "figures", "agenda", "profile")
_BATTLE = {f.name: f.type for f in fields(Battle) if f.name not in _APART}
_FIGURE = {f.name: f.type for f in fields(Figure) if f.name not in _APART}


def usual_profile(rules: AnyRules) -> Plain:
    """The profile's defaults. They are stored, because a later game may have others."""
    return {f.name: f.default for f in fields(rules.profile) if f.default is not msgspec.NODEFAULT}


def change_between(rules: AnyRules, old: AnyBattle | None, new: AnyBattle) -> Change:
    """With no old battle, a snapshot."""
    change = Change(old is None, _differing(_BATTLE, old, new))
    if old is None or old.figures is not new.figures:
        for figure in new.figures:
            before = old.figures[figure.id] if old and figure.id < len(old.figures) else None
            if before is not figure and (plain := _figure_change(rules, before, figure)):
                change.figures[figure.id] = plain
    agenda = old.agenda if old else ()
    if agenda != new.agenda:
        stay, most = 0, min(len(agenda), len(new.agenda))
        while stay < most and agenda[-1 - stay] == new.agenda[-1 - stay]:
            stay += 1
        change.agenda = stay, list(new.agenda[: len(new.agenda) - stay])
    return change


def _differing(names: Plain, old: object, new: object) -> Plain:
    values = ((name, getattr(new, name)) for name in names)
    return {name: value for name, value in values if old is None or getattr(old, name) != value}


def _figure_change(rules: AnyRules, old: AnyFigure | None, new: AnyFigure) -> Plain:
    plain = _differing(_FIGURE, old, new)
    if old is None or old.profile != new.profile:
        plain["profile"] = new.profile, rules.write(new.profile), rules.strength(new.profile)[0]
    return plain


class Rebuilder:
    """Applies changes in turn. One that makes no sense raises ValueError."""

    def __init__(self, rules: AnyRules, setup: Setup, usual: Plain) -> None:
        self._rules, self._usual = rules, usual
        self.battle: AnyBattle = Battle(self._settled(setup), ())
        self._known = {field.name for field in fields(rules.profile)}
        self._sides = [n for n, side in enumerate(setup.sides) for _ in side.recruits]
        self._profiles: dict[bytes, Any] = {}

    def apply(self, change: Change | None) -> AnyBattle:
        if change is None:
            return self.battle
        old = Battle(self.battle.setup, ()) if change.snapshot else self.battle
        values = _typed(_BATTLE, change.battle)
        if change.setup:
            values["setup"] = self._settled(change.setup)
        if change.agenda:
            stay, front = change.agenda
            rest = old.agenda[len(old.agenda) - stay :]
            values["agenda"] = msgspec.convert(front, tuple[Step, ...]) + rest
        if change.figures or not old.figures:
            values["figures"] = self._figures(old.figures, change.figures)
        battle = replace(old, **values)
        _check_numbers(battle)
        self.battle = battle
        return battle

    def _settled(self, setup: Setup) -> Setup:
        """A switch that is newer than the file takes its default."""
        switches = self._rules.settle_switches({}) | setup.switches
        return replace(setup, board=first_copy(setup.board), switches=switches)

    def _figures(self, old: tuple[AnyFigure, ...], changes: dict[int, Plain]) -> object:
        figures = dict(enumerate(old))
        for number, plain in changes.items():
            values = _typed(_FIGURE, plain)
            if "profile" in plain:
                values["profile"] = self._profile(plain["profile"])
            try:
                figure = replace(old[number], **values) if number < len(old) else Figure(**values)
            except TypeError:
                raise ValueError(f"figure {number} is incomplete") from None
            figures[number] = figure
        if [(f.id, f.side) for f in figures.values()] != list(enumerate(self._sides)):
            raise ValueError("the figures are not those of the two warbands")
        return tuple(figures.values())

    def _profile(self, stored: object) -> object:
        key = encode(stored)
        if key not in self._profiles:
            plain, words, strength = msgspec.convert(stored, tuple[Any, str, int])
            self._profiles[key] = self._exact(plain) or self._from_words(words, strength)
        return self._profiles[key]

    def _exact(self, plain: object) -> object:
        if not isinstance(plain, dict) or plain.keys() - self._known:
            return None
        try:
            return msgspec.convert(self._usual | plain, self._rules.profile)
        except msgspec.ValidationError:
            return None

    def _from_words(self, words: str, strength: int) -> object:
        """For a profile of another shape than today's: the same man, from his kit and wounds."""
        rules = self._rules
        try:
            kit = rules.read(words)
        except BadInput:
            kit = rules.read(" ".join(filter(self._is_word, words.split())))
        profile = rules.enlist(SetupTable(Generator(0).throw), kit, self.battle.setup.switches)
        return rules.with_strength(profile, strength)

    def _is_word(self, word: str) -> bool:
        try:
            self._rules.read(word)
        except BadInput:
            return False
        return True


def _check_numbers(battle: AnyBattle) -> None:
    winner = battle.result.winner if battle.result else None
    if winner not in (None, 0, 1) or battle.turn not in (NOBODY, 0, 1):
        raise ValueError("there are only two sides")
    named = [f.hurt_by for f in battle.figures] + [loot.carrier for loot in battle.loot]
    if not NOBODY <= min(named, default=NOBODY) <= max(named, default=NOBODY) < len(battle.figures):
        raise ValueError("it names somebody who is not there")


def _typed(types: Plain, plain: Plain) -> Plain:
    return {name: msgspec.convert(v, types[name]) for name, v in plain.items() if name in types}
