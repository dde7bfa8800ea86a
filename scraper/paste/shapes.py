"""The words and shapes that forums print around a post, in English and Russian."""

import re


def _shape(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_MONTH = (
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
    r"|янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек)[^\W\d]{0,6}\.?"
)
_WEEKDAY = (
    r"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?"
    r"|пн|вт|ср|чт|пт|сб|вс|понедельник|вторник|среда|четверг|пятница|суббота|воскресенье)"
)
# Django's forums leave the minutes out on the hour.
_CLOCK = r"(?:\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]\.?m\.?)?|\d{1,2} ?[ap]\.?m\.?|noon|midnight|полдень|полночь)"
_YEAR = r"(?:,? \d{4}(?: ?г(?:ода|\.)?)?)?"
_ORDINAL = r"\d{1,2}(?:st|nd|rd|th|\.)?"
_DAY = (
    rf"(?:{_WEEKDAY},? )?"
    rf"(?:\d{{1,4}}[./-]\d{{1,2}}[./-]\d{{2,4}}"
    rf"|{_ORDINAL}[ -]{_MONTH}(?:-\d{{2,4}})?{_YEAR}|{_MONTH} {_ORDINAL}{_YEAR})"
)
_NEAR_DAY = rf"(?:today|yesterday|сегодня|вчера|{_WEEKDAY})"
_AT = r",?(?: (?:at|в|-|—))? "
_UNIT = r"(?:sec|min|hour|day|week|month|year|сек|мин|час|д[ен]|нед|мес|год|лет)\w{0,6}\.?"
_AGO = rf"(?:(?:\d{{1,3}}|an?|one) )?{_UNIT}"
DATE = (
    rf"(?:{_DAY}(?:{_AT}{_CLOCK})?|{_NEAR_DAY}{_AT}{_CLOCK}|{_CLOCK},? {_DAY}"
    rf"|{_AGO} (?:ago|назад)|just now|только что)"
)

STAMP = _shape(
    r"(?P<mark>(?:posted(?: on)?|опубликовано|отправлено|добавлено|написано):? "
    r"|« ?(?:(?:reply|ответ) #\d+ ?)?(?:on)? ?: ?|(?:поделиться ?|#)\d+? ?)?"
    rf"(?P<date>{DATE})(?: ?»| #\d+| \((?:edited|изменено)\)| \(this post was last modified.*\))?"
)
_WHO, _WHEN = "(?P<name>.{1,40}?)", f"(?P<date>{DATE})"
# Without a `mark`, the line is a byline only if the game knows the name.
BYLINES = (
    _shape(
        r"(?:(?:unread )?post ?(?=by ))?(?:by |(?:непрочитанное )?сообщение ?|автор:? )?"
        rf"{_WHO} (?P<mark>») {_WHEN}"
    ),
    _shape(rf"(?P<mark>(?:posted )?by:?|автор:?|от:) {_WHO},? (?:on |[-—–·|] )?{_WHEN}"),
    _shape(rf"{_WHO},? (?:[-—–·|] )?\(?{_WHEN}\)?(?P<mark> #\d+)?"),
)
FOOT_BYLINE = _shape(rf"{_WHO}, {_WHEN}(?: [^\W\d]+){{0,4}}")
LABELLED_AUTHOR = _shape(r"(?:автор|author): (?P<name>.{1,40})")
CELL_NUMBER = _shape(r"(?:\| )?\d{1,5} \|")
POST_NUMBER = _shape(r"(?:post:? )?[#№] ?\d[\d,]{0,6}")
SUBJECT = _shape(r"re:(?: .{1,150})?")
_FIELD = (
    r"(?:posts|messages|threads|joined|join date|registered|location|from|reputation|reaction score|points"
    r"|likes received|gender|contact|сообщени[йя]|зарегистрирован\w?|регистрация|откуда|репутация|уважение"
    r"|позитив|пол|приглашений|провел на форуме|последний визит|контактная информация)"
)
FIELD_LABEL = _shape(rf"(?!contact|контакт){_FIELD}:?")
PROFILE_LINE = _shape(
    rf"{_FIELD}(?::.{{0,60}}| [\d,.]+)?"
    r"|[\d,.]+k? (?:posts|сообщени[еяй])"
    r"|(?:(?:new|senior|junior|jr\.|sr\.|full|hero|active|well-known|advanced) )?members?"
    r"|newbie|(?:global )?moderators?|administrators?|site admin|guest|online|offline"
    r"|участники?|пользовател[ьи]|новичок|модераторы?|администраторы?|гость|(?:не )?в сети|(?:не)?активен"
)
FURNITURE = _shape(
    r"(?:(?:quote|multiquote|reply(?: with quote)?|report(?: post)?|share(?: this post| on other sites)?"
    r"|like|top|logged|edit|delete|find|link to (?:post|comment)|more sharing options\.*|author"
    r"|цитата|цитировать|ответить(?: с цитатой)?|пожаловаться|жалоба|поделиться(?: на другие сайты)?"
    r"|записан|вернуться к началу|наверх|вверх|вниз|редактировать|удалить"
    r"|ссылка на комментарий|автор|\+ ?= ?[-−–])[ |]*){1,6}"
)
EDIT_NOTE = _shape(
    r"(?:« ?)?(?:last edit(?:ed)?|edited|updated|отредактировано|изменено|обновлено"
    r"|последн(?:ее|ий раз) редактирова\w+)"
    rf"(?::| by| on| пользователем| модератором)? ?(?:\S[^.!?]{{0,50}}? )?\(?{DATE}"
    r"(?:[,.;)]? (?:by|пользователем|от|edited|всего редактировалось) .{1,60})?[ .)»]*"
)
QUOTE_HEADING = _shape(
    rf"(?:.{{1,90}} (?:wrote|said|(?:на)?писал|сказал)(?:\(а\)|а)?:(?: ?↑.{{0,40}})?"
    rf"|(?:quote from|цитата):? .{{1,90}}{DATE}"
    r"|originally posted by .{1,60}|сообщение от .{1,60}|quote:?|цитата:?)"
)
QUOTE_END = _shape(r"(?:click to expand|нажмите,? (?:чтобы|для) раскрыт\w+)[.…]*")
SIGNATURE_HEADING = _shape("подпись автора")
TAG = _shape("[bius]|hr|code|quote|spoiler|list|img|url|private|dice|roll|ooc|ic|спойлер|цитата|офф(?:топ)?")


def has_clock(date: str) -> bool:
    return bool(re.search(f"{_CLOCK}|ago|назад", date, re.IGNORECASE))


def is_furniture(line: str) -> bool:
    return any(shape.fullmatch(line) for shape in (FURNITURE, PROFILE_LINE, POST_NUMBER, SUBJECT))
