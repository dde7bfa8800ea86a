"""`turnwright sheet` for a character."""

from collections.abc import Callable, Mapping
from typing import Any

from resolver.draft import Finding
from resolver.errors import ResolverError
from resolver.system import SheetReport
from resolver.text import Catalogue
from resolver.validation import validate
from resolver.wh40k.book.tables import ASPECTS, Book
from resolver.wh40k.sheet.appraisal import appraise, left_open
from resolver.wh40k.sheet.model import Build, Sheet, Words
from resolver.wh40k.sheet.post import MAX_LENGTH, read_sheet

say = Catalogue(__file__)


class _SheetFile(Sheet):
    rules: Words = ""
    player: Words = ""


def check_character(
    given: Mapping[str, Any] | str,
    book: Book,
    budget: int,
    most_flaws: int,
    weapons_in: Callable[[str], list[str]],
) -> SheetReport:
    """`weapons_in` gives the names of the weapons that one item of a post's gear stands for."""
    unread: list[str] = []
    if isinstance(given, str):
        if len(given) > MAX_LENGTH:
            raise ResolverError(say("too_long", limit=MAX_LENGTH))
        written = read_sheet(given, book)
        if not (written.attributes or written.race):
            raise ResolverError(say("not_a_sheet"))
        written.lists["weapons"] = [name for item in written.lists["weapons"] for name in weapons_in(item)]
        sheet, unread = written.sheet(), written.unread
    else:
        sheet = validate(_SheetFile, given)
    build = Build(sheet, book)
    appraisal = appraise(build, budget, most_flaws)
    return SheetReport(
        findings=tuple(
            Finding(f"{one.code}:{one.about}", one.code, "", one.message) for one in appraisal.faults
        ),
        figures={
            "points": appraisal.points,
            "derived": {one.id: build.measure(one.id) for one in ASPECTS},
            "character": {
                key: value
                for key, value in sheet.model_dump(mode="json", exclude_defaults=True).items()
                if key != "rules"
            },
        },
        lines=(
            *(cost.text for cost in appraisal.costs),
            *appraisal.summary,
            *(fault.message for fault in left_open(build)),
            *(say("unread", words=words) for words in unread),
        ),
    )
