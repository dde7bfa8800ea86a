"""Numbers and lists of modifiers, as a result prints them."""

from collections.abc import Iterable, Sequence

from resolver.draft import Basis, Modifier
from resolver.text import Text


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def plain(number: int) -> str:
    return str(number).replace("-", "−")


def total(parts: Iterable[Modifier]) -> int:
    return sum(part.value for part in parts)


def listed(parts: Sequence[Modifier]) -> Text:
    """The first is what the others are added to."""
    numbers = [plain(parts[0].value), *(signed(part.value) if part.value else "" for part in parts[1:])]
    return Text.join(
        Text.join(filter(None, [one.label, n]), " ") for one, n in zip(parts, numbers, strict=True)
    )


def basis_of(parts: Iterable[Modifier]) -> Basis:
    bases = {part.basis for part in parts}
    return "ruling" if "ruling" in bases else "house" if "house" in bases else "book"
