"""GUM (Zeldes, 2017): rewrites that follow from people's labels of coreference and syntax."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from udapi import Document

from models.rewriter import lexicon, verbs
from models.rewriter.derivation.pairs import Pair, pair
from models.rewriter.edits import Edit, edited, replace
from models.rewriter.speaker import PRONOUN_FORMS, Speaker
from models.rewriter.words import Words, split

_MAX_WORDS = 5


def gum_pairs(path: Path) -> Iterator[Pair]:
    """Each named person as the persona, in each sentence that holds a pronoun of their gender."""
    for entity in Document(str(path)).coref_entities:
        if not (speaker := _speaker(entity)):
            continue
        first, last = (entity.mentions[n].words[0].root.bundle.number for n in (0, -1))
        bundles = entity.mentions[0].words[0].root.document.bundles
        trees = [bundle.trees[0] for bundle in bundles[first - 1 : last]]
        for n, tree in enumerate(trees):
            words = split(tree.text)
            forms = PRONOUN_FORMS[speaker.pronouns]
            mentions = [m for m in entity.mentions if m.words[0].root is tree]
            context = trees[max(n - 2, 0) : n]
            is_in_view = mentions or any(m.words[0].root in context for m in entity.mentions)
            if is_in_view and any(word.key in forms for word in words):
                edits = _edits(words, tree, mentions)
                if edits is not None:
                    before = " ".join(earlier.text for earlier in context)
                    yield pair(speaker, tree.text, [edited(words, edits)], before)


def _speaker(entity: Any) -> Speaker | None:
    texts = [[node.form for node in mention.words] for mention in entity.mentions]
    genders = Counter(
        pronouns
        for pronouns in ("he", "she")
        for text in texts
        if len(text) == 1 and text[0].lower() in PRONOUN_FORMS[pronouns]
    )
    names = [
        " ".join(node.form for node in mention.words)
        for mention in entity.mentions
        if all(node.upos == "PROPN" for node in mention.words) and len(mention.words) < 4
    ]
    return (
        Speaker(max(names, key=len), next(iter(genders))) if names and len(genders) == 1 else None
    )


def _edits(words: Words, tree: Any, mentions: list[Any]) -> list[Edit] | None:
    """None where the labels do not settle the rewrite: plurals, reports, long mentions."""
    spans = _spans(words, tree)
    if not spans or any(w.key in lexicon.PLURAL or w.key in ("i", "my", "me") for w in words):
        return None
    edits = []
    for mention in mentions:
        nodes = mention.words
        head = next(node for node in nodes if node.parent not in nodes)
        start, end = spans[nodes[0]][0], spans[nodes[-1]][1]
        if words[start].quoted or mention.other["link"] == "pred":
            continue
        is_plain = len(nodes) <= _MAX_WORDS and (head.upos in ("PRON", "PROPN"))
        is_joint = any(child.udeprel in ("conj", "appos") for child in head.children)
        is_subject = head.udeprel == "nsubj"
        is_report = is_subject and head.parent.form.lower() in lexicon.REPORTING_VERBS
        if is_joint or is_report or not is_plain:
            return None
        if is_subject:
            edits.append(replace(words, start, end, "I"))
            for verb in _agreeing(head.parent):
                if not (form := verbs.first_person(words[spans[verb][0]].key)):
                    return None
                edits.append(replace(words, *spans[verb], form))
        elif head.deprel == "nmod:poss":
            edits.append(replace(words, start, end, "my"))
        elif head.udeprel in ("obj", "iobj", "obl"):
            edits.append(replace(words, start, end, "myself" if head.feats["Reflex"] else "me"))
        else:
            return None
    return sorted(set(edits), key=lambda edit: edit.start)


def _agreeing(predicate: Any) -> Iterator[Any]:
    """The third-person present verbs of a predicate, and of those joined to it."""
    helpers = [child for child in predicate.children if child.udeprel in ("aux", "cop")]
    yield from (node for node in (predicate, *helpers) if node.xpos == "VBZ")
    for child in predicate.children:
        if child.udeprel == "conj" and not any("subj" in c.deprel for c in child.children):
            yield from _agreeing(child)


def _spans(words: Words, tree: Any) -> dict[Any, tuple[int, int]]:
    """The words that each of GUM's tokens overlaps; empty if a token is not in the text."""
    spans, offsets, position = {}, words.offsets(), 0
    for node in tree.descendants:
        start = tree.text.find(node.form, position)
        if start < 0:
            return {}
        position = start + len(node.form)
        spans[node] = sum(n <= start for n in offsets) - 1, sum(n < position for n in offsets)
    return spans
