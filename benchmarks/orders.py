"""How fast Wasteland orders are read. Run from the project's root: python benchmarks/orders.py"""

import json
import random
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from grammar.wasteland.reader import read_comment, read_post

TEXTS = Path(__file__).parent.parent / "tests" / "grammar" / "wasteland" / "texts"
START_UP = "from grammar.wasteland.reader import read_post; read_post('Скаут исследует К19')"


def seconds(work: Callable[..., object], *arguments: object) -> float:
    """Processor time, so that a busy machine changes little."""
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def read_all(items: list[dict[str, str]]) -> None:
    for item in items:
        (read_comment if item["as"] == "comment" else read_post)(item["text"])


def start_up() -> float:
    code = f"import time; {START_UP}; print(time.process_time())"
    return float(subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout)


def nonsense(length: int) -> str:
    """Words that no dictionary has and no cache has seen: the slowest text there is."""
    chance = random.Random(length)
    words = ("".join(chance.choices("абвгдеиклмнопрсту", k=7)) for _ in range(length // 8))
    return " ".join(words)


def main() -> None:
    files = sorted(TEXTS.glob("*.jsonl"))
    items = [
        json.loads(line) for path in files for line in path.read_text(encoding="utf-8").split("\n") if line
    ]
    print(f"start-up and the first order: {start_up():.2f} s")
    read_post("Бравый скаут исследует К19")  # loads the dictionary and the networks
    for words in ("not seen before", "seen before"):
        for form in ("comment", "post"):
            some = [item for item in items if item["as"] == form]
            lines = sum(bool(line.strip()) for item in some for line in item["text"].split("\n"))
            print(f"{lines} lines of {form}s, words {words}: {lines / seconds(read_all, some):,.0f} a second")
    posts = "\n\n".join(item["text"] for item in items if item["as"] == "post")
    for length in (60_000, 600_000):
        text = (posts * (length // len(posts) + 1))[:length]
        print(f"post of {length:,} characters, orders and story: {seconds(read_post, text):.2f} s")
        print(f"post of {length:,} characters, made-up words: {seconds(read_post, nonsense(length)):.2f} s")


if __name__ == "__main__":
    main()
