"""Which act goes with each name in assets/saga/close-ups.toml."""

from collections.abc import Callable, Sequence

from game.core.battle import AnyBattle
from game.scene.close_up import blows, defences, falls, spectacles
from game.scene.close_up.script import Script, Step


def _dice_only(script: Script, step: Step) -> None:
    """Nothing to act, or else the blow that it belongs to has seen to it."""


ACTS: dict[str, Callable[[Script, Step], None]] = {
    "strike": blows.strike,
    "bash": blows.strike,
    "knee": blows.knee,
    "shoot": blows.shoot,
    "dice": _dice_only,
    "shield-fails": _dice_only,
    "parry-fails": _dice_only,
    "locate": _dice_only,
    "block": defences.block,
    "parry": defences.parry,
    "gear-holds": defences.gear_holds,
    "break": defences.breakage,
    "armour": defences.armour,
    "wound": defences.wound,
    "fall": falls.fall,
    "knock-out": falls.knock_out,
    "wake": falls.wake,
    "ghastly-accident": spectacles.ghastly_accident,
    "last-words": spectacles.last_words,
    "dying": spectacles.dying,
    "hurt-leg": spectacles.hurt_leg,
    "hurt-arm": spectacles.hurt_arm,
    "scratch": spectacles.scratch,
    "insult": spectacles.insult,
    "deed": spectacles.deed,
    "pluck": spectacles.pluck,
    "berserk": spectacles.berserk,
    "song": spectacles.song,
    "ancestors-stir": spectacles.ancestors_stir,
    "swig": spectacles.swig,
    "boast": spectacles.boast,
    "lose-hand": spectacles.lose_hand,
    "lose-eye": spectacles.lose_eye,
    "lose-looks": spectacles.lose_looks,
    "brawl": spectacles.brawl,
    "mind-blow": spectacles.mind_blow,
    "shrug-off": spectacles.shrug_off,
    "mend": spectacles.mend,
}


def write_script(before: AnyBattle, steps: Sequence[Step], blood: bool) -> Script:
    script = Script(before, steps, blood)
    for step in steps:
        if step.staged or step.caption.strikes:
            script.hush(step.start + 0.15)
        ACTS[step.caption.act](script, step)
    return script
