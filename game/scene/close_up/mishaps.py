"""What a figure does to himself with a fumble."""

from pygame import Vector2

from game.scene.close_up import falls, loose
from game.scene.close_up.actor import Actor, faster
from game.scene.close_up.gestures import ALOFT, gawp, hop, trip
from game.scene.close_up.script import Loose, Script, Step

_PEERING = {"arm": 98.0, "reach": 26, "angle": 12, "nod": 10, "lean": -8, "grip": 0}


def _fling_up(script: Script, man: Actor, time: float, seconds: float) -> float:
    """His weapon slips, sails up out of sight, and comes down on him. Returns when it does."""
    man.move(time, time + 0.16, man.guard(time), faster, **ALOFT)
    slips, weapon = time + 0.16, man.outfit(time).weapon
    man.then(0.25, nod=-34, arm=150, off_arm=170)
    man.change(slips, weapon="", mood="hurt")
    start, end = man.place(slips, "hand"), man.place(slips + seconds, "crown") + Vector2(0, 16)

    def path(age: float) -> tuple[Vector2, float]:
        share = age / seconds
        return start.lerp(end, min(share, 1)) + Vector2(0, 260 * share * (1 - share)), 900 * share

    piece = f"weapon:{weapon}" if weapon else "stone"
    loose.let_go(script, man, slips, piece, path, end=slips + seconds)
    bounce = loose.flung(end, 180, Vector2(man.facing * 40, 70), 448)
    loose.let_go(script, man, slips + seconds, piece, bounce)
    script.sound(slips, "whistle")
    return slips + seconds


def ghastly_accident(script: Script, step: Step) -> None:
    """A cloud, and when it clears only his boots are standing there. His head gets a fine view."""
    man, _ = script.parts(step)
    time = _fling_up(script, man, step.start, 0.7)
    joints = man.joints(time)
    loose.drop_shield(script, man, time)
    loose.knock_off_head(script, man, time, Vector2(man.facing * 30, 205))
    pieces = (
        ("trunk", joints.hips, -62, 110, 10),
        ("upper-arm", joints.arm.root, 30, 150, 4),
        ("forearm", joints.arm.joint, 62, 120, 4),
        ("forearm", joints.off_arm.joint, -80, 140, 4),
        ("thigh", joints.hips, -34, 170, 4),
    )
    for piece, at, across, up, rest in pieces:
        path = loose.flung(at, 0, Vector2(across * man.facing, up), 450 if up < 140 else -630, rest)
        loose.let_go(script, man, time, piece, path, behind=True)
    man.lose(time, "body")
    man.move(time, time + 0.8, None, bolt=-420, seat=0)
    man.down = True
    script.show("cloud", time, 0.6, joints.place("torso"))
    script.sound(time, "splat", 5)
    script.still_at(step, time + 0.5)
    gawp(script, step, time)


def last_words(script: Script, step: Step) -> None:
    man, _ = script.parts(step)
    time = _fling_up(script, man, step.start, 0.55)
    script.show("burst", time, 0.3, man.place(time, "crown"))
    script.sound(time, "blow", 3)
    script.sound(time + 0.4, "lament")
    loose.drop_shield(script, man, time)
    orating = {"arm": 50.0, "reach": 25, "off_arm": 140, "off_reach": 8, "lean": -8, "nod": -14}
    man.move(time + 0.06, time + 0.4, None, bolt=-420, grip=0, **(orating | falls.KNEELING))
    for beat in range(8):
        man.change(time + 0.4 + beat * 0.3, mood="smug" if beat % 2 else "shouting")
        man.then(0.3, arm=70 if beat % 2 else 35, nod=-6 if beat % 2 else -20)
    script.show_on("rays", time + 0.3, step.end - time, man, "head", size=0.7)
    script.still_at(step, time + 1.1)
    gawp(script, step, time, "stern")


