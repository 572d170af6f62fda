"""Which act goes with each name in assets/saga/close-ups.toml."""

from collections.abc import Callable, Sequence

from game.core.battle import AnyBattle
from game.scene.close_up import blows, defences, falls, maimings, mishaps, talents, triumphs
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
    "ghastly-accident": mishaps.ghastly_accident,
    "last-words": mishaps.last_words,
    "dying": mishaps.dying,
    "hurt-leg": mishaps.hurt_leg,
    "hurt-arm": mishaps.hurt_arm,
    "scratch": mishaps.scratch,
    "insult": triumphs.insult,
    "deed": triumphs.deed,
    "pluck": triumphs.pluck,
    "berserk": triumphs.berserk,
    "song": triumphs.song,
    "ancestors-stir": triumphs.ancestors_stir,
    "swig": triumphs.swig,
    "boast": triumphs.boast,
    "lose-hand": maimings.lose_hand,
    "lose-eye": maimings.lose_eye,
    "lose-looks": maimings.lose_looks,
    "brawl": maimings.brawl,
    "mind-blow": talents.mind_blow,
    "shrug-off": talents.shrug_off,
    "mend": talents.mend,
}


def write_script(before: AnyBattle, steps: Sequence[Step], blood: bool) -> Script:
    script = Script(before, steps, blood)
    for step in steps:
        if step.staged or step.caption.strikes:
            script.hush(step.start + 0.15)
        ACTS[step.caption.act](script, step)
    return script
