"""Opening a saved battle: to play on, or to watch."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.ai import PLAYERS
from game.core.errors import BadInput
from game.files import saves
from game.files.saves import Autosaver, Saved
from game.ui.toolkit.app import App
from game.ui.toolkit.dialogs import Confirm, Menu, Message

STAND_IN = "thrall"  # for a player that this game does not have, such as one written with the API
Use = Callable[[App, Saved], None]


def is_battle(path: Path) -> bool:
    return path.suffix.lower() == saves.SUFFIX


def continue_battle(app: App) -> None:
    """Play on in the unfinished battle that was played last."""
    if found := saves.latest():
        load(app, found.path, resume)
    else:
        app.notify("There is no unfinished battle.")


def open_battle(app: App, path: Path) -> None:
    """Watch a finished battle. Of an unfinished one, ask."""
    load(app, path, _watch_or_resume)


def load(app: App, path: Path, use: Use) -> None:
    """Read a file and use it. Of a damaged one, offer as much as is sound."""
    try:
        saved = saves.read(path)
    except saves.Damaged as damaged:
        words = _briefly(damaged, path)
        app.push(
            Confirm(
                app, "A damaged battle", words, "Open that much", partial(use, app, damaged.sound)
            )
        )
    except BadInput as bad:
        app.push(Message(app, "It will not open", _briefly(bad, path)))
    else:
        use(app, saved)


def watch(app: App, saved: Saved) -> None:
    app.go.viewer(saved.record, saved.bookmarks, None if saved.fault else saved.path)


def resume(app: App, saved: Saved) -> None:
    autosaver = Autosaver.resume(saved)
    if saved.record.revised() != autosaver.match.rules.revision:
        app.notify("The rules have been corrected since. Play goes on from the last finished step.")
    fight_on(app, autosaver)


def fight_on(app: App, autosaver: Autosaver) -> None:
    for side, player in enumerate(autosaver.match.players):
        if player not in PLAYERS:
            autosaver.match.seat(side, STAND_IN)
    app.go.battle(autosaver.match, autosaver)


def _watch_or_resume(app: App, saved: Saved) -> None:
    battle = saved.record.latest()
    if battle.result:
        watch(app, saved)
    else:
        uses = {"Play on": partial(resume, app, saved), "Watch it": partial(watch, app, saved)}
        app.push(Menu(app, saved.name or battle.setup.title, uses))


def _briefly(bad: BadInput, path: Path) -> str:
    return str(bad).replace(str(path), path.name)
