"""The rewriter's weights and prompts under transformers and CTranslate2, decoding freely."""

import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import ctranslate2
import psutil

from models.hub import GPT2
from models.rewriter.coreference.resolvers import lazy_odds
from models.rewriter.gpt2 import Gpt2Rewriter
from models.rewriter.records import Record
from models.tuning import peft, torch, transformers

# From a batch of prompts to the tokens written after each.
Generate = Callable[[list[list[int]]], list[list[int]]]
END = "<|endoftext|>"


def merged_gpt2(adapter: Path) -> Any:
    base = transformers.GPT2LMHeadModel.from_pretrained(GPT2.folder())
    return peft.PeftModel.from_pretrained(base, str(adapter)).merge_and_unload().eval()


def with_transformers(model: Any, **options: int) -> Generate:
    end = model.config.eos_token_id

    def generate(prompts: list[list[int]]) -> list[list[int]]:
        rows = [torch.tensor(prompt) for prompt in prompts]
        ids = torch.nn.utils.rnn.pad_sequence(rows, True, -1, padding_side="left")
        tokens = model.generate(
            ids.clamp(min=0),
            attention_mask=(ids >= 0).long(),
            do_sample=False,
            max_new_tokens=ids.shape[1],
            pad_token_id=end,
            **options,
        )
        written: list[list[int]] = tokens[:, ids.shape[1] :].tolist()
        return written

    return generate


def with_ctranslate2(model: Any) -> Generate:
    """In int8, on every core."""
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_file=str(GPT2.folder() / "tokenizer.json"),
        **dict.fromkeys(("bos_token", "eos_token", "unk_token"), END),
    )
    with tempfile.TemporaryDirectory() as folder:
        model.save_pretrained(folder)
        tokenizer.save_pretrained(folder)
        converter = ctranslate2.converters.TransformersConverter(folder)
        converted = converter.convert(f"{folder}/converted", quantization="int8")
        generator = ctranslate2.Generator(
            converted, compute_type="int8", intra_threads=psutil.cpu_count()
        )

    def generate(prompts: list[list[int]]) -> list[list[int]]:
        results = generator.generate_batch(
            [tokenizer.convert_ids_to_tokens(prompt) for prompt in prompts],
            max_length=2 * max(map(len, prompts)) - min(map(len, prompts)),
            include_prompt_in_result=False,
        )
        return [result.sequences_ids[0] for result in results]

    return generate


def rewrite_freely(
    generate: Generate, rewriter: Gpt2Rewriter, records: Sequence[Record], *, batch: int = 1
) -> list[str]:
    """Each record's rewrite, from batches of prompts of like length."""
    prompter = rewriter.prompter
    prompts = [
        (n, prompter.prompt(passage, lazy_odds(rewriter.resolver, passage)))
        for n, record in enumerate(records)
        for passage in prompter.passages(record.source, record.speaker, record.context)
    ]
    order = sorted(range(len(prompts)), key=lambda n: len(prompts[n][1]))
    written: dict[int, list[int]] = {}
    for start in range(0, len(order), batch):
        chosen = order[start : start + batch]
        written.update(zip(chosen, generate([prompts[n][1] for n in chosen]), strict=True))
    outputs = [""] * len(records)
    for n, (owner, _) in enumerate(prompts):
        outputs[owner] += prompter.vocabulary.tokenizer.decode(written[n])
    return outputs


def accuracy(records: Sequence[Record], outputs: Sequence[str]) -> float:
    return sum(r.accepts(output) for r, output in zip(records, outputs, strict=True)) / len(records)
