"""The comic turns: spectacular events, rages, maimings, brawls and talents."""

from pygame import Vector2

from game.scene.close_up import falls, loose
from game.scene.close_up.actor import Actor, faster, slower, steady
from game.scene.close_up.script import Loose, Script, Step

_ALOFT = {"arm": 76.0, "reach": 26, "angle": 10, "lean": -8, "nod": -14, "grip": 0}
_PEERING = {"arm": 98.0, "reach": 26, "angle": 12, "nod": 10, "lean": -8, "grip": 0}


def _gawp(script: Script, step: Step, time: float, mood: str = "hurt") -> None:
    """The other man steps back to watch."""
    man, other = script.parts(step)
    if other is not man and not other.down:
        other.move(time, time + 0.3, other.guard(time), x=-14, lean=-9, arm=150, angle=100, grip=0)
        other.change(time, mood=mood)
        other.recover(max(step.end, time + 0.4))


def _hop(man: Actor, hops: int, height: float, seconds: float = 0.15, **by: float) -> None:
    for _ in range(hops):
        man.then(seconds, None, slower, lift=height, **by)
        man.then(seconds, None, faster, lift=0)


def _fling_up(script: Script, man: Actor, time: float, seconds: float) -> float:
    """His weapon slips, sails up out of sight, and comes down on him. Returns when it does."""
    man.move(time, time + 0.16, man.guard(time), faster, **_ALOFT)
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
    _gawp(script, step, time)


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
    _gawp(script, step, time, "stern")


def _trip(script: Script, man: Actor, time: float, sound: str) -> float:
    """He overbalances and goes down in a cloud. Returns when it hides him."""
    man.move(
        time, time + 0.3, None, faster, lean=55, back_lift=16, x=8, arm=150, angle=230, nod=-30
    )
    man.change(time, mood="hurt")
    script.show("cloud", time + 0.24, 0.5, man.place(time, "torso"))
    script.sound(time + 0.3, sound, 3)
    return time + 0.42


def dying(script: Script, step: Step) -> None:
    """He gets up very pale, and a raven settles on him to wait."""
    man, _ = script.parts(step)
    time = _trip(script, man, step.start, "blow")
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
    _hop(man, 6, 9)
    script.still_at(step, time + 0.72)
    man.recover(max(step.end, time + 2.1))
    _gawp(script, step, time, "smug")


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
    _gawp(script, step, time, "smug")


def scratch(script: Script, step: Step) -> None:
    """A tremendous tumble, and nothing to show for it but a thumb."""
    man, _ = script.parts(step)
    time = _trip(script, man, step.start, "fall")
    man.move(time, time + 0.35, man.guard(time), off_arm=190, off_reach=22, **_PEERING)
    man.change(time, holds="thumb")
    man.change(max(step.end - 0.3, time + 1.4), holds="")
    script.show_on("glitter", time + 0.45, 0.9, man, "hand", size=0.5)
    script.show_on("blood", time + 0.5, 0.7, man, "hand", size=0.12)
    script.sound(time + 0.45, "plink")
    _gawp(script, step, time, "smug")
    script.still_at(step, time + 0.7)
    man.recover(max(step.end - 0.3, time + 1.4))


def insult(script: Script, step: Step) -> None:
    man, foe = script.parts(step)
    start = step.start
    man.move(
        start,
        start + 0.25,
        man.guard(start),
        x=4,
        lean=26,
        nod=-18,
        off_arm=205,
        off_reach=22,
        grip=0,
    )
    man.change(start + 0.15, mood="shouting")
    for _ in range(4):
        man.then(0.13, arm=112, reach=24, angle=50, nod=-24)
        man.then(0.13, arm=135, reach=21, angle=85, nod=-12)
    script.show_on("curses", start + 0.2, 1.5, man, "mouth")
    script.sound(start + 0.2, "jeer")
    man.change(start + 1.4, mood="smug")
    man.recover(start + 1.4)
    man.change(start + 1.7, mood="smug")
    script.still_at(step, start + 0.95)
    if foe is not man and not foe.down:
        limp = {"arm": 178.0, "reach": 25, "angle": 150, "off_arm": 180, "off_reach": 24, "grip": 0}
        foe.move(start + 0.4, start + 0.7, None, slower, x=-12, lean=-22, nod=-8, **limp)
        foe.change(start + 0.4, mood="hurt")
        script.show_on("stars", start + 0.6, step.end - start, foe, "crown")


def _triumph(script: Script, step: Step, time: float, sound: str) -> None:
    man, _ = script.parts(step)
    man.move(time, time + 0.3, man.guard(time), slower, lift=20, front_lift=12, rear=22, **_ALOFT)
    man.then(0.22, None, faster, lift=0, front_lift=0, front=19, back=-17, off_arm=215)
    man.change(time, mood="smug")
    script.show_on("rays", time + 0.2, step.end - time, man, "chest")
    script.show_on("glitter", time + 0.45, 1.4, man, "crown")
    script.sound(time + 0.2, sound)
    script.still_at(step, time + 0.8)
    man.recover(max(step.end - 0.2, time + 1))
    _gawp(script, step, time)


