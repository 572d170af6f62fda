"""Small pieces of English."""

import re
from collections.abc import Sequence

_NUMBERS = "none one two three four five six seven eight nine ten eleven twelve"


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
    return _NUMBERS.split()[number] if number <= 12 else str(number)


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]
