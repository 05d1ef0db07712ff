"""Which words of a source a rewrite has changed."""

from difflib import SequenceMatcher

from models.rewriter.words import Words, split, straighten


def changed_words(words: Words, rewrite: str) -> set[int]:
    """The indexes of the words that the rewrite does not keep as they are."""
    source, target = ([straighten(word.text) for word in side] for side in (words, split(rewrite)))
    blocks = SequenceMatcher(None, source, target, autojunk=False).get_matching_blocks()
    kept = {start + n for start, _, size in blocks for n in range(size)}
    return set(range(len(words))) - kept
