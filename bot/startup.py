"""Loading everything that a turn needs, so that a fault shows at the start and not in a reply."""

import gc
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from bot import launcher
from knowledge.host import load_host
from models.rewriter.gpt2 import compile_rewriter, load_rewriter

if TYPE_CHECKING:
    from bot.dialogue import Dialogue


def load_models() -> None:
    load_host()
    load_rewriter()


def load_dialogue() -> "Dialogue":
    """Download and compile what is missing, then load Rasa while another core loads GPT-2."""
    launcher.prepare()
    load_host()
    compile_rewriter()
    with ThreadPoolExecutor(1) as pool:
        rewriter = pool.submit(load_rewriter)
        from bot.dialogue import Dialogue

        dialogue = Dialogue()
        rewriter.result()
    gc.freeze()  # Or each full collection walks all of Rasa in the middle of a turn.
    return dialogue
