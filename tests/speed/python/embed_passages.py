"""Embed texts with ONNX Runtime, and print the seconds that loading and embedding took."""

import argparse
import json
import os
import shutil
import time
import urllib.request
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnxruntime  # type: ignore[import-untyped]
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
THREADS = 2
# Attesta cuts a text here too.
MOST_TOKENS = 384
BATCH_TOKENS = 512


def fetch(name: str, cache: Path) -> Path:
    """Return the model's file, downloading it unless the cache has it."""
    path = cache / name
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        hub = os.environ.get("HF_ENDPOINT") or "https://huggingface.co"
        url = f"{hub.rstrip('/')}/{REPOSITORY}/resolve/main/{name}"
        partial = path.with_suffix(".partial")
        with (
            urllib.request.urlopen(url, timeout=60) as answer,
            partial.open("wb") as file,
        ):
            shutil.copyfileobj(answer, file)
        partial.replace(path)
    return path


def batches(texts: list[list[int]]) -> Iterator[NDArray[np.int64]]:
    """Yield token ids padded with zeros, in batches of texts of like length."""
    waiting = sorted(texts, key=len, reverse=True)
    while waiting:
        longest = len(waiting[0])
        count = max(1, BATCH_TOKENS // longest)
        batch, waiting = waiting[:count], waiting[count:]
        padded = [ids + [0] * (longest - len(ids)) for ids in batch]
        yield np.array(padded, dtype=np.int64)


def embed(texts: list[str], model: Path, vocabulary: Path) -> NDArray[np.float32]:
    """Return a mean-pooled unit vector for each text, longest text first."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = THREADS
    session = onnxruntime.InferenceSession(model, options)
    tokenizer = Tokenizer.from_file(str(vocabulary)).compile()
    encoded = tokenizer.encode_batch(
        texts, padding=None, truncation=Truncation(MOST_TOKENS)
    )
    vectors = []
    for ids in batches([text.ids for text in encoded]):
        mask = (ids != 0).astype(np.int64)
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": ids * 0}
        states = session.run(None, inputs)[0]
        sums = (states * mask[..., None].astype(np.float32)).sum(axis=1)
        vectors.append(sums / np.linalg.norm(sums, axis=1, keepdims=True))
    return np.concatenate(vectors)


def main() -> None:
    """Run the command line."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path, help="a JSON list of strings")
    parser.add_argument("cache", type=Path, help="the folder that keeps the model")
    args = parser.parse_args()
    texts = json.loads(args.texts.read_text(encoding="utf-8"))
    model = fetch("onnx/model.onnx", args.cache)
    vocabulary = fetch("tokenizer.json", args.cache)

    start = time.perf_counter()
    vectors = embed(texts, model, vocabulary)
    seconds = time.perf_counter() - start
    if len(vectors) != len(texts) or not np.isfinite(vectors).all():
        raise SystemExit("not every text got a vector")
    print(seconds)


if __name__ == "__main__":
    main()
