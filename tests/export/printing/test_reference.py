"""The quick reference: its limits, read from the PDF, and its words against the rules."""

import re
from itertools import product

import pytest
from msgspec.structs import replace

from game.art.studio import Studio
from game.core.deployment import muster
from game.core.table import SetupTable
from game.export.printing import emblems
from game.export.printing.paper import MARGIN, Paper
from game.export.printing.reference import print_reference
from game.export.printing.wording import entry_of, reference_of
from game.files.scenarios import load_setup
from game.rules import RULE_SETS
from game.rules.bx.blow import Swing
from game.rules.bx.ice.meeting import roll_reaction
from game.rules.erik.blow import attack_and_defence, in_melee, roll_damage
from game.rules.erik.fighter import Fighter
from tests.battles import ford
from tests.export.printing.printed import Printed

D6 = range(1, 7)
TEXT = re.compile(rb"BT ([\d.]+) ([\d.]+) Td \(((?:\\.|[^\\)])*)\) Tj", re.S)


def mustered(rules, **switches):
    return muster(RULE_SETS[rules], replace(ford(rules), switches=switches), 1)


def dice(*throws):
    waiting = list(throws)
    return SetupTable(lambda count, sides: waiting.pop(0))


def every_sheet(rules):
    """A battle for each different sheet that the switches give. These goals take most words."""
    battle = muster(rules, load_setup("beach-raid", rules=rules.name), 1)
    names, found = [it.name for it in rules.switches], {}
    for values in product(*(it.values for it in rules.switches)):
        setup = replace(battle.setup, switches=dict(zip(names, values, strict=True)))
        changed = replace(battle, setup=setup)
        found[reference_of(changed)] = changed
    return list(found.values())


@pytest.mark.parametrize("size", ["a4", "letter"])
@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_under_any_switches_it_is_one_side_of_450_words_in_11_points(rules, size, monkeypatch):
    monkeypatch.setattr(emblems, "plait", lambda *_: None)
    for wordless in ("picture", "line", "disc", "plate", "box", "polygon"):
        monkeypatch.setattr(Paper, wordless, lambda *_: None)  # which saves most of the time
    paper, studio, battles = Paper(size, ""), Studio(bakes=False), every_sheet(rules)
    for battle in battles:
        print_reference(paper, rules, battle, studio)
    pages = Printed(bytes(paper.pdf.output()), []).pages
    assert len(pages) == len(battles) > 1
    for page in pages:
        texts = TEXT.findall(page)
        assert len(texts) == page.count(b") Tj")
        # A word that turns from bold to plain counts twice, which errs on the safe side.
        words = [word for *_, text in texts for word in text.split(b"\0 ") if word]
        assert 300 < len(words) <= 450
        assert min(map(float, re.findall(rb"([\d.]+) Tf", page))) >= 11
        assert min(float(y) for _, y, _ in texts) >= MARGIN - 8


@pytest.mark.parametrize("rules", RULE_SETS)
def test_it_begins_with_the_turn(printed, rules):
    sheet = printed(ford(rules), "reference")
    assert sheet.words.startswith(f"{RULE_SETS[rules].title}Quick referenceThe turn")
    sheet.assert_within_margins()


@pytest.mark.parametrize(
    ("rules", "switch", "value", "words"),
    [
        ("erik", "rough", "whole-move", "halves the move"),
        ("erik", "wounds", "separate", "rolls ignore them"),
        ("erik", "shuffle", "on", 'may move 1"'),
        ("erik", "swig", "heartening", "regain 1"),
        ("erik", "bows", "slow", "reload"),
        ("erik", "shout", "on", "Shout"),
        ("erik", "resolve", "on", "Resolve"),
        ("vikings", "morale", "printed", "first loss"),
        ("vikings", "surprise", "rolled", "urprise"),
        ("ice", "surprise", "rolled", "urprise"),
        ("ice", "weather", "rolled", "roll d6: 1–2 clear, 3–5 snowfall, 6 blizzard"),
    ],
)
def test_only_a_switch_in_force_is_shown(rules, switch, value, words):
    (values,) = (it.values for it in RULE_SETS[rules].switches if it.name == switch)
    shown = [it for it in values if words in str(reference_of(mustered(rules, **{switch: it})))]
    assert shown == [value]