def dying(script: Script, step: Step) -> None:
    """He gets up very pale, and a raven settles on him to wait."""
    man, _ = script.parts(step)
    time = trip(script, man, step.start, "blow")
    script.redress(man, step, time)
    script.show_on("blood", time, 0.8, man, "torso")
    man.move(time, time + 0.4, man.guard(time), off_arm=165, off_reach=12, crouch=13, lean=24)
    man.change(time + 0.5, mood="smug")
    man.then(0.4, arm=110, reach=22, angle=172)
    perch, model = man.place(time + 0.9, "crown"), man.outfit(time).model
    glide = loose.shot(perch + Vector2(-man.facing * 120, 50), perch, 0.6, -14, 0)
    arrives = time + 0.9

    def perched(age: float) -> tuple[Vector2, float]:
        return man.place(arrives + age, "crown"), 0

    def flying(age: float) -> tuple[Vector2, float]:
        return glide(age)[0], 0

    script.loose.append(Loose("raven-flying", model, man.facing, arrives - 0.6, flying, arrives))
    script.loose.append(Loose("raven", model, man.facing, arrives, perched))
    script.sound(arrives, "caw")
    script.still_at(step, arrives + 0.2)
    man.recover(max(step.end, arrives))


def hurt_leg(script: Script, step: Step) -> None:
    man, _ = script.parts(step)
    start = step.start
    man.move(start, start + 0.25, man.guard(start), arm=20, reach=24, angle=-20, grip=0, front=18)
    time = man.then(0.12, None, faster, arm=135, reach=17, angle=172, lean=20)
    script.show("burst", time, 0.35, man.place(time, "foot"))
    script.show("blood", time, 0.6, man.place(time, "foot"), who=man, size=0.7)
    script.sound(time, "blow", 3)
    script.sound(time + 0.15, "yelp")
    man.change(time, mood="hurt")
    if script.far_apart:
        loose.let_go(script, man, time, "arrow", loose.stuck(man, "foot", time, 170, 13))
    script.redress(man, step, time + 0.3)
    man.then(0.12)
    clutching = {"front": 12.0, "front_lift": 19, "back": -1, "off_arm": 150, "off_reach": 25}
    man.then(0.14, crouch=0, lean=14, nod=-26, arm=235, reach=22, angle=150, **clutching)
    hop(man, 6, 9)
    script.still_at(step, time + 0.72)
    man.recover(max(step.end, time + 2.1))
    gawp(script, step, time, "smug")


def hurt_arm(script: Script, step: Step) -> None:
    """The swing goes on round until something gives, and the arm is left dangling."""
    man, _ = script.parts(step)
    start = step.start
    man.move(start, start + 0.2, man.guard(start), arm=60, reach=25, angle=60, grip=0)
    time = man.then(0.3, None, faster, arm=262, angle=280, lean=24)
    script.show("burst", time, 0.35, man.place(time, "arms"))
    script.sound(time, "snap", 3)
    script.sound(time + 0.15, "yelp")
    man.change(time, mood="hurt")
    script.redress(man, step, time + 0.3)
    man.then(0.15)
    for swing in (150, 205, 163, 192, 174, 183):
        man.then(0.24, arm=swing, angle=swing + 5, reach=26, lean=-6, nod=20, off_arm=120)
    script.show_on("stars", time, 1.6, man, "arms", size=0.7)
    script.still_at(step, time + 0.1)
    man.recover(max(step.end, time + 1.7))
    gawp(script, step, time, "smug")


def scratch(script: Script, step: Step) -> None:
    """A tremendous tumble, and nothing to show for it but a thumb."""
    man, _ = script.parts(step)
    time = trip(script, man, step.start, "fall")
    man.move(time, time + 0.35, man.guard(time), off_arm=190, off_reach=22, **_PEERING)
    man.change(time, holds="thumb")
    man.change(max(step.end - 0.3, time + 1.4), holds="")
    script.show_on("glitter", time + 0.45, 0.9, man, "hand", size=0.5)
    script.show_on("blood", time + 0.5, 0.7, man, "hand", size=0.12)
    script.sound(time + 0.45, "plink")
    gawp(script, step, time, "smug")
    script.still_at(step, time + 0.7)
    man.recover(max(step.end - 0.3, time + 1.4))
