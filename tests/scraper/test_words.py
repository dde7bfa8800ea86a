from datetime import UTC, datetime
from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scraper.apis.bbcode import bbcode_to_html
from scraper.dates import read_date, time_zone
from scraper.pages import words
from scraper.pages.document import parse_document
from scraper.recent import Recent
from tests.scraper.standin import failure


def read_words(html, **options):
    return words.read_words(parse_document(f"<div>{html}</div>".encode()).root, **options)


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("a<br>\n b<br><br><br><br>c", "a\nb\n\nc"),
        ("<p>a</p>\n<p>b&nbsp; c</p>", "a\n\nb c"),
        ("<ol start=3><li><p>a</p></li><li>b<ul><li>c</li></ul></li></ol>", "3. a\n\n4. b\n- c"),
        ("<ul style='list-style-type:decimal'><li>a<li>b</ul>", "1. a\n2. b"),
        ("раз<b>вед</b>ка<!-- note --><script>x()</script>", "разведка"),
        ("<del>a <b>b</b><br>c</del> d", "[s]a b[/s]\n[s]c[/s] d"),
        ("<span style='text-decoration: line-through'>a</span>", "[s]a[/s]"),
        ("<pre>a\n  b</pre>", "a\n  b"),
        ("<table><tr><td>a<td>b<tr><td>c</table>", "a | b\nc"),
        ("(d<img class='smilies' alt='8)'> <img alt='map.png'>", "(d8)"),
        ("<details><button>Spoiler</button><div>secret plan</div></details>", "secret plan"),
        ("<q>" * 1500 + "deep", "deep"),
    ],
    ids=range(12),
)
def test_markup_becomes_what_was_typed(html, text):
    assert read_words(html) == text


@given(st.lists(st.text("abя<>&[]*1.", min_size=1), min_size=1))
def test_lines_survive_any_editor(lines):
    typed = "\n".join(lines)
    assert read_words("<br>".join(map(escape, lines))) == typed
    assert read_words("".join(f"<p>{escape(line)}</p>" for line in lines), paragraphs_are_lines=True) == typed


NOW = datetime(2026, 4, 3, 21, 30, tzinfo=UTC)  # in Moscow, half an hour into 4 April


@pytest.mark.parametrize(
    ("shown", "order", "local"),
    [
        ("Вчера, в 23:59", "DMY", "2026-04-03 23:59"),
        ("Сегодня 00:10:05", "DMY", "2026-04-04 00:10:05"),
        ("Yesterday, 12:05 AM", "MDY", "2026-04-03 00:05"),
        ("5 минут назад", "DMY", "2026-04-04 00:25"),
        ("03.04.2026, 14:05", "MDY", "2026-04-03 14:05"),
        ("03-04-2026, 02:05 PM", "MDY", "2026-03-04 14:05"),
        ("03/04/26", "DMY", "2026-04-03"),
        ("25-12-2025", "MDY", "2025-12-25"),
        ("Пт май 01, 2026 9:04 am", "DMY", "2026-05-01 09:04"),
        ("1 мая 2026 г. 9:04", "DMY", "2026-05-01 09:04"),
        ("Dec. 25, 2026, 5 p.m.", "DMY", "2026-12-25 17:00"),
        ("Dec. 25, 2026, noon", "DMY", "2026-12-25 12:00"),
        ("2026-04-03T11:05:00-0100", "DMY", "2026-04-03 15:05"),
        ("1775214300", "DMY", "2026-04-03 14:05"),
    ],
)
def test_dates_are_read_in_the_forums_zone(shown, order, local):
    assert read_date(shown, time_zone("europe/moscow"), NOW, order) == datetime.fromisoformat(
        f"{local}{'' if ' ' in local else ' 00:00'}+03:00"
    )


@pytest.mark.parametrize("shown", ["", "31.02.2026", "Today, 25:61", "qwerty", "9" * 300])
def test_what_is_no_date_gives_none(shown):
    assert read_date(shown, UTC, NOW) is None


def test_a_zone_may_be_an_offset():
    assert time_zone("UTC+5:30").utcoffset(None).total_seconds() == 19800
    assert failure(lambda: time_zone("Moscow/../x")).code == "unknown_zone"


def test_a_cache_keeps_what_was_used_last_within_its_weight():
    cache = Recent(capacity=4)
    cache.put("a", 1, 2)
    cache.put("b", 2, 2)
    cache.get("a")
    cache.put("c", 3, 2)
    assert [cache.get(key) for key in "abc"] == [1, None, 3]


def test_preformatted_text_keeps_its_columns():
    assert read_words("<p>Map:</p><pre>  A B \n1 . @\n</pre>") == "Map:\n\n  A B\n1 . @"


@pytest.mark.parametrize("option", ["", "=Bo", '="Bo, post: 7"', '="[GM] Bo, post: 7, member: 2"'])
def test_a_bbcode_quote_is_one_whoever_is_quoted(option):
    assert bbcode_to_html(f"[QUOTE{option}]Attack[/QUOTE]No") == "<blockquote>Attack</blockquote>No"
