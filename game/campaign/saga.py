"""The saga of a whole feud, written from its ledger. The sentences are in assets/feud/saga.toml."""

from collections.abc import Iterator, Mapping
from functools import cache

from msgspec import Struct

from game.campaign import ledger, men, tables
from game.campaign.draft import Luck
from game.campaign.state import BATTLES, Entry, Feud, Man, season_of, year_of
from game.core.battle import NOBODY
from game.core.english import in_words, listed

SHORTEST, LONGEST = 80, 150  # words in a battle's chapter
_EVENTS = 3  # a chapter tells at least so many
_ALWAYS_TOLD = 80  # the weight from which a fact is told if there is any room
_FIRST_BLOW, _REPEAT = 35, 15  # added to a weight, and taken from it
_RESULTS = ("won", "lost", "drawn", "conceded", "prevails", "stalemate", "gloats")
_VENGEANCE = ("revenge", "avenges")
_GOSSIP = ("gossip-won", "gossip-lost")
_DEATHS = ("dead", "dead-outright", "dead-of-old-wounds", "dies-well")
_LIVED_WITH = ("maimed", "mended")  # so not told of a man who died that day


class Chapter(Struct, frozen=True):
    battle: int  # from 1; 0 for a lawsuit
    title: str
    when: str
    paragraphs: tuple[str, ...]
    moment: int = 0  # in the battle's record

    @property
    def text(self) -> str:
        return " ".join(self.paragraphs)


class Saga(Struct, frozen=True):
    title: str
    genealogy: tuple[str, ...]  # paragraphs
    chapters: tuple[Chapter, ...]
    ending: tuple[str, str]  # its title and text
    closing: tuple[tuple[int, str], ...]  # each man's id and line


class _Book(Struct, frozen=True):
    weights: dict[str, int]
    plain: dict[str, str]
    decks: dict[str, tuple[str, ...]]


@cache
def book() -> _Book:
    return tables.read("saga", _Book)


def ending(feud: Feud, house: int) -> tuple[str, str]:
    """F18: its key and title."""
    last = feud.battles[-1]
    won = last.winner is not None and (last.card.house + last.winner) % 2 == house
    if feud.houses[house].fame > feud.houses[1 - house].fame:
        key = "chieftain" if won else "namesake"
    else:
        key = "feared" if won else "footnote"
    return key, tables.houses().endings[key]


def title_of(feud: Feud) -> str:
    return f"The Feud of {tables.houses().causes[feud.cause].thing.title().replace('The ', 'the ')}"


def saga(feud: Feud) -> Saga:
    """It tells as much as has happened."""
    skald = _Skald(feud)
    genealogy, chapters = skald.genealogy(), []
    for number in range(1, len(feud.battles) + 1):
        chapters.append(skald.chapter(number))
        if lawsuit := skald.lawsuit(number):
            chapters.append(lawsuit)
    told = {entry.man for entry in feud.ledger if entry.kind in ("fought", "founder")}
    everyone = sorted((man for man in feud.men if man.id in told), key=lambda man: man.house)
    closing = tuple((man.id, skald.closing(man)) for man in everyone)
    return Saga(title_of(feud), genealogy, tuple(chapters), skald.ending(), closing)


def _length(sentences: list[str]) -> int:
    return sum(len(sentence.split()) for sentence in sentences)


def _joined(sentences: list[str]) -> str:
    return " ".join(filter(None, sentences))