def deed(script: Script, step: Step) -> None:
    """He trips, flails, and comes up looking magnificent."""
    man, _ = script.parts(step)
    _triumph(script, step, _trip(script, man, step.start, "fall"), "fanfare")


def boast(script: Script, step: Step) -> None:
    _triumph(script, step, step.start, "fanfare")


def pluck(script: Script, step: Step) -> None:
    man, _ = script.parts(step)
    weapon = script.rules.shape_of(step.fact("weapon"))
    thrown = next((each for each in reversed(script.loose)), None)
    caught = {"weapon": weapon} if thrown and thrown.piece != "arrow" else {"holds": "arrow"}
    man.change(step.climax, mood="smug", **caught)
    man.move(step.climax + 0.3, step.climax + 0.6, None, **_ALOFT)
    script.show_on("glitter", step.climax, 1, man, "hand", size=0.7)
    script.show_on("rays", step.climax, step.end - step.climax, man, "chest", size=0.9)
    script.sound(step.climax, "plink")
    _gawp(script, step, step.climax + 0.1)


def _ancestor(script: Script, step: Step, seconds: float) -> float:
    """His forefather rises behind him. Returns the time at which he notices."""
    man, _ = script.parts(step)
    man.move(step.start, step.start + 0.35, man.guard(step.start), crouch=9, lean=20, nod=20)
    script.show("ghost", step.start, seconds, Vector2(), who=man)
    script.sound(step.start, "moan")
    return step.start + 0.6


def berserk(script: Script, step: Step) -> None:
    man, _ = script.parts(step)
    time = _ancestor(script, step, 1.2) if step.fact("gain") else step.start + 0.3
    man.move(step.start, time - 0.25, man.guard(step.start), crouch=11, lean=30, nod=16, arm=175)
    for shake in (2, -2, 2, -2, 0):
        man.then(0.05, None, steady, x=shake)
    script.redress(man, step, time)
    script.show("burst", time, 0.4, man.place(time, "chest"), size=2)
    raging = {"arm": 48.0, "reach": 25, "angle": 15, "off_arm": 235, "off_reach": 25, "grip": 0}
    man.then(0.14, None, slower, crouch=3, lean=-14, nod=-20, front=19, back=-19, rear=24, **raging)
    man.change(time, mood="shouting")
    _hop(man, 4, 7, 0.13)
    script.show_on("flames", time, step.end - time + 0.3, man, "chest")
    script.sound(time, "roar", 4)
    script.still_at(step, time + 0.3)
    man.recover(max(step.end - 0.2, time + 1.3))
    _gawp(script, step, time)


def ancestors_stir(script: Script, step: Step) -> None:
    """No rage: he is stiffened by a forefather's hand on his shoulder."""
    man, _ = script.parts(step)
    time = _ancestor(script, step, 2.6)
    man.move(time, time + 0.5, man.guard(time), crouch=0, lean=-7, nod=-10, front=7, back=-7)
    man.change(time, mood="smug")
    if step.fact("gain"):
        script.show_on("glitter", time, 1.4, man, "chest")
    script.still_at(step, time + 0.6)
    man.recover(max(step.end - 0.3, time + 1))


def song(script: Script, step: Step) -> None:
    man, _ = script.parts(step)
    time = _ancestor(script, step, 1.1) + 0.1
    script.show("cloud", time - 0.15, 0.5, man.place(time, "torso"))
    script.redress(man, step, time)
    man.change(time, holds="knitting", mood="shouting")
    man.move(time, time + 0.3, man.guard(time), arm=140, reach=19, angle=0, grip=1, nod=-32)
    for beat in range(max(2, round((step.end - time) / 0.4))):
        sway = 1 if beat % 2 else -1
        man.then(0.4, lean=9 * sway, angle=12 * sway, front_lift=3 + 3 * sway)
        at, drift = man.place(time, "mouth"), Vector2(man.facing * (22 + 9 * sway), 26)
        rises = time + beat * 0.4
        loose.let_go(script, man, rises, "note", loose.wafted(at, drift), end=rises + 1.4)
    script.sound(time, "song")
    script.still_at(step, time + 1.3)
    man.change(step.end, holds="")
    man.recover(step.end)
    _gawp(script, step, time)


