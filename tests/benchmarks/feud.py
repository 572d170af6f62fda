"""Feuds with real battles: python -m tests.benchmarks.feud [FEUDS] [checked] [karl]

FEUDS is for each mode. Cards are dealt by their marks alone unless `checked` is given, which plays
their 40 games too and takes forty times as long. `karl` gives the first house to that player.
Ctrl-C stops early and gives the results so far. `dealing` measures only what three cards cost,
and `N cards` only how honest N checked cards of each goal and mode are.
"""

import sys
import time
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import combinations, count, islice, product
from statistics import fmean, median, quantiles, stdev

from game import campaign
from game.analysis.simulation import play_out
from game.campaign import men, simulation, staging, years
from game.generate.battles import measure
from game.generate.goals import GOALS
from game.rules import RULE_SETS
from tests.campaign.reading import repeated_sentences, strangers_in


def play(seed, rules, games, players):
    """The feud, how many prompts came before each battle, and its band's last mean rank."""
    feud, prompts, rank = campaign.begin(seed, rules, players), [0], 0
    while question := campaign.waiting(feud):
        if isinstance(question, campaign.Decision):
            feud = campaign.choose(feud, question.default)
            prompts[-1] += 1
        elif isinstance(question, campaign.Work):
            feud = campaign.dealt(feud, years.deal_the_default(feud, games))
        else:
            rank = fmean(man.rank for man in men.band(feud, 0))
            match = play_out(question.setup, question.players, question.seed)
            feud = campaign.fought(feud, match.record)
            prompts.append(0)
    return feud, prompts[:-1], rank


def mean(values, scale=1):
    values = [scale * value for value in values]
    spread = 1.96 * stdev(values) / len(values) ** 0.5 if len(values) > 1 else float("nan")
    return f"{fmean(values):.1f} ± {spread:.1f} (n={len(values)})" if values else "none"


def score(fought):
    return 0.5 if fought.winner is None else 1 - fought.winner


def shares(items):
    counted = Counter(items)
    return ", ".join(f"{key} {n / counted.total():.0%}" for key, n in counted.most_common())


def has_a_story(feud):
    kinds = Counter(entry.kind for entry in feud.ledger)
    met = Counter(man for each in feud.battles for man in each.card.men[1] if man >= 0)
    return kinds["revenge"] + kinds["avenges"] > 0, kinds["nickname"] >= 3, max(met.values()) >= 3


def fairness(feuds):
    for rules in RULE_SETS:
        own = [feud for feud in feuds if feud.rules == rules]
        maimings = (sum(len(man.maimings) for man in f.men if man.house == 0) for f in own)
        print(f"Maimings, {rules}: {mean(maimings)}")
        print(f"The Reckoning's odds, {rules}: {mean((f.battles[-1].card.odds for f in own), 100)}")
        print(f"Wins the Reckoning, {rules}: {mean((score(f.battles[-1]) for f in own), 100)}")
    print(f"Wins the Reckoning: {mean((score(f.battles[-1]) for f in feuds), 100)}")
    for label, wins in (("Lost", 0), ("Won", 3)):
        own = [feud for feud in feuds if sum(simulation.won(feud)[:3]) == wins]
        odds = mean((feud.battles[-1].card.odds for feud in own), 100)
        print(f"{label} 1-3: wins it {mean((score(f.battles[-1]) for f in own), 100)}, at {odds}")
    cuts = quantiles([feud.battles[-1].card.odds for feud in feuds], n=20)
    print(f"Its odds, 5th to 95th percentile: {cuts[0]:.0%} to {cuts[-1]:.0%}")


def honesty(feuds):
    errors = defaultdict(list)
    for feud in feuds:
        for each in feud.battles:
            error, card = score(each) - each.card.odds, each.card
            errors["all ventures" if card.kind == "venture" else "all meetings"].append(error)
            if card.kind == "venture":
                errors[f"{feud.rules} {card.goal}"].append(error)
                errors[f"all {card.goal}"].append(error)
            else:
                errors[f"{card.key}, for its aggressor"].append(-error if card.aggressor else error)
    for label, values in sorted(errors.items()):
        print(f"Won less shown, {label}: {mean(values, 100)}")