class _Skald:
    """Draws each sentence once."""

    def __init__(self, feud: Feud) -> None:
        self.feud = feud
        self.cause = tables.houses().causes[feud.cause]
        self._said_plainly: set[str] = set()
        self._decks: dict[str, list[str]] = {}

    def _deck(self, name: str) -> list[str]:
        if name not in self._decks:
            self._decks[name] = Luck(self.feud, "saga", name).shuffled(book().decks.get(name, ()))
        return self._decks[name]

    def say(self, deck: str, blanks: Mapping[str, object], room: int = LONGEST) -> str:
        """Nothing, if the deck has run out or its next sentence has more words than `room`."""
        if not (left := self._deck(deck)):
            return ""
        sentence = ledger.capitalised(left[-1].format_map(blanks))
        if _length([sentence]) > room:
            return ""
        left.pop()
        return sentence

    def fact(self, entry: Entry, deck: str = "", room: int = LONGEST) -> str:
        return self.say(deck or entry.kind, ledger.blanks(self.feud, entry), room)

    def genealogy(self) -> tuple[str, ...]:
        feud, paragraphs = self.feud, []
        fathers = Luck(feud, "fathers").shuffled(tables.rules().names["fathers"])
        names = {man.name for man in feud.men}
        fathers.sort(key=lambda father: father.split()[0] in names)  # or he is taken for that man
        self._decks["father"] = list(reversed(book().decks["father"]))
        del self._decks["father"][-1 - Luck(feud, "opening").below(2)]
        for house in (0, 1):
            own = [entry for entry in feud.ledger if entry.house == house and not entry.battle]
            chief, *rest = (entry for entry in own if entry.kind == "founder")
            head = feud.men[chief.man].called
            kin = [feud.men[e.man].called.fit(feud.men[e.man].kinship) for e in rest]
            household = [
                f"{head.his} {k} {e.facts['name']}" for k, e in zip(kin, rest, strict=True)
            ]
            sentences = [
                self.say("father", {**ledger.blanks(feud, chief), "father": fathers[house]}),
                self.say("household", {"name": head, "men": listed(household)}) if rest else "",
                *(self.fact(entry) for entry in own if entry.kind == "purse"),
            ]
            paragraphs.append(_joined(sentences))
        began = self.cause.began.format(first=feud.houses[0].name, second=feud.houses[1].name)
        blame = [self.fact(entry) for entry in feud.ledger if entry.kind == "blames"]
        quarrel = [ledger.capitalised(began), *blame, self.say("so-it-began", {})]
        return *paragraphs, _joined(quarrel)

    def chapter(self, number: int) -> Chapter:
        fought = self.feud.battles[number - 1]
        entries = [entry for entry in self.feud.ledger if entry.battle == number]
        # A rival's own venture comes after the battle in the ledger, and begins with the gossip.
        split = next((i for i, e in enumerate(entries) if e.kind in _GOSSIP), len(entries))
        own, afar = entries[:split], entries[split:]
        opening = self._opening(number)
        result = [self.fact(entry) for entry in own if entry.kind in _RESULTS]
        told = self._events(own, _length(opening + result))
        room = LONGEST - _length([*opening, *result, *told.values()])
        gossip = []
        for entry in afar[:1] + [each for each in afar if each.kind in _DEATHS]:
            if not (sentence := self._event(entry, afar, room)):
                break
            gossip.append(sentence)
            room -= _length([sentence])
        extras = [self._look_back(own, room)]
        room -= _length(extras)
        for deck in ("rounds", "quiet", "quiet"):
            if LONGEST - room < SHORTEST:
                result.append(self.say(deck, {"rounds": in_words(fought.rounds)}))
                room -= _length(result[-1:])
        during = [told[place] for place in sorted(told) if _in_the_fight(own[place])]
        after = [told[place] for place in sorted(told) if not _in_the_fight(own[place])]
        parts = opening, [*during, *extras, *result], after, gossip
        paragraphs = tuple(filter(None, map(self._paragraph, parts)))
        return Chapter(number, fought.card.title, ledger.when(number), paragraphs, fought.moment)

    def _paragraph(self, sentences: list[str]) -> str:
        """It gives each man's nickname only once."""
        text = _joined(sentences)
        for man in self.feud.men:
            before, called, rest = text.partition(man.called)
            text = before + called + rest.replace(man.called, man.name)
        return text

    def _events(self, entries: list[Entry], written: int) -> dict[int, str]:
        """The sentences for a battle's weightiest facts, by their places in `entries`."""
        weights, told = book().weights, dict[int, str]()
        bloodless = not any(map(_in_the_fight, entries))
        for place, entry in self._weightiest(entries):
            blow_told = bloodless or any(_in_the_fight(entries[each]) for each in told)
            enough = len(told) >= _EVENTS and blow_told and written >= SHORTEST + 10
            if enough and weights[entry.kind] < _ALWAYS_TOLD:
                break
            if sentence := self._event(entry, entries, LONGEST - written):
                told[place] = sentence
                written += _length([sentence])
        return told

    def _opening(self, number: int) -> list[str]:
        feud, card = self.feud, self.feud.battles[number - 1].card
        blanks = {
            "house": feud.houses[card.house].name,
            "rival": feud.houses[1 - card.house].name,
            "first": feud.houses[card.aggressor].name,
            "second": feud.houses[1 - card.aggressor].name,
            "thing": self.cause.thing,
            "foe": card.foe,
            "season": season_of(number),
            "odds": round(100 * card.odds),
        }
        if card.kind == "venture":
            decks = ["venture", f"goal-{card.goal}", card.daring, f"twist-{card.twist}"]
            outlawed = (e for e in feud.ledger if e.kind == "outlawed" and e.house == card.house)
            exiled = any(year_of(entry.battle) == year_of(number) - 1 for entry in outlawed)
            if exiled and card.key in tables.rules().abroad:
                decks.insert(1, "abroad")
            return [self.say(deck, blanks) for deck in decks]
        sentences = [self.say(card.key, blanks)]
        for entry in (each for each in feud.ledger if each.battle == number - 1):
            if entry.kind in ("kin", "supporters", "hindered"):
                sentences.append(self.fact(entry))
            elif entry.kind == "feast" and number == BATTLES and entry.house == 0:
                sentences.append(self.fact(entry, "last-feast"))
        return sentences

    def _weightiest(self, entries: list[Entry]) -> Iterator[tuple[int, Entry]]:
        """With their places. A kind of fact, or a man, weighs less each time that it comes up."""
        weights = book().weights
        dead = {entry.man for entry in entries if entry.kind in _DEATHS}
        left = {
            place: entry
            for place, entry in enumerate(entries)
            if entry.kind in weights and not (entry.kind in _LIVED_WITH and entry.man in dead)
        }
        taken: list[Entry] = []

        def weight(place: int) -> int:
            entry = left[place]
            if weights[entry.kind] >= _ALWAYS_TOLD:
                return weights[entry.kind]
            if _in_the_fight(entry) and not any(map(_in_the_fight, taken)):
                return weights[entry.kind] + _FIRST_BLOW
            repeats = [each for each in taken if each.kind == entry.kind or each.man == entry.man]
            return weights[entry.kind] - _REPEAT * len(repeats)

        while left:
            place = max(left, key=weight)
            entry = left.pop(place)
            if not any(_same_blow(entry, other) for other in taken):
                taken.append(entry)
                yield place, entry

    def _event(self, entry: Entry, entries: list[Entry], room: int) -> str:
        if entry.kind == "nickname":
            return self.fact(entry, f"nickname-{entry.facts['reason']}", room)
        if entry.kind == "fells":
            foes = [
                str(e.facts["foe"]) for e in entries if e.kind == "fells" and e.man == entry.man
            ]
            blanks = {**ledger.blanks(self.feud, entry), "foes": listed(foes)}
            if len(foes) > 1 and (sentence := self.say("fells-many", blanks, room)):
                return sentence
        return self.fact(entry, room=room) or self._plainly(entry, room)

    def _plainly(self, entry: Entry, room: int) -> str:
        """A grave matter does not go untold for want of a joke."""
        plain = book().plain.get("dead" if entry.kind in _DEATHS else entry.kind, "")
        sentence = ledger.capitalised(plain.format_map(ledger.blanks(self.feud, entry)))
        if sentence in self._said_plainly or _length([sentence]) > room:
            return ""
        self._said_plainly.add(sentence)
        return sentence

    def _look_back(self, entries: list[Entry], room: int) -> str:
        for entry in (each for each in entries if each.kind == "felled"):
            earlier = [
                e for e in self.feud.ledger if e.battle < entry.battle and e.man == entry.man
            ]
            for old in filter(_in_the_fight, reversed(earlier)):  # a grudge is no meeting
                blanks = {**ledger.blanks(self.feud, entry), "then": _then(old.battle)}
                if entry.other != NOBODY and old.other == entry.other:
                    return self.say("again-met", blanks, room)
                if old.kind == "felled" and entry.house == 0:
                    return self.say("again-felled", blanks, room)
        return ""

    def lawsuit(self, number: int) -> Chapter | None:
        entries = [entry for entry in self.feud.ledger if entry.battle == number]
        if not any(entry.rule == "F15" for entry in entries):
            return None
        heard = [e for e in entries if e.rule in ("F15", "F16", "F17") or e.kind == "lawyer"]
        text = _joined([self.say("thing", {}), *map(self.fact, heard)])
        ordinal = ("first", "second")[year_of(number) - 1]
        return Chapter(0, f"The {ordinal} lawsuit", f"The {ordinal} winter", (text,))

    def ending(self) -> tuple[str, str]:
        feud = self.feud
        if not feud.over:
            return "Unfinished", self.say("unfinished", {})
        last = feud.battles[-1]
        victor = feud.houses[(last.card.house + (last.winner or 0)) % 2].name
        spoils = "no-spoils" if last.winner is None else "spoils"
        sentences = [self.say(spoils, {"house": victor, "thing": self.cause.thing})]
        sentences.append(self.cause.gone_off)
        for house, (own, other) in enumerate((feud.houses, feud.houses[::-1])):
            blanks = {
                "house": own.name,
                "rival": other.name,
                "fame": own.fame,
                "theirs": other.fame,
            }
            blanks["name"] = feud.men[own.chief].called
            sentences.append(self.say(f"ending-{ending(feud, house)[0]}", blanks))
        return ending(feud, 0)[1], _joined(sentences)

    def closing(self, man: Man) -> str:
        own = [entry for entry in self.feud.ledger if entry.man == man.id]
        falls = sum(entry.kind == "felled" for entry in own)
        if man.kills > 1:
            deck = "with-many"
        elif falls > 1:
            deck = "with-falls"
        else:
            deck = "with-one" if man.kills else "with-none"
        title = men.title(man)
        blanks = {
            "name": man.called,
            "title": f"a {title} {man.called.man}" if not men.deeds_needed(man) else f"a {title}",
            "then": _then(max(1, own[-1].battle)),
            "kills": in_words(man.kills),
            "falls": in_words(falls),
            "times": "twice" if falls == 2 else f"{in_words(falls)} times",
        }
        ends = book().decks[f"close-{man.fate}"]
        end = ends[man.id % len(ends)].format_map(blanks)
        clause = self._deck(deck).pop().format_map(blanks) if self._deck(deck) else ""
        return f"{end}, {clause}." if clause else f"{end}."


def _then(battle: int) -> str:
    return ledger.when(battle).lower()


def _in_the_fight(entry: Entry) -> bool:
    told_first = ("fells", "felled", "flees", "swigs", "breaks", "heirloom-breaks", *_VENGEANCE)
    return entry.kind in told_first or entry.kind.startswith("feat-")


def _same_blow(entry: Entry, other: Entry) -> bool:
    """Whether telling one has told the other."""
    if entry.kind == "fells" and other.kind in ("fells", *_VENGEANCE):
        return entry.man == other.man
    mirrored = entry.man == other.other and entry.other == other.man
    kinds = {entry.kind, other.kind}
    return mirrored and "felled" in kinds and bool(kinds & {"fells", *_VENGEANCE})
