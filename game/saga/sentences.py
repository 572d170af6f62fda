"""Reading the umpire's sentences (T13), and saying a ruling back in words.

Every word must be understood, so that nothing typed is ever half taken.
"""

import re
import unicodedata
from difflib import get_close_matches
from typing import NamedTuple

from game.core.battle import NOBODY, AnyBattle
from game.core.contact import in_contact
from game.core.english import NUMBERS
from game.core.errors import BadInput
from game.core.ruleset import AnyRules
from game.core.ruling import PLACES, Ruling

LONGEST = 120

_MEANINGS = {
    "hit": "hit hits struck strikes strike wounded wounds wound hurt hurts stabbed stabs cut cuts "
    "hacked hacks slashed smote swung attacked attacks speared",
    "shot": "shot shoots shoot threw throws fired fires arrow bow missile",
    "kill": "killed kills kill slew slays slay slain felled fells",
    "miss": "missed misses miss",
    "block": "blocked blocks parried parries",
    "close": "charged charges closed closes engaged engages",
    "allow": "may allow allowed roll rolls",
    "fall": "fell falls died dies dead",
    "flee": "fled flees ran runs routed",
    "stand": "stood stands rose rises got gets recovered rallied",
    "lose": "lost loses took takes",
    "left": "left",
    "lame": "lamed lame limps",
    "broke": "broke broken breaks shattered smashed",
    "by": "by",
    "and": "and",
    "win": "won win wins",
    "draw": "draw drawn",
    "round": "round",
    "turn": "turn",
    "head": "head skull face neck",
    "chest": "chest ribs breast",
    "arms": "arm arms shoulder",
    "torso": "torso belly stomach gut guts body",
    "legs": "leg legs knee thigh foot shin",
    "hand": "hand",
    "eye": "eye",
    "shield": "shield",
    "": "the a an in on at to for of with but then was is were has had he she his her him it s up "
    "again away off down damage dmg points point hp erik next new doing did dealing battle",
}
_WORDS = {word: meaning for meaning, words in _MEANINGS.items() for word in words.split()}
_PLAIN_LETTERS = str.maketrans({"þ": "th", "ð": "d", "æ": "ae", "ø": "o", "œ": "oe"})
_SHORTEST_GUESS = 4  # letters in a word that may be taken for a misspelling


class _Sentence(NamedTuple):
    men: list[int]  # in the order named
    sides: list[int]
    numbers: list[int]
    said: set[str]  # keys of _MEANINGS


def _words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN_LETTERS))
    return re.findall(
        r"-?\d+|[^\W\d_]+", "".join(c for c in letters if not unicodedata.combining(c))
    )


def _everybody(battle: AnyBattle) -> list[str]:
    return [figure.name for figure in battle.figures] + [side.name for side in battle.setup.sides]


def _names(battle: AnyBattle) -> dict[str, set[int]]:
    """Whom each name, or word of one, may mean. The sides are numbered after the figures."""
    names = _everybody(battle)
    parts: dict[str, set[int]] = {}
    firsts: dict[str, set[int]] = {}
    wholes: dict[str, set[int]] = {}
    for number, words in enumerate(map(_words, names)):
        wholes.setdefault(" ".join(words), set()).add(number)
        for place, word in enumerate(words):
            if word not in _WORDS and not word.isdigit():
                first = not place and number < len(battle.figures)
                (firsts if first else parts).setdefault(word, set()).add(number)
        for length in range(2, len(words)):
            parts.setdefault(" ".join(words[:length]), set()).add(number)
    return parts | firsts | wholes


def _scan(battle: AnyBattle, text: str) -> _Sentence:
    words, names, found = _words(text), _names(battle), _Sentence([], [], [], set())
    everybody = _everybody(battle)
    while words:
        length = next((n for n in range(len(words), 1, -1) if " ".join(words[:n]) in names), 1)
        word, words = " ".join(words[:length]), words[length:]
        if word not in names and (word in NUMBERS or word.lstrip("-").isdecimal()):
            found.numbers.append(NUMBERS.index(word) if word in NUMBERS else int(word))
            continue
        word = word if word in names or word in _WORDS else _guess(word, names)
        if word not in names:
            found.said.add(_WORDS[word])
            continue
        number, *others = sorted(names[word])
        if others:
            options = " or ".join(everybody[n] for n in (number, *others[:2]))
            raise BadInput(f"Which is “{word}”: {options}?")
        if number >= len(battle.figures):
            found.sides.append(number - len(battle.figures))
        elif found.said - {""} == {"and"} and found.men:
            raise BadInput("Say one thing at a time.")
        elif found.men[-1:] == [number] and len(found.men) == 1:
            raise BadInput(f"{everybody[number]} is named twice.")
        elif found.men[-1:] != [number]:
            found.men.append(number)
    found.said.difference_update(("", "and"))
    return found


def _guess(word: str, names: dict[str, set[int]]) -> str:
    """The start of one name, or a slip of the fingers."""
    begun = [name for name in names if len(word) > 2 and name.startswith(word)]
    if begun and len({number for name in begun for number in names[name]}) == 1:
        return begun[0]
    known = [*names, *(each for each in _WORDS if _WORDS[each])]
    if len(word) >= _SHORTEST_GUESS and (near := get_close_matches(word, known, 1, 0.78)):
        return near[0]
    raise BadInput(f"“{word}” is no name here, nor a word that the umpire knows.")


