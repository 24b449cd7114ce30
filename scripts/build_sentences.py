"""Rebuild assets/sentences.json from distilgpt2. Needs the `language` extra: python -m scripts.build_sentences"""

import json
from dataclasses import asdict
from pathlib import Path

from ce_core import language_model

TARGET = Path(__file__).resolve().parent.parent / "assets" / "sentences.json"
SENTENCES = {
    "iceberg": "The Titanic sank after it hit an iceberg.",
    "avocado": "The Titanic sank after it hit an avocado.",
    "shuffled": "The after iceberg it an sank hit Titanic.",
    "stock phrase": "Thank you so much for taking the time to read this.",
    "counting": "She counted one, two, three, four, five, six, seven.",
    "repetition": "Purple otters juggle soup. Purple otters juggle soup. Purple otters juggle soup.",
    "true": "The capital of Australia is Canberra.",
    "false": "The capital of Australia is Sydney.",
}


def main() -> None:
    scored = json.dumps({name: asdict(language_model.run(text)) for name, text in SENTENCES.items()})
    # The model works in float32, so further digits would differ from one machine to the next.
    rounded = json.loads(scored, parse_float=lambda digits: float(f"{float(digits):.6g}"))
    lines = [f"{json.dumps(name)}: {json.dumps(sentence, ensure_ascii=False)}" for name, sentence in rounded.items()]
    TARGET.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()
