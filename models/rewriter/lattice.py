"""All the rewrites that the licensed edits allow, as an automaton over GPT-2's tokens."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from models.rewriter.edits import Edit, capitalise, leads
from models.rewriter.licences import OPEN_LIST
from models.rewriter.words import Words

Tokens = tuple[int, ...]
_JOINING = ("and", "or", "nor", ",")


class Place(NamedTuple):
    """A point between words of the source."""

    position: int
    owed: str = ""  # The "and I" of a joint subject, still to be said.
    vacated: int | None = None  # A dropped word, whose spacing and capital the next one takes.


class Thread(NamedTuple):
    """One reading of the tokens so far: it says `rest`, and is then at `place`."""

    rest: Tokens
    place: Place | None  # None after the end of the text.


class Reading(NamedTuple):
    """The exact text that a thread spells, and the source words that it changes and keeps."""

    text: str = ""
    changed: tuple[int, ...] = ()
    kept: tuple[int, ...] = ()

    def then(self, more: "Reading") -> "Reading":
        return Reading(self.text + more.text, self.changed + more.changed, self.kept + more.kept)


# Each live thread with its reading. Earlier threads are the rules' preference.
State = dict[Thread, Reading]


class Lattice:
    """Walks from the first word to the last, copying a word or taking an edit at each step."""

    def __init__(
        self,
        words: Words,
        *,
        licensed: list[Edit],
        drafted: list[Edit],
        encode: Callable[[str], Tokens],
        end_token: int,
    ) -> None:
        self._words = words
        self._encode = encode
        self._end_token = end_token
        copies = [Edit(n, n + 1, word.text) for n, word in enumerate(words)]
        self._edits: dict[int, list[Edit]] = defaultdict(list)
        for edit in dict.fromkeys([*drafted, *copies, *licensed]):
            self._edits[edit.start].append(edit)
        self._threads: dict[Place, State] = {}

    def start(self) -> State:
        return self._threads_from(Place(0))

    def advance(self, state: State, token: int) -> State:
        """The state after saying a token; empty if the token is not allowed."""
        following: State = {}
        for thread, reading in state.items():
            if thread.rest[:1] != (token,):
                continue
            if len(thread.rest) > 1 or thread.place is None:
                following.setdefault(Thread(thread.rest[1:], thread.place), reading)
            else:
                for onward, more in self._threads_from(thread.place).items():
                    following.setdefault(onward, reading.then(more))
        return following

    @staticmethod
    def choices(state: State) -> list[int]:
        """The tokens that may come next, the rules' choice first; none once the text has ended."""
        return list(dict.fromkeys(thread.rest[0] for thread in state if thread.rest))

    @staticmethod
    def text(state: State) -> str:
        """What a finished walk spells."""
        return next(iter(state.values())).text

    def spell(self, target: str, *, same: Callable[[str], str]) -> list[int] | None:
        """The tokens of a walk that gives this text under `same`, if there is one."""
        goal = same(target)
        walks: list[tuple[Place, str, list[int]]] = [(Place(0), "", [])]
        while walks:
            place, text, tokens = walks.pop()
            for thread, more in reversed(self._threads_from(place).items()):
                said = same(text + more.text)
                if thread.place is None and said == goal:
                    return [*tokens, *thread.rest]
                if thread.place is not None and goal.startswith(said):
                    walks.append((thread.place, text + more.text, [*tokens, *thread.rest]))
        return None

    def _threads_from(self, place: Place) -> State:
        if place not in self._threads:
            threads: State = {}
            for step, onward in self._steps(place):
                if not step.text:
                    for thread, more in self._threads_from(onward).items():
                        threads.setdefault(thread, step.then(more))
                    continue
                # To GPT-2 the first word follows a space, as the others do.
                is_first = 0 in (place.position, place.vacated)
                tokens = self._encode(f" {step.text}" if is_first else step.text)
                threads.setdefault(Thread(tokens, onward), step)
            if place.position == len(self._words) and not place.owed:
                threads[Thread((self._end_token,), None)] = Reading()
            self._threads[place] = threads
        return self._threads[place]

    def _steps(self, place: Place) -> Iterator[tuple[Reading, Place]]:
        """What can be said next, with its spacing, and where that leads. No step is a dead end."""
        words, (index, owed, vacated) = self._words, place
        word = words.at(index)
        if owed == OPEN_LIST and word.key == "and" and not word.quoted and vacated is None:
            yield Reading("" if words[index - 1].key == "," else ","), Place(index + 1, "and I")
            return
        if owed not in ("", OPEN_LIST) and vacated is None and words[index - 1].key != "and":
            if word.space or not word.is_word:
                yield from self._repayments(place)
            if not word.is_word and (index + 1 >= len(words) or words[index + 1].opens_sentence):
                return  # The sentence ends here, so the debt is due.
        seat = word if vacated is None else words[vacated]
        for edit in self._edits[index]:
            # A joining word moves, which is neither a change nor a copy.
            span = tuple(n for n in range(index, edit.end) if words[n].key not in _JOINING)
            if edit.text and not (owed == OPEN_LIST and "and" in words.keys(index + 1, edit.end)):
                text = capitalise(edit.text) if vacated is not None and leads(seat) else edit.text
                if edit.text != word.text or edit.end > index + 1:
                    yield Reading(seat.space + text, changed=span), Place(edit.end, owed)
                else:
                    kept = span if vacated is None else ()
                    yield Reading(seat.space + text, kept=kept), Place(edit.end, owed)
            elif not edit.text and not owed:
                seat_index = index if vacated is None else vacated
                onward = Place(edit.end, edit.owes, seat_index if word.is_word else vacated)
                yield Reading(changed=span), onward

    def _repayments(self, place: Place) -> Iterator[tuple[Reading, Place]]:
        yield Reading(f" {place.owed}"), Place(place.position)
        if self._words.at(place.position).key != "," and self._words[place.position - 1].key != ",":
            yield Reading(f", {place.owed}"), Place(place.position)
