"""How a report owns up to the umpire's hand: once at its head, and by marking the exceptions."""

from collections.abc import Sequence

from game.analysis.chronicle import Chronicle
from game.export.prose import Chapter, Sentence

_MARK = "*"


class UmpiresNote:
    def __init__(self, chronicle: Chronicle, chapters: Sequence[Chapter]) -> None:
        self._events = chronicle.events
        told = [s for chapter in chapters for paragraph in chapter.paragraphs for s in paragraph]
        his = sum(map(self._is_his, told))
        rolled = sum(self._is_rolled(sentence) for sentence in told if not self._is_his(sentence))
        self._mostly_his = his > rolled and 2 * his > sum(bool(s.events) for s in told)
        self.words = ""
        if self._mostly_his:
            self.words = "This battle was entered by the umpire's hand"
            self.words += f", but for the dice that are marked {_MARK}." if rolled else "."
        elif his:
            self.words = f"What is marked {_MARK} was entered by the umpire's hand."
        elif any(event.by_umpire for event in self._events):
            self.words = "The umpire had a hand in this battle."

    def _is_his(self, sentence: Sentence) -> bool:
        return any(self._events[index].by_umpire for index in sentence.events)

    def _is_rolled(self, sentence: Sentence) -> bool:
        return any(self._events[index].rolls for index in sentence.events)

    def marked(self, sentence: Sentence) -> str:
        his = self._is_his(sentence)
        exception = self._is_rolled(sentence) and not his if self._mostly_his else his
        return sentence.words + _MARK * exception
