import signal

import click

from game.cli._options import read_size
from game.cli._window import open_app


@click.command()
@click.option("--size", metavar="WxH", help="Use a window of this size, not the full screen.")
@click.option(
    "--monitor",
    type=click.IntRange(min=1),
    metavar="N",
    help="Use this monitor, counted from 1, and not the one in the settings.",
)
def demo(size: str | None, monitor: int | None) -> None:
    """Run a convention table: battles that play themselves, and games for visitors."""
    app = open_app(pixels := read_size(size), monitor=monitor)
    from game.ui.toolkit import display

    if pixels is None:
        display.cover_desktop(app.window, app.monitor)
    app.go.title()
    key = app.go.convention(full_screen=pixels is None)
    click.echo(f"The host's desk: press F10. The key is {key}.")
    # SDL would pass this on as a request to quit, and that asks for the key.
    signal.signal(signal.SIGTERM, lambda *_: app.quit())
    app.run()
