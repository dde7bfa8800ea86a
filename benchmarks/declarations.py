"""How well and how fast Warhammer 40,000 posts are read.

python -m benchmarks.declarations [--show] [BATCH.txt ...]

With no batch it scores those kept with the tests, at several levels of doubt, and times long posts.
"""

import argparse
import time
from collections import Counter
from pathlib import Path

from grammar.wh40k.reader import SURE, read_post
from tests.grammar.wh40k.scoring import SCENE, TEXTS, reading, verdict, wanted
from training.wh40k.labels import Post, load

LENGTHS = (500, 6_000, 60_000)
LEVELS = (0.6, SURE, 0.9)


def score(title: str, posts: list[Post], sure: float = SURE, *, show: bool = False) -> None:
    counts: Counter[str] = Counter()
    for post in posts:
        want, got = wanted(post), reading(post.text, post.scene, sure)
        word = verdict(want, got)
        counts[word] += 1
        if show and word != "right":
            print(f"{word}: {post.text}\n  want {'; '.join(want)}\n  got  {'; '.join(got)}")
    shares = (
        f"{counts[word] / len(posts):.1%} {word} ({counts[word]})" for word in ("right", "asked", "wrong")
    )
    print(f"{title}: {len(posts)} posts, {', '.join(shares)}")


def time_long_posts(posts: list[Post]) -> None:
    prose = "\n".join(post.text for post in posts)
    for length in LENGTHS:
        text = (prose * (length // len(prose) + 1))[:length]
        started = time.perf_counter()
        read_post(text, SCENE)
        print(f"{length:,} characters: {time.perf_counter() - started:.3f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("batches", nargs="*", type=Path, help="each name begins with its scene")
    parser.add_argument("--show", action="store_true", help="print each post that is not read right")
    options = parser.parse_args()
    for path in options.batches or sorted(TEXTS.glob("*.txt")):
        score(path.name, load(path), show=options.show)
    if not options.batches:
        posts = [post for path in sorted(TEXTS.glob("warehouse-*.txt")) for post in load(path)]
        for level in LEVELS:
            score(f"warehouse, sure={level}", posts, level)
        time_long_posts(posts)


if __name__ == "__main__":
    main()
