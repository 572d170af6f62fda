"""Checks on a saga, as a reader with the ledger beside him would make them."""

import re
from collections import Counter

from game import campaign


def repeated_sentences(saga):
    texts = [*saga.genealogy, *(each.text for each in saga.chapters), saga.ending[1]]
    texts += [line for _, line in saga.closing]
    sentences = Counter(each for text in texts for each in re.split(r"(?<=\.) ", text))
    return [sentence for sentence, count in sentences.items() if count > 1]


def strangers_in(feud):
    """The men whom a chapter names, although the ledger says nothing of them at that time."""
    found = []
    for chapter in (each for each in campaign.saga(feud).chapters if each.battle):
        entries = [e for e in feud.ledger if 0 <= chapter.battle - e.battle <= 1]
        known = {e.man for e in entries} | {e.other for e in entries}
        said = " ".join(str(fact) for entry in entries for fact in entry.facts.values())
        for man in feud.men:
            if re.search(rf"\b{man.name}\b", chapter.text) and man.id not in known:
                found += [] if man.name in said else [(chapter.battle, man.name)]
    return found
