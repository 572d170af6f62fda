"""The `erik` command's sub-commands, and its messages for bad input."""

from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import click

from game import cli
from game.cli import _streams
from game.core.errors import BadInput, ErikError, unknown


@click.command()
@click.argument("files", nargs=-1, type=click.Path(path_type=Path, readable=False))
def _open(files: tuple[Path, ...]) -> None:
    """Open a saved battle, feud, scenario, map, warband or roster in the game."""
    from game.cli._window import open_files

    open_files(files)


class _Commands(click.Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """A desktop passes a file that is dropped on the program as its first argument."""
        if any(mark in args[0] for mark in "./\\"):
            return "FILE", _open, args
        return super().resolve_command(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in iter_modules(cli.__path__) if module.name[0] != "_")

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in self.list_commands(ctx):
            raise BadInput(unknown("command", cmd_name, self.list_commands(ctx)))
        module = import_module(f"{cli.__name__}.{cmd_name}")
        return next(v for v in vars(module).values() if isinstance(v, click.Command))


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    subcommand_metavar="[FILE | COMMAND [ARGS]...]",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="erik-skirmish")
@click.pass_context
def erik(ctx: click.Context) -> None:
    """ERIK, a Viking skirmish on a twelve-inch table. With no command, opens the game.

    FILE is a saved battle, feud, scenario, map, warband or roster to open in it.
    """
    if ctx.invoked_subcommand is None:
        from game.cli._window import open_title

        open_title()


def run(arguments: list[str] | None) -> int:
    """Run a command, and return the exit status."""
    try:
        return erik.main(arguments, prog_name="erik", standalone_mode=False) or 0
    except click.NoSuchOption as error:
        command = error.ctx.command if error.ctx else erik
        flags = [flag for param in command.params for flag in param.opts if flag.startswith("--")]
        message = unknown("flag", error.option_name, [*flags, "--help"])
    except click.ClickException as error:
        message = error.format_message()
    except ErikError as error:
        message = str(error)
    except click.Abort:
        return cli.INTERRUPTED
    for line in message.splitlines():
        click.echo(f"erik: {line}", err=True)
    if _streams.unread():
        from game.cli import _no_console

        _no_console.tell_refusal(message)
    return cli.BAD_INPUT
