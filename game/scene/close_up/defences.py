"""What a blow meets: a shield, a parry, mail, thin air, or the man himself."""

from pygame import Vector2

from game.scene.close_up import loose, moves
from game.scene.close_up.actor import Actor, slower
from game.scene.close_up.script import Script, Step

_HELD = 0.05  # seconds between a blow's landing and his feeling it
_BEHIND_SHIELD = {"off_arm": 72.0, "off_reach": 21, "off_angle": -8, "crouch": 7, "grip": 0}
_PARRYING = {"arm": 72.0, "reach": 21, "angle": 8, "crouch": 6, "lean": -7, "x": -3}
_FLINCHES: dict[str, dict[str, float]] = {
    "head": {"nod": -38, "lean": -22, "x": -9, "front_lift": 5},
    "chest": {"lean": -28, "nod": 14, "x": -15, "front_lift": 7, "off_arm": 70, "off_reach": 23},
    "torso": {"lean": 38, "nod": -16, "x": -13, "crouch": 7, "front": 17, "back": -5},
    "arms": {"arm": 215, "reach": 24, "angle": 170, "lean": -12, "x": -8, "grip": 0},
    "legs": {"front": 6, "front_lift": 16, "back": -3, "lean": 22, "lift": 7, "x": -9, "crouch": 0},
}


def place_of(script: Script, landing: Step) -> str:
    """The place on him that a blow arrives at. A rule set with no locations aims at the chest."""
    act, what = landing.caption.act, landing.fact("guard") or landing.fact("item")
    if act == "block" or what == "shield":
        return "off-hand"
    if act in ("parry", "pluck") or what:
        return "hand"
    aftermath = (step.caption.aims_at for step in script.later(landing))
    return landing.fact("location") or next(filter(None, aftermath), "chest")


def meet(script: Script, attack: Step, landing: Step, impact: float) -> Vector2:
    """Ready the defender for the blow, and return the point at which the weapon arrives."""
    _, defender = script.parts(attack)
    if landing is attack:
        aim = defender.place(attack.start, "head" if attack.caption.act == "shoot" else "chest")
        dodge(script, defender, attack, impact)
        return aim
    act, place = landing.caption.act, place_of(script, landing)
    ready = max(impact - 0.24, attack.start)
    if act == "block" and not defender.down:
        defender.move(ready, impact - 0.04, defender.guard(ready)._replace(**_BEHIND_SHIELD))
    elif act == "parry" and not defender.down:
        defender.move(ready, impact - 0.03, defender.guard(ready)._replace(**_PARRYING))
    elif act == "pluck":
        defender.move(ready, impact, None, arm=78, reach=26, lean=-8, grip=0)
    else:
        _fail_to_defend(script, attack, defender, place, impact)
    joints, outfit = defender.joints(impact), defender.outfit(impact)
    if place == "off-hand" and outfit.model.shield == "held" and not landing.caption.aims_at:
        return joints.along(joints.off_arm.end, 55, 7)
    if place == "off-hand":
        length = moves.length_of(outfit.model.off_hand) / 2
        return joints.along(joints.off_arm.end, joints.off_weapon, length)
    if place == "hand" and act != "pluck":
        return joints.along(joints.arm.end, joints.weapon, moves.length_of(outfit.weapon) / 2)
    return joints.place(place)


