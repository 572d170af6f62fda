"""What every export shares: its progress, and how it reaches the disk."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from game.core.errors import BadInput
from game.files.text import draft_of

# An export yields the share of it that is done, and returns what it wrote. It checks its
# destination before the first yield.
Work = Generator[float, None, Path]


def check_destination(path: Path, *suffixes: str) -> None:
    """Refuse before the long work what would fail after it."""
    if path.suffix.lower() not in suffixes:
        raise BadInput(f"{path}: the name must end in {' or '.join(suffixes)}")
    check_folder(path.parent)
    if path.is_dir():
        raise BadInput(f"{path}: that is a folder")


def check_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise BadInput(f"{folder}: that is a file, not a folder") from None
    except OSError as error:
        raise BadInput(f"{folder}: {error.strerror or error}") from None


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """Where to write a file that takes its real name only once it is whole."""
    try:
        with draft_of(path) as draft:
            yield draft
    except OSError as error:
        raise BadInput(f"{path}: could not be written: {error.strerror or error}") from None


def put(path: Path, data: bytes) -> Path:
    with drafted(path) as draft:
        draft.write_bytes(data)
    return path


def finish(work: Work, progress: Callable[[float], object] = float) -> Path:
    with closing(work):
        try:
            while True:
                progress(next(work))
        except StopIteration as end:
            return Path(end.value)
