"""Who played, when and where: from the command line, and in words."""

from game.core.errors import BadInput
from game.files.saves import Byline

LONGEST = 60  # letters in each part


def amended(
    kept: Byline | None, players: str | None, date: str | None, place: str | None
) -> Byline:
    """The byline with whatever the flags gave. An empty flag clears its part."""
    kept = kept or Byline()
    names = kept.players
    if players is not None:
        given = players.split(",") if players.strip() else ["", ""]
        if len(given) != 2:
            raise BadInput(
                "--players takes two names with one comma between, the first side's first: "
                '"Ann,Bob". Leave one out for the computer: "Ann,".'
            )
        names = _tidy("--players", given[0]), _tidy("--players", given[1])
    return Byline(
        names,
        kept.date if date is None else _tidy("--date", date),
        kept.place if place is None else _tidy("--place", place),
    )


def _tidy(flag: str, words: str) -> str:
    words = " ".join(words.encode(errors="replace").decode().split())
    if len(words) > LONGEST:
        raise BadInput(f"{flag} takes at most {LONGEST} letters, and this has {len(words)}")
    return words


def byline_in_words(byline: Byline) -> str:
    """
    >>> byline_in_words(Byline(("Ann", "Bob"), "3 May", "The Crown"))
    'Ann against Bob · The Crown · 3 May'
    >>> byline_in_words(Byline(("", "Bob "))), byline_in_words(Byline())
    ('Played by Bob', '')
    """
    names = [name.strip() for name in byline.players if name.strip()]
    who = f"Played by {names[0]}" if len(names) == 1 else " against ".join(names)
    return " · ".join(filter(None, [who, byline.place.strip(), byline.date.strip()]))
