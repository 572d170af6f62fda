"""What every rule set must do in any legal game. Each one's tests call `conform`."""

import pickle
from itertools import combinations, pairwise

from game.ai import computer
from game.core.contact import gap
from game.core.deployment import muster
from game.core.dice import Roll
from game.core.geometry import between, distance, inside, nearest_on
from game.core.ground import outline
from game.core.match import Match
from game.core.record import Record, fingerprint
from game.core.verifying import verify
from game.rules import rule_set
from game.saga import line_of, prompt_of

LONGEST = 20_000
SLACK = 0.75  # sampled points are rounded


def conform(setup, seed, players=("random", "random")):
    """Play one game question by question, checking all the way. Returns the match."""
    rules = rule_set(setup.rules)
    match = Match.begin(rules, setup, seed, players)
    minds = [computer(name, seed, side) for side, name in enumerate(players)]
    for action in rules.actions.values():
        check_words(action, match.battle, match.battle.figures[0])
    for number in range(LONGEST):
        if match.question is None:
            break
        if number % 5 == 0:
            check_offers(rules, match.battle, match.question)
        if number % 25 == seed % 25:
            check_resumes(rules, match)
        match.answer(minds[match.question.side].choose(rules, match.battle, match.question))
    assert match.battle.result, "the battle never ended"
    assert match.battle.round <= setup.round_limit
    check_events(match)
    verify(rules, match.record)

    again = Match(rules, Record(rules.revision, seed, players, muster(rules, setup, seed)))
    again.play(*(computer(name, seed, side) for side, name in enumerate(players)))
    assert again.record == match.record, "the same seed gave another game"
    return match


def check_offers(rules, battle, question):
    assert prompt_of(battle, question)
    open_actions = 0
    for number in question.figures:
        figure = battle.figures[number]
        assert figure.side == question.side
        assert rules.card(battle, figure).full > 0
        assert rules.model(battle, figure).radius == figure.radius
        for offer in rules.offers(battle, question, figure):
            open_actions += not offer.refusal
            if number == question.figures[0]:
                check_words(offer.action, battle, figure, next(iter(offer.choices), None))
            for choice in offer.choices:
                assert rules.refusal(battle, question, choice) == ""
    assert open_actions or question.phase, "a question has no answer"


def check_words(action, battle, figure, choice=None):
    """Every action gives its effect, cost and odds as sentences, and a roll's odds as figures."""
    words = action.explain(battle, figure, choice)
    for part in (words.effect, words.cost, words.odds):
        assert part.endswith(".") and not part[0].islower(), f"{action.verb} says {part!r}"
    if choice and action.attack:
        assert "%" in words.odds, f"{action.verb} gives no odds"


def check_resumes(rules, match):
    resumed = Match(rules, pickle.loads(pickle.dumps(match.record)))
    assert resumed.question == match.question
    assert fingerprint(resumed.battle) == fingerprint(match.battle)
    assert len(resumed.events) == len(match.events)


def check_events(match):
    rolled = [a for entry in match.record.line() for a in entry.answers if isinstance(a, Roll)]
    assert [roll for event in match.events for roll in event.rolls] == rolled, "a roll went untold"
    before = match.record.start
    check_bases(before)
    for event in match.events:
        line = line_of(event)
        assert line.say and not line.makeshift, event.kind
        for roll in event.rolls:
            assert all(str(face) in line.why for face in roll.faces), f"{event.kind} hides its dice"
        if any(a.at != b.at for a, b in zip(before.figures, event.after.figures, strict=True)):
            check_bases(event.after)
        if line.cue == "move":
            check_path(event)
        before = event.after


def check_bases(battle):
    standing = [figure for figure in battle.figures if figure.on_table]
    assert all(gap(a, b) >= -1e-9 for a, b in combinations(standing, 2)), "bases overlap"
    for figure in standing:
        check_clear(battle.setup.board, figure.at, figure.radius)


def check_path(event):
    """By sampling, so that this shares no shortcut with the rules."""
    battle = event.after
    mover = battle.figures[event.actor]
    assert event.path[-1] == mover.at
    for a, b in pairwise(event.path):
        steps = int(distance(a, b) / 20) + 1
        for step in range(steps):
            point = between(a, b, step / steps)
            check_clear(battle.setup.board, point, mover.radius - SLACK)
            for other in battle.figures:
                if other.on_table and other.id != mover.id:
                    assert distance(point, other.at) >= mover.radius + other.radius - SLACK


def check_clear(board, point, radius):
    assert radius <= point[0] <= board.width - radius
    assert radius <= point[1] <= board.height - radius
    for shape in (*board.of("impassable"), *board.of("obstacle")):
        solid = shape.terrain == "impassable"
        assert not (solid and inside(point, shape.points))
        nearest = min(distance(point, nearest_on(point, a, b)) for a, b in outline(shape))
        assert nearest >= radius + (0 if solid else 12.5) - 1e-9, f"a base is in the {shape.look}"
