"""Ask an entailment model whether paraphrases and their sentences entail each other.

It needs torch and transformers, which paralign does not, so run it in an environment of its own:
``python benchmarks/entailment.py build/paraphrases/*.jsonl``. It sees neither grammar nor most swapped roles.
"""

import json
import random
import sys
from pathlib import Path

MODEL = "facebook/bart-large-mnli"
SAMPLE = 200

if __name__ == "__main__":
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModelForSequenceClassification.from_pretrained(MODEL, dtype=torch.bfloat16)
    for path in map(Path, sys.argv[1:]):
        lines = path.read_bytes().splitlines()
        sample = random.Random(0).sample(lines, min(SAMPLE, len(lines)))
        equivalent = 0
        for item in map(json.loads, sample):
            one, other = item["sentence"], item["paraphrase"]
            both_ways = tokenizer([one, other], [other, one], padding=True, return_tensors="pt")
            with torch.inference_mode():
                labels = model(**both_ways).logits.argmax(dim=1).tolist()
            equivalent += all(model.config.id2label[label] == "entailment" for label in labels)
        print(f"{path.stem}: {equivalent} of {len(sample)} are equivalent", flush=True)