def _fail_to_defend(script: Script, attack: Step, man: Actor, place: str, impact: float) -> None:
    """He guards everywhere but where it lands."""
    if man.down:
        return
    high = place in ("torso", "legs")
    for step in script.later(attack):
        if step.climax >= impact:
            break
        start, end = step.start, max(step.climax, step.start + 0.2)
        if step.caption.act == "shield-fails":
            man.move(start, end, None, off_arm=56 if high else 178, off_reach=25, grip=0)
        elif step.caption.act == "parry-fails":
            man.move(
                start, end, None, arm=25 if high else 160, reach=22, angle=-30 if high else 130
            )
        elif step.caption.act == "locate":
            man.change(step.climax, mood="hurt")
            script.show_on("rings", step.climax, impact - step.climax, man, place, size=0.45)
    # His weapon arm is out in front if that is what is hit, and otherwise out of the way.
    if place == "arms":
        man.move(impact - 0.25, impact - 0.05, None, arm=88, reach=25, angle=20, grip=0, lean=-4)
    elif place in ("chest", "torso"):
        man.move(impact - 0.25, impact - 0.05, None, arm=205, reach=22, angle=120, grip=0)
    covered = man.outfit(impact).model.shield == "held" and man.pose(impact).off_arm < 150
    if covered and place in ("chest", "torso", "arms") and man.pose(impact).off_arm > 70:
        lowered = man.pose(impact)._replace(off_arm=200 if man.facing < 0 else 165)
        man.move(impact - 0.25, impact - 0.05, lowered)


def dodge(script: Script, man: Actor, attack: Step, impact: float) -> None:
    if man.down:
        return
    guard, start = man.guard(impact), max(impact - 0.14, attack.start)
    if attack.caption.act == "shoot":
        away = guard._replace(crouch=13, lean=42, nod=-20, front=16, back=-16)
    elif attack.event.rolls and sum(attack.event.rolls[0].faces) % 2:
        away = guard._replace(x=-20, lean=-27, nod=10, front=19, back=-8, crouch=5, arm=165)
    else:
        away = guard._replace(x=-27, lean=12, lift=7, front=9, front_lift=8, back=-4, arm=160)
    man.move(start, impact, away, slower, rear=12)
    man.change(start, mood="smug")
    man.recover(impact + 0.14, 0.3)
    script.say(man, impact, "Miss")


def flinch(script: Script, man: Actor, impact: float, place: str, force: float = 1) -> None:
    man.change(impact, mood="dead" if man.down else "hurt")
    script.show("burst", impact, 0.32, man.place(impact, place), size=force)
    if man.down:
        man.move(impact, impact + 0.08, None, slower, lift=5)
        man.then(0.1, lift=0)
        return
    now = man.pose(impact)
    struck = now._replace(**_FLINCHES.get(place, _FLINCHES["chest"]), rear=10)
    man.move(impact + _HELD, impact + _HELD + 0.12, now.towards(struck, min(force, 1.3)), slower)
    man.recover(impact + 0.36, 0.3)


def wound(script: Script, step: Step) -> None:
    attacker, victim = script.parts(step)
    place, damage = place_of(script, step), int(step.event.facts.get("damage", 0))
    force = 0.45 + min(damage, 8) / 9
    flinch(script, victim, step.climax, place, force)
    script.still_at(step, step.climax + 0.09)
    bare_handed = not attacker.outfit(step.start).weapon and not script.far_apart
    script.sound(step.climax, "punch" if bare_handed else "blow", 1.5 + 2 * force)
    if not bare_handed:
        at = victim.place(step.climax, place)
        script.show("blood", step.climax, 0.7, at, who=victim, size=force)
    script.say(victim, step.climax, f"−{damage}", step.fact("location").capitalize(), harm=True)
    if any(later.caption.fells for later in script.later(step)) and not victim.down:
        # He will not be getting his guard back.
        reeling = victim.pose(step.climax + 0.3).towards(victim.guard(step.climax), 0.4)
        victim.move(step.climax + 0.3, step.end, reeling, lift=0)
        victim.change(step.climax + 0.3, mood="hurt")


def armour(script: Script, step: Step) -> None:
    attacker, man = script.parts(step)
    at = man.place(step.climax, place_of(script, step))
    script.show("sparks", step.climax, 0.4, at)
    script.sound(step.climax, "armour", 1.5)
    script.say(man, step.climax, "Clang!", step.fact("armour").replace("-", " ").capitalize())
    if not man.down:
        man.move(step.climax + 0.04, step.climax + 0.14, None, slower, x=-5, lean=-8)
        man.change(step.climax + 0.1, mood="smug")
        man.recover(step.climax + 0.3)
    _rebound(script, attacker, step.climax)


