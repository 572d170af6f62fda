from pathlib import Path
from typing import Any

import click

from game.cli._options import SetUp, read_size, set_up_flags
from game.cli._window import open_app
from game.core.match import HUMAN, Match
from game.files.scenarios import words_in
from game.rules import rule_set


@click.command()
@set_up_flags
@click.option("--size", metavar="WxH", help="The window's size in pixels.")
@click.option(
    "--snapshot",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="OUT.png",
    help="Draw the whole screen at the first move, and exit. Needs no display.",
)
@click.option(
    "--round", "in_round", type=click.IntRange(1), default=1, help="The round of the snapshot."
)
def play(size: str | None, snapshot: Path | None, in_round: int, **flags: Any) -> None:
    """Go straight into a battle."""
    set_up, pixels = SetUp(**flags), read_size(size)
    warnings: list[str] = []
    players, setup = set_up.players((HUMAN, "thrall")), set_up.load(warnings)
    match = Match.begin(rule_set(setup.rules), setup, set_up.seed_or_any(), players)
    app = open_app(pixels or ((1920, 1080) if snapshot else None), hidden=bool(snapshot))
    if snapshot:
        from game.ui.screens.battle.snapshot import take_snapshot

        take_snapshot(app, match, snapshot, in_round)
        return
    app.go.title()
    app.go.battle(match)
    from game.scene.drawing import fonts

    if warnings := warnings + fonts.warnings_for(words_in(setup)):
        app.notify("\n".join(warnings))
    app.run()
