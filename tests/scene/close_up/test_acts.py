"""What the figures do: measured on their joints, with no picture."""

from itertools import pairwise, product

import pytest

from game.rules import RULE_SETS
from game.saga.close_ups import captions
from game.saga.lines import book
from game.scene.close_up import falls, moves
from game.scene.close_up.acts import ACTS
from game.scene.close_up.headline import headline
from game.scene.close_up.shot import Shot
from game.ui.toolkit.sound import SOUNDS
from tests.scene.close_up.scripts import all_scripts, blow, matches, scripts_of, steps_acting

FRAME = 1 / 120
PLACES = {1: "legs", 2: "torso", 3: "arms", 5: "chest", 6: "head"}


def striking_part(actor, time):
    outfit, joints = actor.outfit(time), actor.joints(time)
    part = moves.striking_part(outfit.weapon, moves.move_of(outfit.model, outfit.weapon))
    return joints.along(joints.arm.end, joints.weapon, *part)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_blow_fall_and_spectacle_has_an_act(rules):
    cues = ("swing", "shoot", "block", "shatter", "locate", "armour", "wound", "fall", "spectacle")
    acted = {kind for kind, entry in book(rules).events.items() if entry.cue in cues}
    assert acted <= captions(rules).keys()
    assert {caption.act for caption in captions(rules).values()} <= ACTS.keys()


def test_the_test_battles_show_nearly_every_act():
    shown = {step.caption.act for script in all_scripts() for step in script.steps}
    assert ACTS.keys() - shown <= {"lose-eye", "lose-looks", "wake", "gear-holds"}


@pytest.mark.parametrize(
    ("kit", "die", "west"),
    list(product(("sword", "axe", "great-axe", "spear", "dagger"), PLACES, (True, False))),
)
def test_the_weapon_lands_on_the_place_that_was_rolled(kit, die, west):
    script = blow(kit, die, west=west)
    attacker, victim = script.actors[0], script.actors[1]
    impact = script.steps[-1].climax
    assert attacker.facing == (1 if west else -1) == -victim.facing
    assert striking_part(attacker, impact).distance_to(victim.place(impact, PLACES[die])) < 1


@pytest.mark.parametrize("kit", ["sword", "spear", "great-axe"])
@pytest.mark.parametrize(("mine", "his"), [(" mounted", ""), ("", " mounted"), (" mounted",) * 2])
def test_it_lands_there_from_the_saddle_and_against_it(kit, mine, his):
    for die in (1, 3, 6):
        script = blow(kit + mine, die, f"erik=12 sword{his}")
        landing = script.steps[-1]
        place = script.actors[1].place(landing.climax, landing.fact("location"))
        assert striking_part(script.actors[0], landing.climax).distance_to(place) < 3


def test_each_kind_of_weapon_moves_in_its_own_way():
    paths = set()
    for kit in ("sword", "axe", "great-axe", "spear", "dagger"):
        script = blow(kit, 5)
        paths.add(script.actors[0].pose(script.steps[-1].climax - 0.15))
    assert len(paths) == 5


def test_a_shield_or_a_parry_meets_the_blow():
    stopped = [(s, step) for s, step in steps_acting("block", "parry") if not s.far_apart]
    assert {step.caption.act for _, step in stopped} == {"block", "parry"}
    for script, step in stopped:
        defender, attacker = script.parts(step)
        hand = defender.place(step.climax, "off-hand" if step.caption.act == "block" else "hand")
        tip = striking_part(attacker, step.climax)
        assert tip.distance_to(hand) < 26
        assert (tip.x - defender.place(step.climax, "torso").x) * defender.facing > 0


def test_a_miss_touches_nothing():
    for script, step in steps_acting("strike"):
        attacker, target = script.parts(step)
        if not step.event.facts["passed"]:
            tip = striking_part(attacker, step.climax)
            assert min(tip.distance_to(target.place(step.climax, n)) for n in ("chest", "head")) > 8


def test_no_pose_snaps():
    """Only a blow may cover much ground in an instant, and even that not all of it."""
    for script in all_scripts()[::3]:
        times = [n * FRAME for n in range(int((script.steps[-1].end + 0.5) / FRAME))]
        for actor in script.actors.values():
            for before, after in pairwise(map(actor.pose, times)):
                assert abs(after.x - before.x) < 16 and abs(after.lean - before.lean) < 12
                assert abs(after.arm - before.arm) < 55 and abs(after.tumble - before.tumble) < 12


def test_a_fall_suits_the_blow():
    def fall(kit, die, damage):
        script = blow(kit, die, "erik=2 sword", damage)
        return falls.fall_for(script, script.steps[-1])

    assert len({fall("sword", die, 3) for die in PLACES}) == 5
    assert fall("sword", 6, 6) is not fall("spear", 6, 6) is fall("sword", 6, 3)


def test_the_fallen_end_on_the_ground():
    for script, step in steps_acting("fall"):
        man, _ = script.parts(step)
        end = script.steps[-1].end + 3
        if "body" not in man.outfit(end).lost and man.down:
            assert man.joints(end).neck.y < 20 * man.joints(end).size


def test_a_free_hack_comes_straight_back_in_the_same_close_up():
    hacks = [(s, step) for s, step in steps_acting("strike") if step.event.kind.startswith("hack")]
    answering = [(s, step) for s, step in hacks if s.index(step)]
    assert answering
    assert all(script.steps[0].event.actor in script.actors for script, _ in answering)


def test_every_act_is_heard():
    for script in all_scripts():
        assert {name for _, name in script.sounds} <= SOUNDS.keys()
        for step in script.steps:
            if step.staged and step.caption.act not in ("dice", "fall"):
                assert any(step.start <= time < step.end for time, _ in script.sounds), (
                    step.event.kind
                )


def test_with_blood_off_none_flows_and_no_blow_takes_a_head():
    for match in matches()[:3]:
        for script in scripts_of(match, blood=False):
            assert all(effect.kind != "blood" for effect in script.effects)
            for actor in script.actors.values():
                assert all("bloodless" in outfit.model.signs for outfit in actor.outfits)
                assert actor.outfit(99).lost & {"head", "body"} != {"head"}


def test_the_headline_keeps_up_with_the_picture():
    script = blow("sword", 6)
    said = [headline(Shot(script, 0, step, told)) for step in (0, 1, 2) for told in (False, True)]
    assert said == ["Arne strikes at Bo."] * 5 + ["Bo takes 3, and has 9 left."]


def test_the_cards_give_each_roll_with_its_reason():
    script = blow("great-axe", 6, "erik=12 sword metal-cap", 5)
    assert [(s.caption.step, s.caption.reason, s.caption.verdict) for s in script.steps] == [
        ("To hit", "3 is under 9", "Hit"),
        ("Where", "the die shows 6", "Head"),
        ("Damage", "5 (+2 for a fearsome one), less 3 for armour", "4 damage"),
    ]
