"""The Feud: a campaign of nine battles between two houses. docs/feud.md describes it."""

from game.campaign.ledger import condensed, headlines, story, words
from game.campaign.men import deeds_needed, grudges, recruit, survivors, title
from game.campaign.questions import Decision, Fight, Option, Work
from game.campaign.saga import Chapter, Saga, ending, saga, title_of
from game.campaign.state import Card, Entry, Feud, Man
from game.campaign.years import begin, choose, dealt, fought, waiting

__all__ = [
    "Card",
    "Chapter",
    "Decision",
    "Entry",
    "Feud",
    "Fight",
    "Man",
    "Option",
    "Saga",
    "Work",
    "begin",
    "choose",
    "condensed",
    "dealt",
    "deeds_needed",
    "ending",
    "fought",
    "grudges",
    "headlines",
    "recruit",
    "saga",
    "story",
    "survivors",
    "title",
    "title_of",
    "waiting",
    "words",
]
