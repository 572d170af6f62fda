"""Blows and shots: the wind-up is held while the dice fall, and the weapon lands where they say."""

from pygame import Vector2

from game.art.figures.weapons import WEAPONS
from game.scene.close_up import defences, loose, moves
from game.scene.close_up.actor import Actor, faster, slower, steady
from game.scene.close_up.pose import Pose
from game.scene.close_up.script import Loose, Script, Step

STRIKE = 0.09  # seconds from the wind-up to the impact
HOLD = 0.12  # for which both are held at the impact
_FLIGHT = 0.2
_POINTS = {"arrow": 17, "stone": 0}  # from its middle to what sticks in
_REARS = 14  # degrees, which keeps a horse's head clear of a high blow
_LOWEST = 1.5  # how far beyond a move's low pose he will stoop


def landing_of(script: Script, attack: Step) -> Step | None:
    """The step at which the weapon arrives. None while the dice for it are still to come."""
    if not attack.event.facts.get("passed", True):
        return attack
    return next((step for step in script.later(attack) if step.caption.lands), None)


def _take_up(script: Script, actor: Actor, step: Step) -> str:
    """Put the weapon that the dice were rolled for in his hand."""
    named = script.rules.shape_of(step.fact("weapon"))
    weapon = named if named in WEAPONS else ""
    if weapon != actor.outfit(step.start).weapon:
        actor.change(step.start, weapon=weapon, snapped=False)
        if not step.start:
            actor.start_as(actor.guard(0))
    return weapon


def _landing_pose(actor: Actor, move: moves.Move, time: float, aim: Vector2) -> Pose:
    """The pose that puts the striking part of his weapon on a place."""
    along, ahead = moves.striking_part(actor.outfit(time).weapon, move)

    def reached(pose: Pose) -> Vector2:
        joints = actor.joints(time, pose)
        return joints.along(joints.arm.end, joints.weapon, along, ahead)

    high, low = 0.0, _LOWEST
    for _ in range(10):
        share = (high + low) / 2
        pose = move.high.towards(move.low, share)._replace(rear=_REARS * max(1 - share, 0))
        high, low = (share, low) if reached(pose).y > aim.y else (high, share)
    short = aim - reached(pose)
    return pose._replace(x=pose.x + short.x * actor.facing, lift=max(short.y, 0))


def _wind_up(actor: Actor, step: Step, pose: Pose, until: float) -> None:
    """Most of the way at once, and the rest slowly while the dice fall."""
    mounted = bool(actor.outfit(step.start).model.mount)
    pose = pose._replace(rear=_REARS if mounted else 0)
    quick = min(step.start + 0.3, until)
    if until - quick < 0.1:
        actor.move(step.start, until, pose)
    else:
        actor.move(step.start, quick, actor.guard(step.start).towards(pose, 0.88))
        actor.move(quick, until, pose, steady)


def strike(script: Script, step: Step) -> None:
    attacker, target = script.parts(step)
    move = moves.move_of(attacker.outfit(step.start).model, _take_up(script, attacker, step))
    landing = landing_of(script, step)
    if landing is None:
        _wind_up(attacker, step, move.wind_up, step.start + 0.3)
        return
    impact = landing.climax
    swing = max(impact - STRIKE, step.start + 0.05)
    _wind_up(attacker, step, move.wind_up, swing)
    if step.caption.act == "bash":
        _shove(script, attacker, target, step, move.wind_up, swing)
    aim = defences.meet(script, step, landing, impact)
    landed = _landing_pose(attacker, move, impact, aim)
    _bring_down(attacker, move, swing, impact, landed)
    attacker.change(swing, mood="shouting")
    script.show("smear", swing, impact - swing + HOLD, aim, who=attacker, size=impact - swing)
    script.sound(max(swing - 0.06, step.start), "swing")
    if landing is step:
        over = {"arm": landed.arm + move.follow, "angle": landed.angle + move.follow * 1.3}
        attacker.then(0.1, None, slower, x=landed.x + 5, lean=landed.lean + 8, **over)
        attacker.recover(impact + 0.12, 0.3)
    else:
        attacker.recover(impact + HOLD + 0.06)


def _bring_down(actor: Actor, move: moves.Move, swing: float, impact: float, landed: Pose) -> None:
    halfway = actor.pose(swing).towards(landed, 0.45)
    actor.move(swing, swing + (impact - swing) * 0.6, halfway, faster, lift=halfway.lift + move.hop)
    actor.move(swing + (impact - swing) * 0.6, impact, landed, steady)


