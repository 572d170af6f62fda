"""Flags that several commands share."""

import secrets
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click
import msgspec
from msgspec import Struct

from game.ai import PLAYERS
from game.core.errors import BadInput, unknown
from game.core.setup import Setup
from game.files.library import DEFAULT_SCENARIO
from game.files.scenarios import load_setup

F = TypeVar("F", bound=Callable[..., Any])
SMALLEST_WINDOW, LARGEST_WINDOW = (640, 480), (7680, 4320)

json_flag = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
switch_flag = click.option(
    "--switch", "switches", multiple=True, metavar="NAME=VALUE", help="Set a rule switch."
)
preset_flag = click.option(
    "--preset", default="", metavar="NAME", help="printed, brisk or cunning."
)
_SET_UP = (
    click.argument("scenario", default=DEFAULT_SCENARIO),
    click.option("--rules", metavar="NAME", help="erik, vikings or ice."),
    click.option("--sides", metavar="A,B", help=f"Who plays: {', '.join(PLAYERS)}."),
    click.option("--map", "board", metavar="FILE", help="Another map, by name or path."),
    click.option(
        "--warband", "warbands", multiple=True, metavar="FILE", help="Twice, for the two sides."
    ),
    click.option(
        "--seed", type=click.IntRange(0, 2**53), help="The same seed gives the same dice."
    ),
    preset_flag,
    switch_flag,
    click.option("--last-man", is_flag=True, help="Fight to the last man."),
    click.option("--same-rolls", is_flag=True, help="Give both sides the same rolled ratings."),
)


def set_up_flags(command: F) -> F:
    """Add SCENARIO and the set-up flags, which the command passes on to `SetUp`."""
    for flag in reversed(_SET_UP):
        command = flag(command)
    return command


class SetUp(Struct, frozen=True):
    scenario: str
    rules: str | None
    sides: str | None
    board: str | None
    warbands: tuple[str, ...]
    seed: int | None
    preset: str
    switches: tuple[str, ...]
    last_man: bool
    same_rolls: bool

    def load(self, warnings: list[str] | None = None) -> Setup:
        """The files' warnings are printed, and added to `warnings`."""
        if len(self.warbands) > 2:
            raise BadInput("--warband is given at most twice: there are two sides")
        warnings = [] if warnings is None else warnings
        setup = load_setup(
            self.scenario,
            rules=self.rules and self.rules.lower(),
            board=self.board,
            warbands=self.warbands,
            preset=self.preset.lower(),
            switches=read_switches(self.switches),
            last_man=self.last_man,
            same_rolls=self.same_rolls,
            warnings=warnings,
        )
        for warning in warnings:
            click.echo(f"erik: warning: {warning}", err=True)
        return setup

    def players(self, default: tuple[str, str]) -> tuple[str, str]:
        if self.sides is None:
            return default
        names = [name.strip().lower() for name in self.sides.split(",")]
        if len(names) != 2:
            raise BadInput(f"--sides takes two players, as in {','.join(default)}")
        for name in names:
            if name not in PLAYERS:
                raise BadInput(unknown("player", name, PLAYERS))
        return names[0], names[1]

    def seed_or_any(self) -> int:
        return secrets.randbelow(1_000_000) if self.seed is None else self.seed


def read_switches(given: Iterable[str]) -> dict[str, str]:
    switches = {}
    for text in given:
        name, equals, value = text.lower().partition("=")
        if not equals:
            raise BadInput(f"--switch takes NAME=VALUE, as in shuffle=on, not {text!r}")
        switches[name.strip()] = value.strip()
    return switches


def read_size(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    width, _, height = text.lower().partition("x")
    if not (width.isdecimal() and height.isdecimal()):
        raise BadInput(f"--size takes WIDTHxHEIGHT, as in 1920x1080, not {text!r}")
    size = int(width), int(height)
    limits = zip(SMALLEST_WINDOW, size, LARGEST_WINDOW, strict=True)
    if not all(least <= side <= most for least, side, most in limits):
        raise BadInput("--size runs from {}x{} to {}x{}".format(*SMALLEST_WINDOW, *LARGEST_WINDOW))
    return size


def print_json(value: object) -> None:
    import json  # escapes non-ASCII, so the output is whole in any code page

    click.echo(json.dumps(msgspec.to_builtins(value)))
