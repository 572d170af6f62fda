"""Random figures and bands, with names that fit their people."""

import tomllib
from collections.abc import Collection
from functools import cache
from random import Random
from typing import Any

from game.core.dice import Generator
from game.core.model import Paint
from game.core.ruleset import AnyRules
from game.core.setup import Recruit, Side
from game.core.table import SetupTable
from game.files.figures import standard_kit
from game.places import ASSETS

_WOMEN, _NICKNAMED = 0.2, 0.35  # shares of a band


@cache
def name_lists() -> dict[str, Any]:
    return tomllib.loads((ASSETS / "names.toml").read_text(encoding="utf-8"))


def peoples(rules: AnyRules) -> tuple[str, ...]:
    """Those whose bands can be rolled under these rules. The first is the usual one."""
    return tuple(name_lists()["kits"][rules.name])


def roll_ratings(rules: AnyRules, words: str, random: Random) -> str:
    """A figure's words, with every rating that they leave out rolled and written down."""
    kit, table = rules.read(words), SetupTable(Generator(random.getrandbits(48)).throw)
    profile = rules.enlist(table, kit, rules.settle_switches({}))
    return standard_kit(rules, " ".join((rules.write(profile), *kit.table_words())))


def random_name(
    people: str, random: Random, taken: Collection[str] = (), woman: bool = False
) -> str:
    """A name that is not yet taken, and if possible no namesake's either."""
    lists = name_lists()["people"][people]
    used = {word for name in taken for word in name.split()}
    given = lists["women" if woman else "men"]
    name: str = random.choice([name for name in given if name not in used] or given)
    if name in used or random.random() < _NICKNAMED:
        nicknames = [n for n in name_lists()["nicknames"] if n.split()[-1] not in used]
        name += f" {random.choice(nicknames or name_lists()['nicknames'])}"
    return name


def random_recruit(
    rules: AnyRules,
    random: Random,
    people: str = "",
    taken: Collection[str] = (),
    role: str = "rank",
) -> Recruit:
    """A figure with rolled ratings. His role is "leader", "rank" or "shooter"."""
    people = people or peoples(rules)[0]
    woman = random.random() < _WOMEN
    words = random.choice(name_lists()["kits"][rules.name][people][role])
    name = random_name(people, random, taken, woman)
    return Recruit(
        name, roll_ratings(rules, words, random), paint=Paint(sex="woman" if woman else "")
    )


def random_band(rules: AnyRules, random: Random, size: int = 6, people: str = "") -> Side:
    """A leader and his followers, with one shooter in six, since bows win too easily."""
    people = people or peoples(rules)[0]
    recruits: list[Recruit] = []
    for number in range(size):
        role = "leader" if number == 0 else "shooter" if number % 6 == 5 else "rank"
        taken = [recruit.name for recruit in recruits]
        recruits.append(random_recruit(rules, random, people, taken, role))
    pattern = random.choice(name_lists()["people"][people]["bands"])
    return Side(pattern.format(leader=recruits[0].name.split()[0]), tuple(recruits))