@pytest.mark.parametrize("rules", ["vikings", "ice"])
def test_nothing_speaks_of_morale_when_it_is_off(rules):
    battle = mustered(rules, morale="off")
    assert "morale" not in f"{reference_of(battle)} {entry_of(battle, battle.figures[1])}".lower()


def by_the_sheet(erik, attack, shield, parry):
    """A melee blow as the sheet words it: lands, critical, spectacular, free hack."""
    hit, critical = sum(attack) < erik, attack[0] == attack[1]
    matches = attack.count(shield)
    hack = shield > max(attack) or (matches == 2 and not hit)
    spectacular, lands = critical and not hit, hit and matches != 1
    critical = critical and matches != 2
    if parry and sum(parry) < erik:
        lands = lands and critical and parry[0] != parry[1]
        hack = hack or (parry[0] == parry[1] and not hit)
    return lands, lands and critical, spectacular, hack


def test_the_shield_and_the_parry_go_as_the_sheet_says():
    man = Fighter(7, weapons=("sword",), shield=True)
    parries = (None, (1, 1), (2, 3), (3, 4), (5, 5))
    for first, second, shield, parry in product(D6, D6, D6, parries):
        table, foe = dice((first, second), (shield,), parry), replace(man, parrying=bool(parry))
        blow, _ = attack_and_defence(table, in_melee(man), man, foe)
        ruled = blow.lands, blow.critical, blow.fumbled, blow.free_hack
        assert ruled == by_the_sheet(7, (first, second), shield, parry)


def test_damage_goes_as_the_sheet_says():
    assert "Light weapon half, fearsome +2. Critical: add d6." in str(
        reference_of(mustered("erik"))
    )
    for face in D6:
        assert roll_damage(dice((face,)), "light", False) == -(-face // 2)
        assert roll_damage(dice((face,), (3,)), "fearsome", True) == face + 2 + 3


def test_the_body_and_the_events_are_the_printed_tables():
    reference = reference_of(mustered("erik"))
    assert {it.place: it.faces for it in reference.body} == {
        "legs": (1,), "torso": (2,), "arms": (3, 4), "chest": (5,), "head": (6,),
    }  # fmt: skip
    assert [it.title for it in reference.events] == [
        "2",
        "3",
        "4",
        "5",
        "6–7",
        "8–9",
        "10",
        "11",
        "12",
    ]


def test_a_boast_goes_as_the_sheet_says():
    battle = mustered("ice")
    leader, words = battle.figures[0], str(reference_of(battle))
    assert "**Reputation** 40%" in entry_of(battle, leader).notes[0]
    assert "+2 if d100 is within" in words and "(2–5: +1, 9–11: −1, 12: −2)" in words
    scores = [
        roll_reaction(dice((d100,), (3, 4)), leader.profile, "northmen").score for d100 in (40, 41)
    ]
    assert scores == [9, 7]


@pytest.mark.parametrize("name", ["vikings", "ice"])
def test_a_cards_number_less_the_targets_ac_is_what_the_referee_needs(name):
    rules = RULE_SETS[name]
    battle = muster(rules, load_setup("a-meeting-in-the-snow", rules=name), 1)
    for figure, foe in product(battle.side(0), battle.side(1)):
        man, row = figure.profile, rules.mode.kit.of(figure.profile.weapon)
        swing = Swing(man.weapon, "missile") if row.launcher else Swing(man.weapon)
        swing = swing._replace(two_hands=row.two_handed and not row.launcher)
        first, target = entry_of(battle, figure).attacks[0], entry_of(battle, foe)
        armour_class = int(dict(target.numbers)["AC"].replace("−", "-"))
        need = int(first.hits.split()[1]) - armour_class
        rider = "**Rider**: +2 against foot" in str(entry_of(battle, figure))
        if rider and not (row.launcher or row.two_handed or foe.profile.mount):
            need -= 2
        assert need == rules.mode.to_hit(swing, man, foe.profile).unbounded
        assert first.damage == str(rules.mode.damage(swing, man))
