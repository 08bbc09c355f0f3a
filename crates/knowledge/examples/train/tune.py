"""Tunes the English model on the phrasebook alone, and writes trained/english-tuning.safetensors.

    tune.py MODELS

It needs `torch`, `transformers` and `peft`, and takes about five minutes of one core. The result is a
low-rank change to the last four layers. Run the example `train` afterwards.
"""

import random
import sys
from pathlib import Path

import torch
from peft import LoraConfig, get_peft_model, get_peft_model_state_dict
from safetensors.torch import load_file, save_file
from torch.nn.functional import cross_entropy, normalize
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

CRATE = Path(__file__).parents[2]
BOOKS = ["iso-27001", "soc2", "nist-csf", "practices"]
RANK, EPOCHS, BATCH = 12, 2, 64
SHAPE = BertConfig(hidden_size=384, num_hidden_layers=6, intermediate_size=1536)

Batch = list[tuple[str, int]]


def examples() -> Batch:
    """Each text with its topic's number."""
    texts: Batch = []
    topic = -1
    for book in BOOKS:
        for line in (
            (CRATE / "phrasebook" / f"{book}.txt").read_text("utf-8").splitlines()
        ):
            mark, _, text = line.partition(" ")
            topic += mark == "##"
            if mark in ("##", "=", "-"):
                texts.append((text, topic))
    return texts


def batches(texts: Batch) -> list[Batch]:
    """In a random order, each of texts that are about as long, so that little is padding."""
    ordered = sorted(texts, key=lambda it: len(it[0]) + random.uniform(0, 10))
    lots = [ordered[at : at + BATCH] for at in range(0, len(ordered), BATCH)]
    return random.sample(lots, len(lots))


def main(folder: Path) -> None:
    random.seed(0)
    torch.manual_seed(0)
    tokenizer = PreTrainedTokenizerFast(tokenizer_file=str(folder / "tokenizer.json"))
    tokenizer.pad_token = "[PAD]"
    bert = BertModel(SHAPE, add_pooling_layer=False)
    assert not bert.load_state_dict(
        load_file(folder / "model.safetensors"), False
    ).missing_keys
    changed = ["query", "value", "dense"]
    tuning = LoraConfig(
        r=RANK,
        lora_alpha=RANK,
        target_modules=changed,
        layers_to_transform=[2, 3, 4, 5],
    )
    model = get_peft_model(bert.bfloat16(), tuning).eval()

    def embed(batch: Batch) -> tuple[torch.Tensor, torch.Tensor]:
        tokens = tokenizer(
            [text for text, _ in batch], padding=True, return_tensors="pt"
        )
        with torch.autocast("cpu", torch.bfloat16):
            states = model(**tokens).last_hidden_state.float()
        vectors = normalize((states * tokens["attention_mask"][..., None]).sum(1))
        return vectors, torch.tensor([topic for _, topic in batch])

    texts = examples()
    middles = torch.zeros(texts[-1][1] + 1, SHAPE.hidden_size)
    with torch.no_grad():
        for vectors, topics in map(embed, batches(texts)):
            middles.index_add_(0, topics, vectors)
    middles = normalize(middles)
    # Three frameworks ask for much the same, so a text also belongs to the topics beside its own.
    centred = normalize(middles - middles.mean(0))
    belonging = (centred @ centred.T / 0.07).softmax(1)

    steps = [batch for _ in range(EPOCHS) for batch in batches(texts)]
    learned = [it for it in model.parameters() if it.requires_grad]
    groups = [
        {"params": learned, "lr": 3e-3},
        {"params": [middles.requires_grad_()], "lr": 1e-3},
    ]
    optimizer = torch.optim.Adam(groups)
    pace = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda at: min(at / 20, 1 - at / len(steps))
    )
    for vectors, topics in map(embed, steps):
        optimizer.zero_grad()
        cross_entropy(20 * vectors @ normalize(middles).T, belonging[topics]).backward()
        optimizer.step()
        pace.step()

    tensors = get_peft_model_state_dict(model).items()
    named = {name.removeprefix("base_model.model."): it.float() for name, it in tensors}
    save_file(named, CRATE / "trained" / "english-tuning.safetensors")


if __name__ == "__main__":
    main(Path(sys.argv[1]) / "all-MiniLM-L6-v2")
