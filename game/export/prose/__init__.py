"""A battle in prose: a chapter for each round, and a sentence for each blow that mattered."""

from game.export.prose.teller import Chapter, Paragraph, Sentence, chapters

__all__ = ["Chapter", "Paragraph", "Sentence", "chapters"]
