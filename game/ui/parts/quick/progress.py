"""How the solo player has fared, and the file that remembers it."""

from msgspec import Struct
from msgspec.structs import replace

from game import places
from game.core.errors import BadInput
from game.core.match import HUMAN, AnyMatch
from game.core.record import Seat
from game.core.setup import Setup
from game.files.json_store import JsonStore
from game.ui.toolkit.app import App

VERSION = 1
LEVELS = ("random", "thrall", "karl", "jarl")  # the weakest first
WINS_TO_MOVE_UP = 3


class Progress(Struct, frozen=True):
    quick_battles: int = 0  # begun, not counting rematches
    opponent: str = "thrall"
    wins_running: int = 0  # in quick battles, against that opponent
    beaten: dict[str, str] = {}  # the best level, by the scenario's title
    playing: int | None = None  # the dice seed of the latest quick battle
    counted: bool = False  # whether its result is in `wins_running`
    last_deal: int | None = None  # the seed of the latest fresh battle
    waiting: Setup | None = None  # dealt ahead

    def __post_init__(self) -> None:
        for level in (self.opponent, *self.beaten.values()):
            if level not in LEVELS:
                raise ValueError(f"{level[:60]!r} is not one of {', '.join(LEVELS)}")

    @property
    def suggestion(self) -> str:
        """The next level, once the player keeps winning."""
        higher = LEVELS[LEVELS.index(self.opponent) + 1 :]
        return higher[0] if higher and self.wins_running >= WINS_TO_MOVE_UP else ""

    def against(self, opponent: str) -> "Progress":
        same = opponent == self.opponent
        return self if same else replace(self, opponent=opponent, wins_running=0)

    def after(self, match: AnyMatch) -> "Progress":
        """With a finished battle's result, which counts once however often it is shown."""
        level, result = level_faced(match), match.battle.result
        if not (level and result):
            return self
        won = result.winner == match.players.index(HUMAN)
        quick, title = match.seed == self.playing, match.battle.setup.title
        now = self
        if quick and not self.counted:
            now = self.against(level)
            now = replace(now, wins_running=now.wins_running + 1 if won else 0, counted=True)
        fresh = quick and self.quick_battles > 1  # it is in no list
        if won and not fresh:
            best = max(level, self.beaten.get(title, level), key=LEVELS.index)
            now = replace(now, beaten=self.beaten | {title: best})
        return now


def level_faced(match: AnyMatch) -> str:
    """The weakest computer that a lone player faced. Nothing if he ever gave up his seat.

    A battle in which the umpire had a hand is on nobody's record (T13).
    """
    if match.record.umpired:
        return ""
    seated = [{player} for player in match.record.players]
    for entry in match.record.entries:
        if isinstance(entry, Seat):
            seated[entry.side].add(entry.player)
    for own, other in (seated, seated[::-1]):
        if own == {HUMAN} and other <= set(LEVELS):
            return min(other, key=LEVELS.index)
    return ""


def _store() -> JsonStore:
    return JsonStore(places.home() / "progress.json", VERSION)


def load(app: App) -> Progress:
    store = _store()
    try:
        return store.read(Progress) or Progress()
    except BadInput as bad:
        aside = store.set_aside(".unread.json")
        app.notify(f"{store.path} cannot be read ({bad}). It is kept as {aside.name}.")
        return Progress()


def save(app: App, progress: Progress) -> None:
    try:
        _store().write(progress)
    except OSError as error:
        app.notify(f"Your progress was not saved. {_store().path}: {error.strerror}")


def note_result(app: App, match: AnyMatch) -> None:
    before = load(app)
    if (after := before.after(match)) != before:
        save(app, after)


def note_opponent(app: App, players: tuple[str, str]) -> None:
    """Remember the level that a lone player has chosen."""
    levels = [player for player in players if player in LEVELS]
    if HUMAN in players and levels and (before := load(app)).opponent != levels[0]:
        save(app, before.against(levels[0]))
