"""Kill a feud at random moments: python -m tests.files.feud_kills 100

Each life continues the feud of the life before, in and between battles. The player reports every
step before it is saved, and the file found afterwards must hold the last one reported or the one
before. A feud that ends must be the one that its seed gives with no kills.
"""

import os
import sys
import tempfile
import time
from contextlib import suppress
from hashlib import sha256
from random import Random

import msgspec

from game import campaign
from game.ai import computer
from game.core.match import Match
from game.files import feuds
from game.rules import rule_set
from tests.campaign.feuds import step
from tests.files.saves.kills import _context, position


def where(feud, match):
    return sha256(msgspec.json.encode(feud, order="sorted")).hexdigest(), match and position(match)


def moves(feud, match=None):
    """Each state in turn, with the match if a battle is under way."""
    while question := campaign.waiting(feud):
        if not isinstance(question, campaign.Fight):
            feud = step(feud)
        elif match is None:
            match = Match.begin(rule_set(feud.rules), question.setup, question.seed)
        elif match.question:
            # A new player for each question, so that he remembers nothing that a kill would lose.
            player = computer("thrall", question.seed, match.question.side)
            match.answer(player.choose(match.rules, match.battle, match.question))
        else:
            feud, match = campaign.fought(feud, match.record), None
        yield feud, match


def resumed(path):
    kept = feuds.read(path, campaign.Feud)
    battle = kept.battle()
    return kept, battle and battle.resume()


def live(home, seed, pipe):
    os.environ["ERIK_HOME"] = home
    while True:
        if found := feuds.latest():
            kept, match = resumed(found.path)
        else:
            kept, match = feuds.FeudFile.new(campaign.begin(seed := seed + 1), "feud"), None
            pipe.send(where(kept.feud, None))
            assert not kept.save(kept.feud)
        for feud, now in moves(kept.feud, match):
            pipe.send(where(feud, now))
            assert not (kept.save_battle(now) if now else kept.save(feud))


def kill(times, random, longest=30):
    """How often the step being saved was lost, and how many feuds ended. Any other loss asserts."""
    lost, context, last = 0, _context(), None
    for life in range(times):
        ear, mouth = context.Pipe(duplex=False)
        player = context.Process(target=live, args=(os.environ["ERIK_HOME"], life * 1000, mouth))
        player.start()
        mouth.close()
        reported = [last, *(ear.recv() for _ in range(random.randint(2, longest)))]
        time.sleep(random.uniform(0, 0.004))
        assert player.is_alive()
        player.kill()
        player.join()
        with ear, suppress(EOFError, OSError):
            while True:
                reported.append(ear.recv())
        found = feuds.kept_feuds()
        assert not any(each.fault for each in found)
        kept, match = resumed(found[0].path)
        last = where(kept.feud, match)
        assert last in reported[-2:], f"life {life}: {last} after {reported[-3:]}"
        lost += last != reported[-1]
    ended = [feuds.read(each.path, campaign.Feud) for each in feuds.kept_feuds() if each.over]
    for kept in ended:
        *_, (unbroken, _) = moves(campaign.begin(kept.feud.seed))
        assert kept.feud == unbroken
        assert all(kept.records())
    return lost, len(ended)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ERIK_HOME"] = folder
        lost, ended = kill(int(sys.argv[1]), Random())
    print(f"Resumed after all {sys.argv[1]} kills, {lost} times before the step being saved.")
    print(f"{ended} feuds ended, each as its seed gives with no kills.")
