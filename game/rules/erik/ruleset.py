"""ERIK as a rule set: its switches, and how its figures are shown."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType

from msgspec.structs import replace

from game.core.battle import FOOT_RADIUS, MOUNTED_RADIUS, Step
from game.core.cards import Card, Odds, Reserve, Switch
from game.core.chances import chances
from game.core.colours import paint_on_table
from game.core.contact import CONTACT
from game.core.deployment import DEPLOYMENT
from game.core.dice import Generator
from game.core.errors import BadInput, unknown
from game.core.kit import Kit
from game.core.model import Model
from game.core.modifiers import amounts_first
from game.core.ruleset import ROUGH, RuleSet
from game.core.table import SetupTable, Table
from game.core.victory import carrying
from game.rules.erik import house, turn, words
from game.rules.erik.actions import ACTIONS, ORDERS
from game.rules.erik.attacks import missile_refusal
from game.rules.erik.exchange import Shot
from game.rules.erik.fighter import Fighter, hit_halvings, hit_modifiers
from game.rules.erik.kit import BOWS, TWO_HANDED, WEAPONS
from game.rules.erik.odds import attack_odds, body_diagram
from game.rules.erik.spectacles import STUNNED
from game.rules.erik.turn import ErikBattle, ErikFigure
from game.rules.erik.umpiring import ErikUmpiring

_STIRRED = {"berserk": "Berserk", "song": "Singing", "takes-heart": "Heartened"}
_ATTACKS = ("strike", "shoot", "throw")
_BRISK = {"shuffle": "on", "bows": "slow"}
_CUNNING = _BRISK | {"shout": "on", "resolve": "on"}


class Erik(RuleSet[Fighter]):
    name, title, revision = "erik", "ERIK", 2
    profile = Fighter
    strength_name = "ERIK"
    switches = (
        ROUGH,
        Switch("wounds", ("sap", "separate"), "E4", "Wounds"),
        Switch("shuffle", ("off", "on"), "E6", 'Always 1"'),
        Switch("hauberk", ("short", "long"), "E15", "Hauberk"),
        Switch("swig", ("glory", "heartening"), "E21", "Swig of ale"),
        Switch("bows", ("printed", "slow"), "E23", "Bows"),
        Switch("shout", ("off", "on"), "E24", "The shout"),
        Switch("resolve", ("off", "on"), "E25", "Resolve"),
    )
    presets = MappingProxyType({"printed": {}, "brisk": _BRISK, "cunning": _CUNNING})
    orders = ORDERS
    slots = words.SLOTS
    ratings = (words.ERIK,)
    steps = turn.STEPS
    actions = ACTIONS
    umpiring = ErikUmpiring()
    opening = (*DEPLOYMENT, Step("who-starts"))

    def read(self, text: str) -> Kit:
        return words.read(text)

    def enlist(self, table: Table, kit: Kit, switches: Mapping[str, str]) -> Fighter:
        return words.enlist(table, kit, switches)

    def write(self, profile: Fighter) -> str:
        return words.write(profile)

    def radius(self, profile: Fighter) -> int:
        return MOUNTED_RADIUS if profile.mounted else FOOT_RADIUS

    def strength(self, profile: Fighter) -> tuple[int, int]:
        return profile.life, profile.start

    def with_strength(self, profile: Fighter, strength: int) -> Fighter:
        gained = max(profile.gained, strength - profile.start)
        return replace(profile, gained=gained, lost=profile.start + gained - strength)

    def recovered(self, start: Fighter, end: Fighter) -> Fighter | None:
        rested = replace(start, gained=0, lost=0, parrying=False)
        lasting = replace(rested, arm_wound=end.arm_wound, leg_wound=end.leg_wound)
        return None if end.mortal_wound else lasting

    def card(self, battle: ErikBattle, figure: ErikFigure) -> Card:
        fighter = figure.profile
        spent = fighter.spent and figure.fighting
        states = {
            "Dying": fighter.mortal_wound,
            "Stunned": STUNNED in figure.marks or turn.STUNNED_NOW in figure.marks,
            "Spent": spent,
            "Resolute": fighter.resolute,
            _STIRRED[fighter.stirring]: fighter.gained,
            "Hurt arm": fighter.arm_wound,
            "Lame": fighter.leg_wound,
            "Catching": fighter.plucks,
            "Unloaded": fighter.unloaded and fighter.weapon in BOWS,
            "Parrying": fighter.parrying,
            "No shield": fighter.shield_broken,
            "Mounted": fighter.mounted,
        }
        if fighter.separate_wounds:
            lines = [("ERIK", str(fighter.erik)), ("Wounds left", str(fighter.life))]
        else:
            lines = [("ERIK", f"{fighter.erik} of {fighter.start}")]
        lines += [
            ("Hits", f"under {fighter.need().under}"),
            ("Moves", f"under {fighter.need_to_move.under}"),
            ("People", _people(fighter)),
        ]
        status = tuple(word for word, true in states.items() if true)
        kit, body = tuple(words.gear(fighter)), body_diagram(fighter, fighter)
        reserve = None
        if house.with_resolve(battle):
            left = house.resolve_left(battle, figure.side)
            reserve = Reserve("Resolve", left, house.RESOLVE_POINTS)
        return Card(fighter.life, fighter.start, kit, status, tuple(lines), spent, body, reserve)

    def printed_lines(self, battle: ErikBattle, figure: ErikFigure) -> tuple[tuple[str, str], ...]:
        fighter = figure.profile
        present = "under his present ERIK"
        hits = [
            present,
            *hit_halvings(fighter, far=False),
            amounts_first([*hit_modifiers(fighter)]),
        ]
        moves = [present, *hit_halvings(fighter, far=False)]
        return (
            ("Starts at ERIK", str(fighter.erik)),
            ("Hits", ", ".join(filter(None, hits))),
            ("Moves", ", ".join(moves)),
            ("People", _people(fighter)),
            *_house_lines(battle, figure),
        )

    def model(self, battle: ErikBattle, figure: ErikFigure) -> Model:
        fighter = figure.profile
        both_hands = fighter.weapon in TWO_HANDED
        signs = {
            "leader": figure.leader,
            "wounded": fighter.lost,
            "singing": fighter.gained and fighter.stirring == "song",
            "berserk": fighter.gained and fighter.stirring == "berserk",
            "parrying": fighter.parrying,
            "loot": carrying(battle, figure),
        }
        off_hand, spares = fighter.off_hand, fighter.weapons[1:]
        if both_hands and off_hand:
            off_hand, spares = "", (*spares, off_hand)
        return Model(
            side=figure.side,
            name=battle.recruit(figure).face,
            radius=figure.radius,
            people=fighter.people,
            weapon=self.shape_of(fighter.weapon),
            off_hand=self.shape_of(off_hand),
            spares=tuple(map(self.shape_of, spares)),
            shield=_shield_shown(fighter),
            armour=fighter.armour,
            headgear=fighter.headgear,
            mount="horse" if fighter.mounted else "",
            signs=(*(sign for sign, true in signs.items() if true), *words.injuries(fighter)),
            paint=paint_on_table(battle.setup, figure.side, battle.recruit(figure)),
        )

    def shape_of(self, word: str) -> str:
        weapon = WEAPONS.get(word)
        return weapon.shape if weapon and weapon.shape else word

    def threat(self, battle: ErikBattle, figure: ErikFigure) -> tuple[tuple[int, float], ...]:
        rolls = chances(turn.move_roll, figure.profile, turn.shuffling(battle))
        return tuple(
            (far, sum(chance for roll, chance in rolls if roll.allowance >= far))
            for far in sorted({roll.allowance for roll, _ in rolls} - {0})
        )

    def odds(
        self,
        attacker: str,
        target: str,
        switches: Mapping[str, str],
        distance: float | None = None,
        action: str | None = None,
    ) -> Odds:
        first = self._fixed(attacker, switches, "attacker")
        second = self._fixed(target, switches, "target")
        apart = distance is not None and distance > CONTACT
        verb = "strike"
        if apart:
            verb = "shoot" if first.weapon in BOWS else "throw"
        if action == "resolve":
            first, action = replace(first, resolute=True), None
        if action not in (None, "attack", *_ATTACKS):
            raise BadInput(unknown("ERIK action", str(action), (*_ATTACKS, "resolve")))
        if action not in (None, "attack", verb):
            raise BadInput(f"he cannot {action} with that weapon at that range, only {verb}")
        if distance is None or not apart:
            return attack_odds(first, second, None)
        if refusal := missile_refusal(first):
            raise BadInput(f"the attacker cannot reach that far. {refusal}")
        return attack_odds(first, second, Shot(distance, switches["bows"] == "slow").banded())

    def _fixed(self, text: str, switches: Mapping[str, str], part: str) -> Fighter:
        try:
            kit = self.read(text)
            if words.fixed_rating(kit) is None:
                raise BadInput("his rating is missing: add erik=7 or the like")
        except BadInput as bad:
            raise bad.within(f"the {part}") from None
        return self.enlist(SetupTable(Generator(0).throw), kit, switches)


def _house_lines(battle: ErikBattle, figure: ErikFigure) -> Iterator[tuple[str, str]]:
    """On paper the leader's entry has the shout, and boxes to tick for his side's resolve."""
    if figure.leader and house.shouting(battle):
        yield "Shouts", "once a turn (E24)"
    if figure.leader and house.with_resolve(battle):
        yield "Resolve (E25)", " ".join(["[  ]"] * house.RESOLVE_POINTS)


def _shield_shown(fighter: Fighter) -> str:
    if fighter.shield_broken:
        return "broken"
    if not fighter.shield:
        return ""
    return "slung" if fighter.weapon in TWO_HANDED else "held"


def _people(fighter: Fighter) -> str:
    people = fighter.people.capitalize()
    return f"{people} hero" if fighter.hero else people
