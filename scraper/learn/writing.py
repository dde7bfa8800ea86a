"""What was found on a page becomes the text of a profile."""

import re
from collections.abc import Sequence

import tomlkit
from tomlkit.items import InlineTable, String

from scraper.engines import Table
from scraper.learn.blocks import find_drops, find_rolls
from scraper.learn.layout import Layout
from scraper.learn.times import edit_note, posting_times
from scraper.pages.document import Document
from scraper.profile import Pick, Profile
from scraper.selectors import select, text_of

_HEADING = "Written by `turnwright learn`. You may edit it: docs/profiles.md explains each key."
_REPLY = re.compile(
    r"[^\w']*(?:(?:post|add|new)(?: a)? )?reply[^\w']*"
    r"|ответить|(?:добавить|написать) (?:ответ|пост|сообщение)",
    re.I,
)
_LOGIN = re.compile(r"(?:log|sign) ?in|вход|войти|авторизация", re.IGNORECASE)


def posts_table(document: Document, layout: Layout) -> Table:
    lineup, body = layout.lineup, layout.body.slot
    times, note = posting_times(layout.times), edit_note(lineup)
    rolls = find_rolls(lineup, body)
    table = {
        "post": layout.candidate.selector(document.root),
        "id": _picks([ids.pick(lineup) for ids in layout.ids]),
        "author": _picks([authors.pick(lineup) for authors in layout.authors]),
        "posted": _picks([times[0].pick(lineup)] if times else []),
        "date_order": times[1] if times else "",
        "edited": _picks([note] if note else []),
        "body": lineup.selector(body),
        "drop": find_drops(lineup, body),
        "rolls": rolls,
    }
    return {key: value for key, value in table.items() if value}


def _picks(picks: Sequence[Pick]) -> list[dict[str, str]]:
    return [pick.model_dump(exclude_defaults=True) for pick in picks]


def form_tables(document: Document, usual: Profile) -> Table:
    """The page's own links to its forms go before those that most forums have. Posts are cut out by now."""
    tables = {}
    for name, words, inherited in (("login", _LOGIN, usual.login.link), ("reply", _REPLY, usual.reply.link)):
        links = (link for link in select(document.root, "a[href]") if words.fullmatch(text_of(link)))
        if (link := next(links, None)) is not None:
            own = f".//a[normalize-space(translate(., '\u00a0', ' ')) = '{text_of(link)}']"
            tables[name] = {"link": [own, *inherited]}
    return tables


def profile_text(table: Table) -> str:
    file = tomlkit.document()
    file.add(tomlkit.comment(_HEADING))
    for name, value in table.items():
        file[name] = {key: _item(part) for key, part in value.items()} if isinstance(value, dict) else value
    return tomlkit.dumps(file)


def _item(value: object) -> object:
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_item, value))
        return array.multiline(len(value) > 1)
    if isinstance(value, dict):
        table: InlineTable = tomlkit.inline_table()
        table.update({key: _item(part) for key, part in value.items()})
        return table
    return _string(str(value))


def _string(text: str) -> String:
    """Patterns and selectors are easier to edit with no escapes in them."""
    return tomlkit.string(text, literal=text.isprintable() and "'" not in text)