def _rebound(script: Script, attacker: Actor, impact: float) -> None:
    if not script.far_apart:
        pose = attacker.pose(impact)
        back = {"arm": pose.arm - 28, "angle": pose.angle - 42, "x": pose.x - 7, "lean": 0}
        attacker.move(impact + 0.07, impact + 0.18, None, slower, lift=pose.lift / 2, **back)
        attacker.recover(impact + 0.2)


def _stopped(script: Script, step: Step, words: str, sound: str) -> None:
    defender, attacker = script.parts(step)
    smear = next((e for e in reversed(script.effects) if e.kind == "smear"), None)
    at = defender.place(step.climax, place_of(script, step))
    script.show("sparks", step.climax, 0.35, smear.at if smear and not script.far_apart else at)
    script.sound(step.climax, sound, 1.5)
    script.say(defender, step.climax, words)
    time, breaking = step.climax, next(script.later(step), step)
    if breaking.caption.step and breaking.fact("guard"):
        # The weapon stays in the shield while the die says whether it splits.
        attacker.move(time, breaking.climax, None)
        time = breaking.climax
    if not defender.down:
        x = defender.pose(time).x
        defender.move(time + 0.05, time + 0.15, None, slower, x=x - 7, lean=-10)
        defender.recover(time + 0.3)
    _rebound(script, attacker, time)


def block(script: Script, step: Step) -> None:
    _stopped(script, step, "Blocked", "shield")


def parry(script: Script, step: Step) -> None:
    _stopped(script, step, "Parried", "clash")


def gear_holds(script: Script, step: Step) -> None:
    _stopped(script, step, "It holds", "shield")


def breakage(script: Script, step: Step) -> None:
    """A shield splits in two, or the head flies off a weapon."""
    owner, _ = script.parts(step)
    # A shield that only blunted a blow splits as the blow goes through it.
    through = (each.climax - 0.03 for each in script.later(step) if each.caption.lands)
    time, what = next(through, step.climax), step.fact("guard") or step.fact("item")
    joints, outfit = owner.joints(time), owner.outfit(time)
    in_off_hand = bool(step.fact("guard")) or script.rules.shape_of(what) == outfit.model.off_hand
    if what == "shield":
        at = joints.off_arm.end
        for half, speed in (("left", -55), ("right", 40)):
            path = loose.flung(at, 0, Vector2(speed * owner.facing, 95), speed * 5, rest=8)
            loose.let_go(script, owner, time, f"shield:{half}", path)
        owner.lose(time, "shield")
    elif in_off_hand and outfit.model.off_hand and outfit.model.off_hand != outfit.weapon:
        at = joints.off_arm.end
        path = loose.flung(at, joints.off_weapon, Vector2(-40 * owner.facing, 120), -450)
        loose.let_go(script, owner, time, f"weapon:{outfit.model.off_hand}", path, part="tip")
        owner.lose(time, "off-hand")
    else:
        at = joints.along(joints.arm.end, joints.weapon, moves.length_of(outfit.weapon) / 2)
        if outfit.weapon:
            path = loose.flung(joints.arm.end, joints.weapon, Vector2(25 * owner.facing, 130), 450)
            loose.let_go(script, owner, time, f"weapon:{outfit.weapon}", path, part="tip")
        owner.change(time, snapped=True)
    script.show("splinters", time, 0.7, at)
    script.sound(time, "shatter" if what == "shield" else "snap", 3)
    if time != step.climax:
        return
    script.say(owner, time, "Smashed!" if what == "shield" else "Snapped!", harm=True)
    script.still_at(step, time + 0.14)
    if not owner.down:
        owner.change(time, mood="hurt")
        stare = {"arm": 100.0, "reach": 17, "angle": 10, "nod": 14, "x": -8, "lean": -6, "lift": 0}
        owner.move(time + 0.05, time + 0.3, None, **stare)
        owner.recover(max(step.end, time + 0.5))
