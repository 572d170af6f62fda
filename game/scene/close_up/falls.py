"""How the dead fall, which depends on where they were hit and with what."""

from collections.abc import Callable

from pygame import Vector2

from game.scene.close_up import loose, moves
from game.scene.close_up.actor import Actor, faster, slower
from game.scene.close_up.script import LYING, Script, Step

FACE_DOWN = LYING._replace(tumble=90, nod=-25, arm=5, off_arm=190, front=-3, back=-9, back_lift=7)
KNEELING = {"crouch": 17.0, "front": -8, "back": -14, "front_lift": 0, "lift": 0, "seat": 0}
_BEHEADING = 6  # the damage at which an edge takes a head off

# Each starts at a time, and returns the time at which he hits the ground.
Fall = Callable[[Script, Actor, float], float]


def _spot(man: Actor, time: float) -> float:
    """He falls from his own place or behind it, and never on to his foe."""
    return min(man.pose(time).x, 0)


def _toppled(script: Script, man: Actor, time: float) -> float:
    """Like a tree."""
    loose.knock_off_headgear(script, man, time)
    x = _spot(man, time)
    man.move(time, time + 0.14, LYING, tumble=-8, x=x - 3, arm=172, seat=1, bolt=0, lift=3)
    return man.then(0.36, LYING, faster, x=x - 18, arm=165, bolt=-60)


def _beheaded(script: Script, man: Actor, time: float) -> float:
    loose.knock_off_head(script, man, time, Vector2(-man.facing * 36, 175))
    man.move(time, time + 0.22, None, arm=20, off_arm=10, reach=15, off_reach=15, lean=0, grip=0)
    return man.then(0.3, FACE_DOWN, faster, x=_spot(man, time), bolt=-60)


def _knocked_flat(script: Script, man: Actor, time: float) -> float:
    """Off his feet, and backwards."""
    x = _spot(man, time)
    flying = LYING._replace(tumble=-62, lift=20, arm=85, off_arm=70, front=16, front_lift=12)
    man.move(time, time + 0.22, flying, slower, x=x - 15, bolt=-15)
    return man.then(0.24, LYING, faster, x=x - 24, bolt=-60)


def _folded(script: Script, man: Actor, time: float) -> float:
    """To his knees, and then on to his face."""
    clutching = {"arm": 170.0, "reach": 14, "off_arm": 165, "off_reach": 13, "grip": 0}
    man.move(time, time + 0.24, None, faster, lean=30, bolt=-20, **clutching, **KNEELING)
    return man.then(0.28, FACE_DOWN, faster, x=_spot(man, time) + 2, bolt=-70)


def _swept(script: Script, man: Actor, time: float) -> float:
    """His legs go from under him, and he turns right over."""
    x = _spot(man, time)
    over = FACE_DOWN._replace(tumble=150, lift=24, back_lift=14, front_lift=10, arm=60)
    man.move(time, time + 0.26, over, slower, x=x - 8, bolt=-20)
    return man.then(0.24, LYING, faster, tumble=270, x=x - 14, bolt=-70)


def _sat_down(script: Script, man: Actor, time: float) -> float:
    """He staggers back clutching his arm, sits, and lies back."""
    x = _spot(man, time)
    holding = {"arm": 185.0, "reach": 24, "off_arm": 150, "off_reach": 10, "grip": 0}
    man.move(time, time + 0.14, None, x=x - 10, front_lift=9, lean=-14, **holding)
    sitting = LYING._replace(tumble=-12, crouch=24, front=26, back=22, lean=-8, **holding)
    man.then(0.2, sitting, faster, x=x - 14, bolt=-30)
    return man.then(0.22, LYING, faster, x=x - 17, bolt=-80)


_BY_LOCATION: dict[str, Fall] = {
    "head": _toppled,
    "chest": _knocked_flat,
    "torso": _folded,
    "arms": _sat_down,
    "legs": _swept,
}
_BY_MOVE: dict[str, Fall] = {
    "heave": _knocked_flat,
    "clout": _toppled,
    "punch": _toppled,
    "thrust": _folded,
    "stab": _folded,
    "chop": _knocked_flat,
    "cut": _sat_down,
}


def fall_for(script: Script, step: Step) -> Fall:
    """The fall that suits the wound before it."""
    index = script.index(step)
    blow = [script.steps[n] for n in script.blow(index) if n < index]
    wound = next((each for each in reversed(blow) if each.caption.act == "wound"), None)
    if not wound:
        return _folded
    striker, _ = script.parts(wound)
    outfit, location = striker.outfit(wound.climax), wound.fact("location")
    if script.far_apart:
        return _BY_LOCATION.get(location, _toppled)
    move = moves.move_of(outfit.model, outfit.weapon)
    heavy = int(wound.event.facts.get("damage", 0)) >= _BEHEADING
    if location == "head" and move.cuts and heavy and script.blood:
        return _beheaded
    return _BY_LOCATION.get(location) or _BY_MOVE[move.name]


def go_down(script: Script, man: Actor, time: float, fall: Fall) -> float:
    loose.drop_weapon(script, man, time)
    loose.drop_shield(script, man, time + 0.05)
    landed = fall(script, man, time)
    man.then(0.09, None, slower, lift=4, bolt=-110)
    man.then(0.1, None, faster, lift=0, bolt=-160)
    man.then(0.5, bolt=-420)
    man.change(time, mood="hurt")
    man.change(landed, mood="dead")
    man.down = True
    script.show("dust", landed, 0.6, man.place(landed, "ground"), size=1.4)
    script.sound(landed, "fall", 3)
    return landed


def fall(script: Script, step: Step) -> None:
    man, other = script.parts(step)
    if man.down:
        return
    landed = go_down(script, man, step.start, fall_for(script, step))
    script.still_at(step, landed + 0.3)
    if other is not man and not other.down and step.staged and step.event.target == other.number:
        cheering = {"arm": 70.0, "reach": 26, "angle": 10, "lean": -8, "nod": -12, "grip": 0}
        other.move(landed, landed + 0.35, other.guard(landed), **cheering)
        other.change(landed + 0.1, mood="smug")
        other.recover(max(step.end, landed + 0.9))


def knock_out(script: Script, step: Step) -> None:
    _, man = script.parts(step)
    script.show_on("stars", step.start, 60, man, "crown")
    script.sound(step.start, "birds")
    if man.down:
        return
    man.change(step.start, mood="smug")
    limp = {"arm": 178.0, "reach": 25, "off_arm": 182, "off_reach": 25, "grip": 0, "angle": 160}
    man.move(step.start, step.start + 0.25, None, lean=16, nod=18, crouch=5, **limp)
    for lean in (-18, 14, -10):
        man.then(0.24, lean=lean, nod=lean)
    script.still_at(step, go_down(script, man, step.start + 1, _toppled) + 0.3)


def wake(script: Script, step: Step) -> None:
    man, _ = script.parts(step)
    man.down = False
    sitting = LYING._replace(tumble=-10, crouch=24, front=26, back=22, arm=20, reach=13)
    man.move(step.start, step.start + 0.3, sitting)
    man.change(step.start, mood="hurt")
    script.redress(man, step, step.start + 0.5)
    man.recover(step.start + 0.35)
    script.sound(step.start, "birds")
