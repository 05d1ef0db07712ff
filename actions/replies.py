"""The actions that data/rules.yml names."""

from rasa_sdk import Tracker

from actions.base import PERSONA_KEY, HostAction, PersonaAction, message
from knowledge.host import Host
from knowledge.memory import Memory, Reply
from knowledge.names import resolve
from knowledge.turn import Turn


class Answer(PersonaAction):
    def name(self) -> str:
        return "action_answer"

    def speak(self, turn: Turn, tracker: Tracker) -> Reply:
        return turn.answer(message(tracker))


class TellMore(PersonaAction):
    def name(self) -> str:
        return "action_tell_more"

    def speak(self, turn: Turn, tracker: Tracker) -> Reply:
        return turn.more()


class RandomFact(PersonaAction):
    def name(self) -> str:
        return "action_random_fact"

    def speak(self, turn: Turn, tracker: Tracker) -> Reply:
        return turn.random_fact(seed=tracker.sender_id)


class Introduce(PersonaAction):
    def name(self) -> str:
        return "action_introduce"

    def speak(self, turn: Turn, tracker: Tracker) -> Reply:
        return turn.introduce()


class Repeat(PersonaAction):
    def name(self) -> str:
        return "action_repeat"

    def speak(self, turn: Turn, tracker: Tracker) -> Reply:
        return turn.repeat()


class Cite(PersonaAction):
    def name(self) -> str:
        return "action_cite"

    def speak(self, turn: Turn, tracker: Tracker) -> Reply:
        return turn.cite()


class SmallTalk(PersonaAction):
    def name(self) -> str:
        return "action_small_talk"

    def speak(self, turn: Turn, tracker: Tracker) -> Reply:
        return turn.small_talk(tracker.latest_message["intent"]["name"])


class ListPersonas(HostAction):
    def name(self) -> str:
        return "action_list_personas"

    def reply(self, host: Host, memory: Memory, tracker: Tracker) -> Reply:
        return host.list_personas(memory, message(tracker))


class SwitchPersona(HostAction):
    """A channel names the persona beside the intent; a visitor, somewhere in the message."""

    def name(self) -> str:
        return "action_switch_persona"

    def reply(self, host: Host, memory: Memory, tracker: Tracker) -> Reply:
        if slug := tracker.latest_message.get(PERSONA_KEY):
            return host.start(memory, resolve(host.store, slug))
        return host.switch(memory, message(tracker))