def variety(feuds):
    goals = [len({each.card.goal for each in feud.battles}) for feud in feuds]
    places = [len({each.card.place for each in feud.battles}) for feud in feuds]
    print(f"Four goals or more: {mean((n >= 4 for n in goals), 100)}")
    print(f"Four kinds of board or more: {mean((n >= 4 for n in places), 100)}")
    keys = [{each.card.key for each in f.battles if each.card.kind == "venture"} for f in feuds]
    print(f"Ventures shared: {fmean(len(a & b) / 6 for a, b in combinations(keys, 2)):.0%}")
    print(f"Finales: {shares(feud.battles[-1].card.key for feud in feuds)}")
    print(f"Endings: {shares(campaign.ending(feud, 0)[0] for feud in feuds)}")
    for rules in RULE_SETS:
        battles = [each for feud in feuds if feud.rules == rules for each in feud.battles]
        late = mean((each.at_limit and each.how != "hold-out" for each in battles), 100)
        print(
            f"{rules}: ended by the limit {late}; median {median(b.rounds for b in battles)} rounds"
        )


def stories(feuds):
    revenge, names, foe = zip(*map(has_a_story, feuds), strict=True)
    print(f"A revenge {mean(revenge, 100)}; three nicknames {mean(names, 100)}")
    print(f"A foe met three times {mean(foe, 100)}")
    print(f"All three: {mean((all(has_a_story(feud)) for feud in feuds), 100)}")
    sagas = [campaign.saga(feud) for feud in feuds]
    lengths = [len(each.text.split()) for saga in sagas for each in saga.chapters if each.battle]
    outside = sum(not 80 <= length <= 150 for length in lengths)
    print(f"Chapters of {min(lengths)} to {max(lengths)} words; {outside} outside 80-150")
    print(f"Repeated sentences: {sum(len(repeated_sentences(saga)) for saga in sagas)}")
    print(f"Men named in a chapter but not its ledger: {sum(len(strangers_in(f)) for f in feuds)}")


def dealing():
    """In processor time, as a number of games of the cards that were dealt."""
    for rules in RULE_SETS:
        feud = campaign.begin(1, rules)
        while not isinstance(question := campaign.waiting(feud), campaign.Work):
            feud = campaign.choose(feud, question.default)
        start = time.process_time()
        cards = staging.deal(feud)
        dealt = time.process_time()
        for seed in range(20):
            for card in cards:
                play_out(card.setup, ("thrall", "thrall"), seed)
        game = (time.process_time() - dealt) / 60
        print(f"Dealing, {rules}: {dealt - start:.1f} s, or {(dealt - start) / game:.0f} games")


def honest_cards(each):
    """Checked cards from feuds at any stage, against 20 new games of each."""
    errors = defaultdict(list)
    for rules, goal in product(RULE_SETS, GOALS):
        for feud, card in islice(cards_for(rules, goal), each):
            card = staging.staged(feud, card)
            error = measure(card.setup, 20, seed=feud.seed + 1) - card.odds
            for label in ("all", rules, goal, f"{rules} {goal}"):
                errors[label].append(error)
    for label, values in sorted(errors.items()):
        print(f"Won less shown, {label}: {mean(values, 100)}")


def cards_for(rules, goal):
    for seed in count():
        battle = (1, 2, 4, 5, 7, 8)[seed % 6]
        feud = simulation.rolled(campaign.begin(seed, rules), until=battle)
        yield from ((feud, card) for card in feud.cards if card.goal == goal)


def main(each, flags):
    games = None if "checked" in flags else 0
    players = ("karl" if "karl" in flags else "thrall"), "thrall"
    seeds = ((3 * n + i, rules) for n in range(each) for i, rules in enumerate(RULE_SETS))
    played = []
    with suppress(KeyboardInterrupt):
        for seed, rules in seeds:
            played.append(play(seed, rules, games, players))
    feuds, prompts, ranks = zip(*played, strict=True)
    print("Percentages and means, with 95% intervals.")
    fairness(feuds)
    own = [[man for man in feud.men if man.house == 0] for feud in feuds]
    print(f"Deaths: {mean(sum(man.fate == 'dead' for man in each) for each in own)}")
    print(f"Maimings: {mean(sum(len(man.maimings) for man in each) for each in own)}")
    left = (sum(m.origin == "founder" and m.fate == "living" for m in each) for each in own)
    print(f"Founders left: {mean(left)}; rank at the Reckoning: {mean(ranks)}")
    print(f"Prompts before a battle: median {median(n for each in prompts for n in each)}")
    honesty(feuds)
    variety(feuds)
    stories(feuds)


if __name__ == "__main__":
    if "dealing" in sys.argv:
        dealing()
    elif "cards" in sys.argv:
        honest_cards(int(sys.argv[1]))
    else:
        main(int(sys.argv[1]) if sys.argv[1:] else 200, sys.argv[2:])
