"""Gathering the matcher's training data and handing it to a trainer."""

from pathlib import Path

from models.errors import GreenroomError
from models.matcher import corpus
from models.matcher.articles import split_articles
from models.matcher.encoder import load_encoder
from models.matcher.encoder_training import train_encoder
from models.matcher.followups import train_followups
from models.matcher.reranker_training import train_reranker


def train_matcher(
    model: str, data: Path | None, articles: list[Path], out: Path, *, epochs: int, seed: int
) -> None:
    """Train the encoder, the reranker or the follow-up weights, and write them to `out`."""
    sets = corpus.read_corpus(data or corpus.CORPUS) + split_articles(articles).training
    if not any(one.questions and not one.is_held_out for one in sets):
        raise GreenroomError(
            f"{data} has no questions to train on; give a folder with facts.csv and "
            "questions.jsonl for several personas."
        )
    if model == "encoder":
        train_encoder(sets, out, epochs=epochs, seed=seed)
    elif model == "followups":
        train_followups(sets, out)
    else:
        train_reranker(sets, load_encoder(), out, epochs=epochs, seed=seed)
