import pytest
from hypothesis import given
from hypothesis import strategies as st

from scraper.errors import ScraperError
from scraper.paste.reading import read_pasted

AUTHORS = ("Ranger", "Старый Лис")


def roll(number):
    return f'Результат броска 1D6+2: {number % 6 + 3} - "Дело {number}".'


def table(*posts, first=1):
    return "| |\n" + "".join(f"|\n|\n{post}\n|\n|\n{n} |\n|\n|\n" for n, post in enumerate(posts, first))


def folded(rolls):
    return f"{' '.join(rolls[:2])}\n...\nПоказать все броски\n...\n{' '.join(rolls[-2:])}\n"


def said(text, authors=AUTHORS):
    return [(post.author, post.text) for post in read_pasted(text, authors)]


def test_a_long_list_of_rolls_is_read_without_its_preview():
    rolls = [roll(n) for n in range(10)]
    (post,) = read_pasted(table("Ход.\n" + folded(rolls) + "\n".join(rolls)))
    assert (post.text, list(post.rolls), post.origin_known) == ("Ход.", rolls, False)


def test_rolls_that_repeat_honestly_are_all_kept():
    rolls = [roll(1)] * 6
    assert list(read_pasted(folded(rolls) + "\n".join(rolls))[0].rolls) == rolls
    assert list(read_pasted("\n".join(rolls))[0].rolls) == rolls


def test_a_folded_list_gives_the_rolls_that_it_shows():
    rolls = [roll(n) for n in range(7)]
    assert list(read_pasted(folded(rolls))[0].rolls) == rolls[:2] + rolls[-2:]


def test_a_preview_on_one_line():
    rolls = [roll(n) for n in range(5)]
    (post,) = read_pasted(folded(rolls).replace("\n", " ") + " ".join(rolls))
    assert (post.text, list(post.rolls)) == ("", rolls)


def test_numbered_rolls_are_told_from_a_numbered_list():
    (post,) = read_pasted(
        "1) Иду на север\n2) Кидаю 1d6: если повезёт\nРезультаты бросков:\n"
        '1)\u00a01D20\u2060+7: 25 - "Меч" 2*) 2D6: (3 + 5) = 8 # Внимание\n3) 1D6E: **15'
    )
    assert post.text == "1) Иду на север\n2) Кидаю 1d6: если повезёт"
    assert post.rolls == ('1) 1D20+7: 25 - "Меч"', "2*) 2D6: (3 + 5) = 8 # Внимание", "3) 1D6E: **15")


def test_a_roll_typed_into_a_comment_is_not_a_second_roll():
    line = 'Результат броска 1D6: 1 - "Результат броска 1D6: 6".'
    assert read_pasted(line)[0].rolls == (line,)


@pytest.mark.parametrize(
    "line",
    ["Look: 1d20 + 6 ⇒ (15) + 6 = 21", "Strike: 1d20+8: [16]+8 = 24", "Rolled 1d20+1 : 17 + 1, total 18"],
)
def test_lines_of_other_rollers(line):
    (post,) = read_pasted(f"I swing.\n{line}")
    assert (post.text, post.rolls) == ("I swing.", (line,))


LAYOUTS = {
    "table": "|\n{who}\n10.01.2026 12:0{n}\n+ = -\n|\n{text}\nОтредактировано 10.01.2026 в 13:00\n|\n{n} |\n",
    "character and player": "Шериф\n{who}\n10.01.2026 12:0{n}\n|\n{text}\nРедактировать Удалить\n|\n{n} |\n",
    "brackets": "[{who}]\n\n{text}\n\nИзменено 3 марта, 2026 пользователем {who}\n\n",
    "bare name": "{who}\n{text}\n\n",
    "name over date": "{who}\nВчера, в 23:5{n}\n{text}\n\n",
    "name and date": "{who}, 10 января 2026, 12:0{n}\n{text}\n",
    "by": "{who}\nPosts: 12\nRe: Game\nQuote\nPost by {who} » Sat Jan 10, 2026 1:0{n} pm\n\n{text}\nTop\n",
    "by in Russian": "Re: Игра\nСообщение {who} » 10 янв 2026, 12:0{n}\n\n{text}\nВернуться к началу\n",
    "posted": "{who}\nDust Walker\nMembers\n1.2k posts\nPosted January 1{n}\n{text}\n\nQuote\n",
    "number under date": "{who}\nWell-known member\nJan 10, 2026\n#{n}\n{text}\nLike Reply\n",
    "reply number": "{who}\nNewbie\nRe: Game\n« Reply #{n} on: May 1, 2026, 10:00:01 AM »\n{text}\nLogged\n",
    "date first": "#{n}\n01-10-2026, 12:0{n} PM\n{who}\nMember\nJoin Date: Mar 2020\nPosts: 4\n{text}\n",
    "joined": "{who} 86\nJoined\nOct 11, 2012\nMessages\n31\nSep 21, 2026\n#{n}\n{text}\nReply\n",
    "header twice": "{who}\nPosted May 1\n{who}\n\nMembers\n7.2k\n\nPosted May 1\n\n{text}\n\n",
    "name below": "{who} Dust Walker\nMessages:\n12\n{text}\n{who}, Oct 30, 2026 Report\n#{n}\nLike x 3\n",
    "labelled": "Поделиться{n}2026-01-10 12:00:0{n}\nАвтор: {who}\nСообщений: 4\n{text}\n",
}
ROOM = [("Ranger", "Иду на север.\nБеру воду."), ("Старый Лис", "Жду."), ("Ranger", "Возвращаюсь.")]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout):
    text = "".join(LAYOUTS[layout].format(who=who, text=words, n=n) for n, (who, words) in enumerate(ROOM, 1))
    assert said(text) == ROOM
    assert said(text.replace("\n", "\r\n").replace("Ranger", "RANGER")) == ROOM