def read_sentence(rules: AnyRules, battle: AnyBattle, text: str) -> Ruling:
    """Raises BadInput with a short sentence that says what is lacking."""
    if len(text) > LONGEST:
        raise BadInput(f"Say it in {LONGEST} letters or fewer.")
    sentence = _scan(battle, text)
    men, sides, numbers, said = sentence
    if len(men) > 2 or len(numbers) > 1 or len(said.intersection(PLACES)) > 1 or (men and sides):
        raise BadInput("Say one thing at a time.")
    if len(men) == 2:
        return _between_two(rules, battle, sentence)
    if men:
        return _of_one(battle, sentence)
    if said == {"win"} and len(sides) == 1 and not numbers:
        return Ruling("win", side=sides[0])
    if said == {"draw"} and not (sides or numbers):
        return Ruling("win")
    if said == {"round"} and not sides and numbers in ([], [battle.round + 1]):
        return Ruling("round")
    if said == {"turn"} and not (sides or numbers):
        return Ruling("turn")
    raise BadInput("Say who did what, or “next round”, or which side won.")


def _between_two(rules: AnyRules, battle: AnyBattle, sentence: _Sentence) -> Ruling:
    (first, second), _, numbers, said = sentence
    # "Orm was hit by Ulf" and "Orm blocked Ulf" both name the target first.
    blocker_first = "block" in said and not said & {"hit", "shot"}
    if ("by" in said) != blocker_first:
        first, second = second, first
    figure, target = battle.figures[first], battle.figures[second]
    place = next((each for each in PLACES if each in said), "arms" if "hand" in said else "")
    from_afar = rules.umpiring.shoots(figure) and not in_contact(battle, figure, target)
    blow = Ruling("hit", first, second, missile="shot" in said or from_afar)
    outcome = said - {*PLACES, "hand", "by", "hit", "shot", "close"}
    outcome -= {"shield"} if "block" in said else set()
    if said - {"by"} == {"close"} and not numbers:
        return Ruling("close", first, second)
    if outcome == {"kill"} or (outcome == {"fall"} and said & {"hit", "shot"}):
        return Ruling("fell", first, second, place=place, missile=blow.missile)
    if outcome in ({"miss"}, {"allow"}) and not numbers:
        return Ruling("miss" if "miss" in said else "allow", first, second, missile=blow.missile)
    if outcome == {"block"} and not any(numbers):
        return blow
    if outcome or not (said or numbers):
        raise BadInput(f"What did {figure.name} do to {target.name}? Say one thing at a time.")
    if not numbers:
        raise BadInput(f"{figure.name} hit {target.name} for how much?")
    return Ruling("hit", first, second, amount=numbers[0], place=place, missile=blow.missile)


def _of_one(battle: AnyBattle, sentence: _Sentence) -> Ruling:
    (number,), _, numbers, said = sentence
    injuries = {
        "leg": ({"lame"}, {"hit", "legs"}),
        "arm": ({"hit", "arms"},),
        "hand": ({"lose", "hand"},),
        "eye": ({"lose", "eye"},),
        "shield": ({"broke", "shield"}, {"lose", "shield"}),
    }
    if said in ({"stand"}, {"stand", "left"}) or (said == {"left"} and any(numbers)):
        return Ruling("stand", number, amount=numbers[0] if numbers else 0)
    if numbers and said and said <= {"lose", "hit", "shot", *PLACES}:
        return Ruling("hurt", number, amount=numbers[0])
    if not numbers:
        if said and said <= {"fall", "kill"}:
            return Ruling("fall", number)
        if said == {"flee"}:
            return Ruling("flee", number)
        for injury, wordings in injuries.items():
            if said in wordings:
                return Ruling("injure", number, place=injury)
    raise BadInput(f"What of {battle.figures[number].name}? Name the other, or say “fell”.")


def say_back(rules: AnyRules, battle: AnyBattle, ruling: Ruling) -> str:
    """What a ruling that is not refused would do."""
    if ruling.figure == NOBODY:
        if ruling.verb != "win":
            return f"On to the next {ruling.verb}."
        return (
            "A draw." if ruling.side == NOBODY else f"{battle.setup.sides[ruling.side].name} win."
        )
    figure = battle.figures[ruling.figure]
    who, hurt = figure.name, battle.figures[ruling.target] if ruling.target != NOBODY else figure
    whom, left = hurt.name, rules.strength(hurt.profile)[0] - ruling.amount
    where = f" in the {ruling.place}" if ruling.place else ""
    hits, attack = ("shoots", "shoot at") if ruling.missile else ("hits", "strike")
    harm = f"{ruling.amount}, which {f'leaves {left}' if left > 0 else 'kills'}"
    return {
        "close": f"{who} closes with {whom}.",
        "hit": f"{who} {hits} {whom}{where} for {harm if ruling.amount else 'no harm'}.",
        "miss": f"{who}{' shoots and' if ruling.missile else ''} misses {whom}.",
        "fell": f"{who} {hits} {whom}{where}, and {whom} falls.",
        "allow": f"{who} may {attack} {whom}, with dice.",
        "hurt": f"{who} loses {harm}.",
        "injure": f"{who}: {rules.umpiring.injuries.get(ruling.place, '').lower()}.",
        "fall": f"{who} falls.",
        "flee": f"{who} flees the field.",
        "stand": f"{who} stands, with {ruling.amount or max(1, left)} left.",
    }.get(ruling.verb, f"{who} moves.")