def swig(script: Script, step: Step) -> None:
    man, _ = script.parts(step)
    start = step.start
    man.move(start, start + 0.15, None, arm=190, reach=20, angle=100, grip=0)
    man.change(start + 0.15, holds="horn", mood="smug")
    man.then(0.3, arm=52, reach=21, angle=-105, nod=-32, lean=-12)
    for _ in range(3):
        man.then(0.14, nod=-38, angle=-118)
        man.then(0.14, nod=-30, angle=-110)
    script.sound(start + 0.4, "gulp")
    man.change(man.then(0.25, arm=190, angle=20, nod=0), holds="")
    script.still_at(step, start + 0.7)
    man.recover(start + 1.55)
    _gawp(script, step, start + 0.3, "stern")


def _maim(script: Script, step: Step, place: str) -> tuple[Actor, float]:
    _, man = script.parts(step)
    time = step.start + 0.1
    man.change(time, mood="hurt")
    script.show("burst", time, 0.3, man.place(time, place))
    script.show_on("blood", time, 0.8, man, place)
    script.sound(time, "pop", 2)
    script.sound(time + 0.3, "yelp")
    script.still_at(step, time + 0.4)
    return man, time


def lose_hand(script: Script, step: Step) -> None:
    man, time = _maim(script, step, "off-hand")
    loose.drop_shield(script, man, time)
    path = loose.flung(man.place(time, "off-hand"), 0, Vector2(man.facing * -46, 190), 720)
    loose.let_go(script, man, time, "hand", path)
    script.redress(man, step, time)
    if not man.down:
        man.move(time, time + 0.35, man.guard(time), off_arm=70, off_reach=21, nod=-22, grip=0)
        man.then(0.5, nod=22)
        man.recover(step.end)


def lose_eye(script: Script, step: Step) -> None:
    man, time = _maim(script, step, "head")
    path = loose.flung(man.place(time, "head"), 0, Vector2(man.facing * 34, 150), 900)
    loose.let_go(script, man, time, "eye", path)
    _clutch_face(script, step, man, time)


def lose_looks(script: Script, step: Step) -> None:
    man, time = _maim(script, step, "mouth")
    for across, up in ((20, 120), (38, 150), (55, 100)):
        path = loose.flung(man.place(time, "mouth"), 0, Vector2(man.facing * across, up), up * 5)
        loose.let_go(script, man, time, "tooth", path)
    _clutch_face(script, step, man, time)


def _clutch_face(script: Script, step: Step, man: Actor, time: float) -> None:
    script.redress(man, step, time)
    if not man.down:
        man.move(time, time + 0.15, None, slower, nod=-30, lean=-16, x=-10)
        man.then(0.5, arm=170, reach=22, angle=120, nod=6, lean=8, grip=0)
        man.recover(step.end)


def brawl(script: Script, step: Step) -> None:
    """Both drop into a cloud of dust, with a fist or a boot showing now and then."""
    start = step.start
    for man in script.actors.values():
        if man.down:
            continue
        inside = abs(man.home) - 13
        man.move(start, start + 0.14, None, x=inside, lean=24, arm=70, off_arm=60, grip=0)
        for beat in range(6):
            up = (beat + man.number) % 2
            man.then(0.11, arm=20 if up else 110, reach=25, back_lift=14 * up, lift=7 * up)
        man.recover(start + 0.85)
    for beat in range(3):
        script.show("cloud", start + beat * 0.22, 0.5, Vector2(9 * (beat - 1), 30), size=0.9)
    script.sound(start, "scuffle", 2)
    script.say(script.parts(step)[0], start + 0.1, "Brawl!")
    script.still_at(step, start + 0.25)


def mind_blow(script: Script, step: Step) -> None:
    seer, victim = script.parts(step)
    start = step.start
    seer.move(
        start, start + 0.2, None, arm=55, reach=12, angle=-10, off_arm=85, off_reach=25, grip=0
    )
    lands = next((each.climax for each in script.later(step) if each.caption.lands), step.end + 0.6)
    script.show_on("rings", start, lands - start, seer, "head", size=1.5)
    script.show_on("rings", start + 0.2, lands - start, victim, "head", size=1.2)
    script.sound(start, "hum")
    seer.recover(lands + 0.1)


def shrug_off(script: Script, step: Step) -> None:
    man, _ = script.parts(step)
    man.change(step.climax, mood="smug")
    script.say(man, step.climax, "Resisted")
    script.sound(step.climax, "plink")
    man.recover(step.end)


def mend(script: Script, step: Step) -> None:
    healer, patient = script.parts(step)
    start = step.start
    reach = {"x": 26.0, "lean": 14} if patient is not healer else {}
    healer.move(start, step.climax, None, off_arm=88, off_reach=25, arm=190, grip=0, **reach)
    patient.change(step.climax, mood="smug")
    script.show_on("glitter", step.start, 1.4, patient, "chest", size=1.5)
    script.show_on("rays", step.start, 1, patient, "chest", size=0.8)
    script.say(patient, step.climax, f"+{step.fact('healed')}")
    script.sound(step.climax, "chime")
    script.still_at(step, step.climax + 0.25)
    healer.recover(step.end)