@pytest.mark.parametrize("layout", ["table", "brackets", "name over date", "by", "labelled"])
def test_layouts_that_name_the_author_unaided(layout):
    text = "".join(LAYOUTS[layout].format(who=who, text=words, n=n) for n, (who, words) in enumerate(ROOM, 1))
    assert said(text, ()) == ROOM


def test_the_foot_of_the_page_is_not_the_last_posts():
    text = "".join(LAYOUTS["by"].format(who=who, text=words, n=n) for n, (who, words) in enumerate(ROOM))
    assert said(text + "Users browsing this forum: 3 guests") == ROOM


def test_a_strangers_post_is_not_given_to_the_player_above():
    text = "Ranger\nPosted January 10\nI wait.\nPasser-by\nDust Walker\nPosted January 11\nAttack K19!"
    assert [author for author, _ in said(text)] == ["Ranger", ""]


def test_a_name_within_a_post_does_not_split_it():
    words = "Пишу письмо.\nСтарый Лис\nполучит его завтра."
    assert said(table(words)) == [("", words)]
    assert said(f"by Ranger » Sat Jan 10, 2026 1:00 pm\n{words}") == [("Ranger", words)]


def test_headings_in_brackets_and_days_of_a_diary_are_words():
    words = "[Приказы]\nЖду.\n12 мая 2281\nТихо.\n[Слухи]\nНет."
    assert said(f"Ranger\n{words}") == [("Ranger", words)]


@pytest.mark.parametrize(
    "quote",
    [
        "Ranger wrote: ↑Sat Jan 10, 2026 1:00 pm\nАтакую К19.",
        f"Ranger писал(а):\nАтакую К19.\n{roll(1)}",
        "Stranger said:\nWords from another page\nClick to expand...",
        "Ranger wrote: ↑\nSat Jan 10, 2026 1:00 pm\nАтакую К19.",
        "> Атакую К19.",
        "Originally posted by Ranger View Post\nАтакую К19.",
        "Цитата:\nСообщение от Ranger\nАтакую К19.",
    ],
)
def test_quotes_are_dropped(quote):
    posts = read_pasted(f"[Ranger]\nАтакую К19.\n{roll(1)}\n[Старый Лис]\n{quote}\nА я нет.", AUTHORS)
    assert (posts[1].text, posts[1].rolls) == ("А я нет.", ())


def test_speech_in_a_story_is_no_quote():
    assert said("Вождь сказал:\nИдём на К19.") == [("", "Вождь сказал:\nИдём на К19.")]


def test_ids_do_not_follow_the_numbers_and_twins_differ():
    before, after = (read_pasted(table("Жду.", "Иду.", "Жду.", first=first)) for first in (7, 6))
    assert before == after
    assert len({post.id for post in before}) == 3


def test_a_text_past_the_limit_is_refused():
    with pytest.raises(ScraperError, match="2000 posts"):
        read_pasted("Ranger\nПас.\n" * 2001, AUTHORS)


SCRAPS = [*LAYOUTS.values(), "Ranger", "|", "3 |", "", "...", "Показать все броски", roll(1), "X wrote:"]


@given(st.lists(st.sampled_from(SCRAPS) | st.text(max_size=30)))
def test_any_text_gives_posts_with_distinct_ids(scraps):
    posts = read_pasted("\n".join(scraps).replace("{n}", "1"), AUTHORS)
    assert len({post.id for post in posts}) == len(posts)


@given(st.lists(st.integers(0, 2), min_size=5, max_size=12))
def test_the_preview_never_changes_the_rolls(numbers):
    rolls = [roll(n) for n in numbers]
    assert list(read_pasted(folded(rolls) + "\n".join(rolls))[0].rolls) == rolls


@pytest.mark.parametrize("clock", ["9:05 a.m.", "10 a.m.", "3pm", "noon", "midnight"])
def test_a_post_made_on_the_hour_keeps_its_own_author(clock):
    text = (
        f"By: Ranger on May 3, 2026, 8:15 a.m.\nWe scout.\n\nBy: Stranger on May 4, 2026, {clock}\nWe attack."
    )
    assert said(text) == [("Ranger", "We scout."), ("Stranger", "We attack.")]
