"""Ask an entailment model whether paraphrases and their sentences entail each other.

It needs torch and transformers, which paralign does not, so run it in an environment of its own:
``python benchmarks/entailment.py build/paraphrases/*.jsonl``. It sees neither grammar nor most swapped roles.
"""

import json
import random
import sys
from functools import cache
from pathlib import Path

MODEL = "facebook/bart-large-mnli"
SAMPLE = 100

if __name__ == "__main__":
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModelForSequenceClassification.from_pretrained(MODEL, dtype=torch.bfloat16)

    @cache
    def are_equivalent(one: str, other: str) -> bool:
        both_ways = tokenizer([one, other], [other, one], padding=True, return_tensors="pt")
        with torch.inference_mode():
            labels = model(**both_ways).logits.argmax(dim=1).tolist()
        return all(model.config.id2label[label] == "entailment" for label in labels)

    for path in map(Path, sys.argv[1:]):
        items = list(map(json.loads, path.read_bytes().splitlines()))
        random.Random(0).shuffle(items)
        for kind, among in ("paraphrases", items), ("recasts", [item for item in items if item["recast"]]):
            verdicts = [are_equivalent(item["sentence"], item["paraphrase"]) for item in among[:SAMPLE]]
            print(f"{path.stem}: {sum(verdicts)} of {len(verdicts)} {kind} are equivalent", flush=True)
