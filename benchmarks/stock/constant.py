"""The least that an action can do."""

from typing import Any

from rasa_sdk import Action


class Constant(Action):
    def name(self) -> str:
        return "action_answer"

    def run(self, dispatcher: Any, tracker: Any, domain: Any) -> list[Any]:
        dispatcher.utter_message(text="I was born long ago.")
        return []