def _shove(
    script: Script, basher: Actor, target: Actor, step: Step, wind_up: Pose, until: float
) -> None:
    """The shield goes in first, and the weapon follows it."""
    pose = wind_up._replace(lean=20, off_arm=88, off_reach=25, front_lift=0, back=-19, rear=0)
    met = step.start + (until - step.start) * 0.55
    gap = target.place(met, "chest").x - basher.joints(met, pose).off_arm.end.x
    basher.move(step.start, met, pose, faster, x=pose.x + gap * basher.facing - 12)
    basher.move(met, until, wind_up, x=8)
    if step.event.facts.get("passed"):
        target.move(met, met + 0.1, None, slower, x=-9, lean=-20, nod=-16, front_lift=6)
        target.change(met, mood="hurt")
        script.show("burst", met, 0.25, target.place(met, "chest"), size=0.7)
        script.sound(met, "bash", 2)


def knee(script: Script, step: Step) -> None:
    """In a brawl, to get free."""
    attacker, target = script.parts(step)
    pose = Pose(lean=-14, front=15, front_lift=19, back=-3, crouch=0, arm=75, off_arm=80, grip=0)
    aim, impact = target.place(step.climax, "torso"), step.climax
    gap = (aim.x - attacker.joints(impact, pose).front_leg.joint.x) * attacker.facing
    attacker.move(step.start, impact - 0.1, None, x=gap - 14, crouch=7, lean=16, front=2)
    attacker.move(impact - 0.1, impact, pose, faster, x=gap - 3)
    attacker.recover(impact + HOLD)
    if step.event.facts.get("passed"):
        defences.flinch(script, target, impact, "torso")
        script.sound(impact, "punch", 2)
    else:
        defences.dodge(script, target, step, impact)


def shoot(script: Script, step: Step) -> None:
    shooter, _ = script.parts(step)
    weapon, landing = _take_up(script, shooter, step), landing_of(script, step)
    grip = WEAPONS[weapon].grip if weapon else ""
    aimed, loosed, missile = _shooting(weapon, grip)
    if not weapon:  # he has caught an arrow, and throws it back
        shooter.change(step.start, holds="arrow")
    if landing is None:
        _wind_up(shooter, step, aimed, step.start + 0.3)
        return
    impact = landing.climax
    release = max(impact - _FLIGHT, step.start + 0.17)
    let_go = release if grip in ("bow", "crossbow") else release - 0.07
    _wind_up(shooter, step, aimed._replace(rear=0), let_go)
    shooter.move(let_go, release + 0.03, loosed, steady)
    if grip == "bow":
        shooter.change(min(step.start + 0.2, release - 0.05), drawn=True)
    shooter.change(release, drawn=False, holds="", weapon="" if "weapon" in missile else weapon)
    script.sound(release, "bow" if grip in ("bow", "crossbow") else "swing")
    aim = defences.meet(script, step, landing, impact)
    _send(script, shooter, missile, release, landing, aim, missed=landing is step)
    shooter.recover(release + 0.3)


def _shooting(weapon: str, grip: str) -> tuple[Pose, Pose, str]:
    """His pose as he aims and as he lets go, and the piece that flies."""
    if grip == "bow":
        loosed = moves.BOW_AIMED._replace(grip=0, off_arm=285, off_reach=12, lean=-6)
        return moves.BOW_AIMED._replace(off_arm=285, off_reach=12), loosed, "arrow"
    if grip == "crossbow":
        return moves.CROSSBOW_AIMED, moves.CROSSBOW_AIMED._replace(x=-5, lean=-6, angle=74), "arrow"
    outline = WEAPONS[weapon].outline if weapon else "spear"
    if outline == "spear":
        return moves.OVERARM, moves.THROWN, f"weapon:{weapon}" if weapon else "arrow"
    back = moves.OVERARM._replace(angle=-150 if outline == "stick" else -80)
    return back, moves.THROWN, "stone" if outline == "stick" else f"weapon:{weapon}"


def _send(
    script: Script,
    shooter: Actor,
    missile: str,
    release: float,
    landing: Step,
    aim: Vector2,
    missed: bool,
) -> None:
    target = next(each for each in script.actors.values() if each is not shooter)
    weapon, model = missile.partition(":")[2], shooter.outfit(release).model
    spins = bool(weapon) and WEAPONS[weapon].outline != "spear"
    length = moves.length_of(weapon) - 5 if weapon else _POINTS[missile]
    seconds, facing = max(landing.climax - release, 0.05), shooter.facing
    size = 1 if weapon else 1.35  # an arrow is drawn large, or it would not be seen
    start = shooter.place(release, "hand")
    end = aim - Vector2(facing * length * (0.8 if spins else 1), 0)
    flight = loose.shot(start, end, seconds, 9 if weapon else 3, 620 if spins else 0)
    gone = release + seconds * (2.2 if missed else 1)
    script.loose.append(Loose(missile, model, facing, release, flight, gone, size=size))
    if missed or landing.caption.act == "pluck":
        return
    place = defences.place_of(script, landing)
    if missile == "stone" or landing.caption.act == "armour":
        path = loose.flung(end, 90, Vector2(-facing * 45, 70), -268)
    else:
        path = loose.stuck(target, place, landing.climax, 60 if spins else 92, length)
    script.loose.append(Loose(missile, model, facing, landing.climax, path, size=size))
