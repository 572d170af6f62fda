"""Tells a blow in one sentence, with what led to it and what came of it."""

from collections import Counter

from game.core.battle import NOBODY
from game.core.board import INCH
from game.export.beats import Beat
from game.export.prose.moves import length_of
from game.export.prose.naming import as_card, who
from game.export.prose.pen import Pen
from game.export.prose.phrases import is_whole, phrases

_WEIGHTS = {"kill": 3, "beaten": 3, "doom": 2, "maim": 2}
_STREAKS = {4: "fourth", 7: "seventh"}


class BlowTeller:
    def __init__(self, pen: Pen) -> None:
        self.pen, self.chronicle = pen, pen.chronicle
        self._misses: Counter[int] = Counter()  # each figure's, since the last hit
        self._wounded: set[tuple[int, int]] = set()
        self._posts: set[tuple[int, str]] = set()  # who is known to be shooting from where
        self._victims: dict[int, int] = {}  # by killer, the latest

    def missed(self, blow: Beat) -> None:
        """Count a blow that gets no sentence of its own."""
        self._misses[blow.actor] = self._misses[blow.actor] + 1 if blow.outcome == "miss" else 0

    def tell(self, blow: Beat, charge: Beat | None) -> list[Beat]:
        """Returns all the beats that the sentence took in."""
        self.missed(blow)
        pen, blanks = self.pen, self._blanks(blow)
        sequel = blow.sequel if blow.sequel and self._joins(blow, blow.sequel) else None
        opener, lead = self._lead(blow, charge, blanks)
        shot_from = opener and self._is_shot(blow)
        deck = self._deck(blow, blanks, bool(charge))
        card = pen.dealer.deal(deck, blanks, whole=not (lead or sequel or blow.cause or shot_from))
        if lead and blow.outcome == "wild" and sequel:
            lead, card = lead.removesuffix(" and "), ", fumbles"
        card = card if is_whole(card) else f"{{actor:he}} {lead}{card}"
        if sequel:
            blanks |= {
                k: str(v).replace("-", " ")
                for k, v in sequel.first.facts.items()
                if k not in blanks
            }
            card += pen.dealer.deal(f"after-{sequel.first.kind}", blanks)
        elif "avenged" in blanks:
            card += pen.dealer.deal("revenge", blanks)
        told = [beat for beat in (charge, blow, sequel) if beat]
        weight = 3 if sequel and sequel.fall else _WEIGHTS.get(blow.outcome, 1)
        pen.write(f"{opener}{card}.", blanks, told, weight)
        if blow.damage:
            self._wounded.add((blow.actor, blow.target))
        if sequel:
            pen.quip(sequel.events[0])
        if blow.fall is not None:
            self._victims[blow.actor] = blow.target
            pen.quip(blow.fall)
        return told

    def tell_as_the_saga_does(self, blow: Beat) -> None:
        for index in blow.events:
            event, line = self.chronicle.events[index], self.chronicle.lines[index]
            if line.cue != "dice":
                cast = {"actor": who(event.actor), "target": who(event.target)}
                card = as_card(line.say, event.after, event.actor, event.target)
                self.pen.write(card, cast, [blow] if index == blow.events[0] else [])

    def _joins(self, blow: Beat, sequel: Beat) -> bool:
        if f"after-{sequel.first.kind}" not in phrases().decks:
            return False
        if sequel.first.kind in ("guard-breaks", "gear-breaks", "top-gear-breaks"):
            return sequel.actor == blow.target and not blow.damage
        if sequel.target == blow.target and blow.damage:
            return sequel.actor == blow.actor
        return blow.outcome == "wild"

    def _lead(self, blow: Beat, charge: Beat | None, blanks: dict[str, object]) -> tuple[str, str]:
        """What goes before the actor's name, and what between it and the blow."""
        pen, figures = self.pen, blow.first.after.figures
        if blow.cause == "parting":
            return "as {target} turns to go, ", ""
        if blow.cause == "riposte":
            return "", pen.dealer.deal("riposte", blanks)
        if self._is_shot(blow):
            place = pen.landmarks.at(figures[blow.actor].at)
            if not (place and blow.damage) or (blow.actor, place.name) in self._posts:
                return "", ""
            self._posts.add((blow.actor, place.name))
            blanks["place"] = place.name if place.within else f"beside {place.name}"
            return "from {place}, ", ""
        if not (charge or blow.damage):
            return "", ""
        place_words = pen.new_scene(figures[blow.target].at)
        if charge:
            blanks["place"] = f" {place_words}".rstrip()
            deck = "charge" if length_of(charge.first) >= 1.5 * INCH else "step-up"
            return "", pen.dealer.deal(deck, blanks)
        blanks["place"] = place_words
        return "{place}, " if place_words else "", ""

    def _is_shot(self, blow: Beat) -> bool:
        return self.chronicle.lines[blow.events[0]].cue == "shoot"

    def _deck(self, blow: Beat, blanks: dict[str, object], charged: bool) -> str:
        kind, outcome = "shoot" if self._is_shot(blow) else "swing", blow.outcome or "unknown"
        if blow.first.kind.startswith("break-"):
            return "gear-miss" if outcome in ("miss", "wild") else "gear-hit"
        if outcome == "miss" and "nth" in blanks:
            return "miss-again"
        if outcome == "miss" and charged:
            return "charge-miss"
        if outcome == "kill" and "other" in blanks and "avenged" not in blanks and kind == "swing":
            return "swing-finish"
        return f"any-{outcome}" if outcome in ("needless", "beaten") else f"{kind}-{outcome}"

    def _blanks(self, blow: Beat) -> dict[str, object]:
        chronicle, book = self.chronicle, phrases()
        events = [chronicle.events[index] for index in reversed(blow.events)]
        facts = {k: str(v) for event in events for k, v in event.facts.items() if v}
        facts = {name: book.nouns.get(word, word).replace("-", " ") for name, word in facts.items()}
        weapon = "shield" if blow.first.kind.startswith("bash") else facts.get("weapon", "")
        verbs = next((v for k, v in book.verbs.items() if k in weapon), book.verbs["other"])
        missile = next((v for k, v in book.missiles.items() if k in weapon), weapon or "shot")
        part = book.parts.get(facts.get("location", ""), "")
        blanks: dict[str, object] = {
            "actor": who(blow.actor),
            "target": who(blow.target),
            "cuts": self.pen.dealer.shuffled(verbs)[0],
            "missile": f"{'an' if missile[0] in 'aeiou' else 'a'} {missile}",
            "where": part and f" {'on' if part == 'head' else 'in'} the {part}",
            "guard": f"the {facts.get('guard', 'shield')}",
            "armour": f"the {facts.get('armour', 'armour')}",
            "gear": "shield" if "shield" in blow.first.kind else "haft",
            "damage": blow.damage,
            "left": blow.left,
            "again": " again" * ((blow.actor, blow.target) in self._wounded),
            "dies": "falls" if chronicle.setup.in_feud else "dies",
        }
        if blow.damage >= 4:
            blanks["heavy"] = blow.damage
        if part:
            blanks["part"] = f"the {part}"
        if weapon and weapon != "fist":
            blanks["weapon"] = self._own_weapon(blow) or f"the {weapon}"
        if nth := _STREAKS.get(self._misses[blow.actor]):
            blanks["nth"] = nth
        return blanks | self._history(blow)

    def _history(self, blow: Beat) -> dict[str, object]:
        """Who else had wounded the victim, and whom the victim had felled."""
        battle = self.chronicle.battle_at(blow.events[0])
        found: dict[str, object] = {}
        other = battle.figures[blow.target].hurt_by
        if other != blow.actor and other != NOBODY and (other, blow.target) in self._wounded:
            found["other"] = who(other)
        friend = self._victims.get(blow.target)
        if blow.fall is not None and friend is not None and friend != blow.actor:
            found["avenged"] = who(friend)
        return found

    def _own_weapon(self, blow: Beat) -> str:
        """Its name, if it is the one that he came with and it has one."""
        start, rules = self.chronicle.record.start, self.chronicle.rules
        owner, weapon = start.figures[blow.actor], str(blow.first.facts.get("weapon"))
        name = start.recruit(owner).weapon_name
        return name if name and rules.model(start, owner).weapon == rules.shape_of(weapon) else ""
