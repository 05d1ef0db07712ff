import asyncio

from bot.locks import WakingLockStore
from knowledge.conversations import load_conversations


def test_a_tracker_does_not_grow_and_keeps_its_slots(dialogue, talk):
    say = talk()

    def size_after(turns):
        for _ in range(turns):
            say("where were you born?")
        return len(asyncio.run(dialogue.agent.tracker_store.retrieve(say.sender)).events)

    assert size_after(2) == size_after(30)
    assert "Noor Valkenburg" in say("who are you?").text


def test_no_message_is_kept(talk):
    say = talk()
    say("where were you born, zanzibar?")
    assert "zanzibar" not in str(load_conversations().get(say.sender))


def test_turns_of_one_conversation_wait_in_order_and_others_do_not():
    store, log = WakingLockStore(), []

    async def turn(conversation, name):
        async with store.lock(conversation):
            log.append(f"+{name}")
            await asyncio.sleep(0)
            log.append(f"-{name}")

    async def run():
        await asyncio.gather(turn("a", 1), turn("a", 2), turn("b", 3), turn("a", 4))

    asyncio.run(run())
    assert log == ["+1", "+3", "-1", "-3", "+2", "-2", "+4", "-4"]
