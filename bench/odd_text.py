"""Text of kinds that tweetsent was not tuned to. Every line is made anew, never repeated."""

import itertools
import random
import string
from collections.abc import Callable, Iterator

from harness import Rows, Setup

EMOJI = [chr(c) for c in [*range(0x1F600, 0x1F650), *range(0x1F300, 0x1F500)]]


def recombined(rows: Rows, count: int) -> Iterator[str]:
    """Labelled rows, each the first half of one tweet and the second half of another like it."""
    draw = random.Random(1)
    by_label: dict[str, list[str]] = {}
    for label, text in rows:
        by_label.setdefault(label, []).append(text)
    for label, text in itertools.islice(itertools.cycle(rows), count):
        first, second = text.split(), draw.choice(by_label[label]).split()
        yield f"{label}\t{' '.join(first[: len(first) // 2] + second[len(second) // 2 :])}"


def kinds(setup: Setup) -> dict[str, Callable[[], str]]:
    """For each kind, a function that makes one tweet."""
    draw = random.Random(1)
    english = [word for _, text in setup.rows("sentiment140.test") for word in text.split()]
    arabic = [word for _, text in setup.rows("arabic.train") for word in text.split()]
    popularity = list(itertools.accumulate(1 / rank for rank in range(1, len(EMOJI) + 1)))

    def letters(count: int, alphabet: str = string.ascii_lowercase) -> str:
        return "".join(draw.choices(alphabet, k=count))

    def with_emoji() -> str:
        emoji = draw.choices(EMOJI, cum_weights=popularity, k=draw.randint(1, 3))
        return draw.choice(english) + draw.choice(["", " "]) + "".join(emoji)

    def handle_and_url() -> str:
        return f"@{letters(9)} https://t.co/{letters(10, string.ascii_letters + string.digits)}"

    def arabic_word() -> str:
        # The corpus is small; one word in eight is changed, to be as new as words in a stream are.
        word = draw.choice(arabic)
        return word + letters(2, "ابتدرسعفقكلمنهوي") if draw.random() < 1 / 8 else word

    han = "".join(map(chr, range(0x4E00, 0x5A00)))
    khmer = [chr(c) + vowel for c in range(0x1780, 0x17A3) for vowel in ["", *"ាិីុូេោ"]]
    return {
        "emoji-heavy": lambda: " ".join(with_emoji() for _ in range(6)),
        "Arabic": lambda: " ".join(arabic_word() for _ in range(14)),
        "Han characters": lambda: letters(15, han) + "，" + letters(15, han),
        "Khmer syllables": lambda: " ".join("".join(draw.choices(khmer, k=12)) for _ in range(3)),
        "all URLs and handles": lambda: " ".join(handle_and_url() for _ in range(3)),
        "all new words": lambda: " ".join(letters(draw.randint(4, 9)) for _ in range(12)),
    }
