"""The `erik` command. Each sub-command is a module here, imported only when it is wanted."""

import os
import sys
from importlib import import_module
from pkgutil import iter_modules
from typing import NoReturn

import click

from game.core.errors import BadInput, ErikError, unknown

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
BAD_INPUT, INTERRUPTED = 2, 130


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in iter_modules(__path__) if module.name[0] != "_")

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in self.list_commands(ctx):
            raise BadInput(unknown("command", cmd_name, self.list_commands(ctx)))
        module = import_module(f"{__name__}.{cmd_name}")
        return next(v for v in vars(module).values() if isinstance(v, click.Command))


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="erik-skirmish")
@click.pass_context
def erik(ctx: click.Context) -> None:
    """ERIK, a Viking skirmish on a twelve-inch table. With no command, opens the game."""
    if ctx.invoked_subcommand is None:
        from game.cli._window import open_title

        open_title()


def main(arguments: list[str] | None = None) -> NoReturn:
    if getattr(sys, "frozen", False):  # there, a worker process is this program started again
        from multiprocessing import freeze_support

        freeze_support()
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            # A name may have letters that the terminal's code page lacks.
            stream.reconfigure(errors="backslashreplace")
    try:
        sys.exit(erik.main(arguments, prog_name="erik", standalone_mode=False) or 0)
    except click.NoSuchOption as error:
        command = error.ctx.command if error.ctx else erik
        flags = [flag for param in command.params for flag in param.opts if flag.startswith("--")]
        _fail(unknown("flag", error.option_name, [*flags, "--help"]))
    except click.ClickException as error:
        _fail(error.format_message())
    except ErikError as error:
        _fail(str(error))
    except click.Abort:
        sys.exit(INTERRUPTED)


def _fail(message: str) -> NoReturn:
    for line in message.splitlines():
        click.echo(f"erik: {line}", err=True)
    sys.exit(BAD_INPUT)
