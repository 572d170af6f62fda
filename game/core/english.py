"""Small pieces of English, for the saga, the reports, the cards and the screen."""

import re
from collections.abc import Sequence

NUMBERS = (
    "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
)  # fmt: skip


def listed(names: Sequence[str]) -> str:
    """
    >>> listed(["Orm"]), listed(["Orm", "Aud", "Bo"])
    ('Orm', 'Orm, Aud and Bo')
    """
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def the(name: str) -> str:
    """A band or a place, in the middle of a sentence.

    >>> the("Sea Wolves"), the("The Few"), the("Orm's Lads")
    ('the Sea Wolves', 'the Few', "Orm's Lads")
    """
    return name if re.match(r"\S+['’]s? ", name) else f"the {re.sub('(?i)^the ', '', name)}"


def in_words(number: int) -> str:
    """
    >>> in_words(0), in_words(12), in_words(13)
    ('no', 'twelve', '13')
    """
    return NUMBERS[number] if number < len(NUMBERS) else str(number)


def capital(words: str) -> str:
    """Unlike `str.capitalize`, this leaves the other letters as they are."""
    return words[:1].upper() + words[1:]


def without_byname(name: str) -> str:
    """
    >>> without_byname("Fulk the Landlord"), without_byname("Big Sven of York")
    ('Fulk', 'Big Sven')
    """
    return re.split(r" (?:the|of) ", name)[0]
