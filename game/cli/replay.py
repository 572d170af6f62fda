from pathlib import Path
from typing import TYPE_CHECKING

import click

from game.core.errors import BadInput
from game.export.byline import amended
from game.export.clip_limits import LEAST_SECONDS, MOST_SECONDS, WIDTHS
from game.files import saves

if TYPE_CHECKING:
    from game.analysis.chronicle import Chronicle
    from game.export.output import Work

_PATH = click.Path(path_type=Path, readable=False)


@click.command()
@click.argument("file", type=_PATH)
@click.option("--verify", is_flag=True, help="Play it again, and check it against its hashes.")
@click.option("--saga", type=_PATH, metavar="OUT.html", help="Tell it as one web page.")
@click.option("--report", type=_PATH, metavar="DIR", help="Markdown, BBCode and round pictures.")
@click.option("--players", metavar="A,B", help="Who played each side. It is kept in the file.")
@click.option("--date", metavar="TEXT", help="When it was played. It is kept in the file.")
@click.option("--place", metavar="TEXT", help="Where it was played. It is kept in the file.")
@click.option("--clip", type=_PATH, metavar="OUT.gif", help="A film: .gif, .webp or .mp4.")
@click.option("--highlights", is_flag=True, help="Keep the clip to the greatest moments.")
@click.option(
    "--seconds",
    type=click.IntRange(LEAST_SECONDS, MOST_SECONDS),
    metavar="N",
    help=f"The longest that the highlights may be: {MOST_SECONDS}.",
)
@click.option("--size", type=click.Choice(list(WIDTHS)), help="Of the clip: 480 to 1440 across.")
@click.option("--picture", type=_PATH, metavar="OUT.png", help="A picture of the last moment.")
@click.option("--round", "round_", type=int, metavar="N", help="Picture the end of this round.")
@click.option("--moment", type=int, metavar="N", help="Picture the moment after so many events.")
@click.option("--close-up", is_flag=True, help="Picture that moment's blow, or the last before it.")
@click.option("--no-blood", is_flag=True, help="Leave the blood out of every picture and clip.")
@click.option("--salvage", is_flag=True, help="Use the sound beginning of a damaged file.")
def replay(
    file: Path,
    verify: bool,
    saga: Path | None,
    report: Path | None,
    players: str | None,
    date: str | None,
    place: str | None,
    clip: Path | None,
    highlights: bool,
    seconds: int | None,
    size: str | None,
    picture: Path | None,
    round_: int | None,
    moment: int | None,
    close_up: bool,
    no_blood: bool,
    salvage: bool,
) -> None:
    """Open a saved battle in the viewer, or check or export it."""
    if highlights and not clip:
        raise BadInput("--highlights goes with --clip OUT.gif")
    if size and not clip:
        raise BadInput("--size goes with --clip OUT.gif")
    if seconds and not highlights:
        raise BadInput("--seconds goes with --clip OUT.gif --highlights")
    if close_up and not picture:
        raise BadInput("--close-up goes with --picture OUT.png")
    if no_blood and not (saga or report or clip or picture):
        raise BadInput("--no-blood goes with an export. For the viewer, see Blood in Settings.")
    if (round_ is not None) + (moment is not None) > bool(picture):
        raise BadInput("--picture OUT.png takes one of --round and --moment")
    saved = _read(file, salvage)
    byline = amended(saved.byline, players, date, place)
    signed = any(flag is not None for flag in (players, date, place))
    exports = saga or report or clip or picture
    if verify:
        click.echo(f"{file}: all {saved.verify()} steps play out as recorded.")
    if signed:
        _keep(saved, byline, needed=not exports)
    if exports:
        from game.ui.toolkit.display import check_pygame

        check_pygame()
        from game.analysis.chronicle import Chronicle
        from game.art.studio import Studio
        from game.export.clip import write_clip
        from game.export.pictures import write_close_up, write_picture
        from game.export.report import write_report
        from game.export.saga_page import write_saga

        chronicle = Chronicle(saved.record, saved.bookmarks, byline)
        studio, works = Studio(blocking=True), []
        studio.blood = not no_blood
        if picture:
            write = write_close_up if close_up else write_picture
            works.append(write(chronicle, picture, _moment(chronicle, round_, moment), studio))
        if saga:
            works.append(write_saga(chronicle, saga, studio))
        if report:
            works.append(write_report(chronicle, report, studio))
        if clip:
            longest = seconds or MOST_SECONDS
            works.append(write_clip(chronicle, clip, highlights, studio, size, longest))
        for work in works:
            next(work)  # each checks its destination first, so no long one is done in vain
        for work in works:
            click.echo(f"Wrote {_with_progress(work)}")
    elif not (verify or signed):
        _view(saved)


def _read(file: Path, salvage: bool) -> saves.Saved:
    try:
        return saves.read(file)
    except saves.Damaged as damaged:
        if not salvage:
            raise BadInput(f"{damaged} Add --salvage to use that much.") from None
        click.echo(f"erik: {damaged}", err=True)
        return damaged.sound


def _keep(saved: saves.Saved, byline: saves.Byline, needed: bool) -> None:
    """A file that cannot take the byline is no reason to refuse an export."""
    try:
        if saved.fault:
            raise BadInput(f"{saved.path}: a damaged file is left as it is")
        if byline != (saved.byline or saves.Byline()):
            saves.annotate(saved.path, saved.bookmarks, byline)
    except BadInput as bad:
        if needed:
            raise
        click.echo(f"erik: {bad}. The players, date and place go in this export only.", err=True)
    else:
        click.echo(f"Kept the players, date and place in {saved.path}")


def _moment(chronicle: "Chronicle", round_: int | None, moment: int | None) -> int:
    if round_ is not None:
        if not 0 <= round_ <= chronicle.last.round:
            raise BadInput(f"--round is from 0 (the line-up) to {chronicle.last.round}")
        return chronicle.end_of_round(round_)
    if moment is not None and not 0 <= moment <= chronicle.end:
        raise BadInput(f"--moment is from 0 to {chronicle.end}")
    return chronicle.end if moment is None else moment


def _with_progress(work: "Work") -> Path:
    from rich.console import Console
    from rich.progress import Progress

    from game.export.output import finish

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Painting", total=1)
        return finish(work, lambda share: bar.update(task, completed=share))


def _view(saved: saves.Saved) -> None:
    from game.cli._window import open_app

    app = open_app()
    app.go.title()
    app.go.viewer(saved.record, saved.bookmarks, None if saved.fault else saved.path)
    app.run()
