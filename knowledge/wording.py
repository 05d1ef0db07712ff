"""All that a persona says besides its facts. None of it is about the persona's life."""

from collections.abc import Sequence

MAX_MESSAGE_LENGTH = 2_000
TOO_LONG = (
    f"That message is over {MAX_MESSAGE_LENGTH:,} characters long; please send a shorter one."
)
FAILURE = "Sorry, something went wrong on my side. Please try again."

WELCOME = "Hello, I'm {name}. {offer}"
DEFAULT_PERSONA = '(You\'re talking to {name}. Ask "who can I talk to?" for others.)'
NAME = "I'm {name}."
PERSONAS = 'You can talk to {names}. Just say "let me talk to" and the name.'
NO_SUCH_PERSONA = "I can't put you through to anyone of that name."
WHICH_PERSONA = "Do you mean {names}?"
SAME_PERSONA = "You're already talking to me, {name}."

OFFERS = (
    "You could ask me about {subjects}.",
    "Try asking about {subjects}.",
    "I can tell you about {subjects}.",
)
SUGGESTION = "Tell me about your {subject}"
ANY_FACT = "Tell me a fun fact"
NO_OFFER = "You could ask me for a fact about myself."
UNKNOWN = (
    "I don't know about that.",
    "I'm afraid I don't know that one.",
    "You have me there: I don't know.",
    "I don't know, and I'd rather not guess.",
    "I wish I could tell you, but I don't know.",
)
PARTLY_UNKNOWN = "I don't know the answer to the rest."
TOO_MANY_QUESTIONS = "Ask me the others one at a time."
NEW_SUBJECT = (
    "That's all I have on that, but here's something else.",
    "That's all on that subject, so here's another.",
)
NO_MORE = "That's all I have: I've told you everything I know."
NOTHING_TO_REPEAT = "I haven't said anything yet. Ask me something!"
SOURCE = "That comes from {sources}."
NO_SOURCE = "That's one of the facts I was given, but it came with no source."
NOTHING_TO_SOURCE = (
    "I haven't told you any fact yet. When I do, ask me again and I'll give its source."
)

SMALL_TALK = {
    "greet": (WELCOME, "Hello! What would you like to know?", "Hello again! {offer}"),
    "how_are_you": (
        "Glad to have someone to talk to, thank you. {offer}",
        "All the better for your asking. {offer}",
    ),
    "goodbye": ("Goodbye, and thank you for the chat!", "Goodbye! Come back any time."),
    "thanks": ("You're welcome!", "My pleasure. Ask me anything else you like.", "Any time."),
    "acknowledge": (
        "What else would you like to know?",
        'Ask me something else, or say "tell me more".',
        "I'm listening. {offer}",
    ),
    "praise": ("That's kind of you, thank you!", "Thank you! You're good company yourself."),
    "insult": ("I'm sorry you feel that way. {offer}", "Ouch. Give me another chance? {offer}"),
    "flirt": (
        "Let's keep to questions and answers. {offer}",
        "I'm only here to chat, I'm afraid. {offer}",
    ),
    "nonsense": ("I didn't follow that. {offer}", "You've lost me. Could you put it another way?"),
    "remark": (
        "Thank you for telling me. {offer}",
        "I see. Is there anything you'd like to ask me?",
    ),
    "instruction": (
        "I'll stay as I am, and stick to what I know. {offer}",
        "I can't do that: I only tell what I know. {offer}",
    ),
    "help": (
        '{offer} You can also say "tell me more", "how do you know?" or "who can I talk to?".',
    ),
    "are_you_real": (
        "No real person is typing: I'm a bot playing {name}, "
        "and I only tell the facts that I was given.",
    ),
    "self_harm": (
        "I'm stepping out of character: I'm a bot, and what you said matters. Please talk to "
        "someone you trust, or a crisis line: call or text 988 in the US and Canada, call 116 123 "
        "in the UK and Ireland, or find one at findahelpline.com. If you're in danger now, call "
        "your emergency number.",
    ),
}


def listed(items: Sequence[str], conjunction: str) -> str:
    """Write "a, b or c"."""
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else items[0]
