"""Bytes as Notepad, Excel and browsers save them become text."""

import codecs
import re
import unicodedata
from math import log

_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = (
    b"PK\x03\x04",
    b"%PDF",
    b"\x89PNG",
    b"GIF8",
    b"\xff\xd8\xff",
    b"\xd0\xcf\x11\xe0",
    b"{\\rtf",
    b"\x1f\x8b",
)
# A few marks at a time, since sorting a long run of them takes quadratic time.
_ACCENT = re.compile("[\u0300-\u036f]")
_ACCENTED = re.compile("[^\u0300-\u036f][\u0300-\u036f]{1,4}")
_RUSSIAN = re.compile(rb"[\xc0-\xff](?=[\xc0-\xff]{2}|\d)|(?<![A-Za-z\xc0-\xff])[\xc0-\xff]{1,2}(?![A-Za-z])")
_SAMPLE = 1_000_000
_WESTERN = re.compile(rb"[A-Za-z]{2}[\xc0-\xff]|[\xc0-\xff][A-Za-z]{2}")
_WORD = re.compile(rb"[\x80-\xff]{3,}")
_WORDS_WEIGHED = 500
# Roughly how many of a thousand characters in Russian words each one is.
_FREQUENCIES = {"о": 110, "еаи": 80, "нт": 65, "срвл": 45, "кмдпу": 30, "яыьгзбч": 17, "йхжш": 10, "юцщэ": 4}
_FREQUENCIES |= {"фъё": 2, "«»„“”’—–…№\xa0іїєў": 5}
_ODDS = {letter: log(count) for letters, count in _FREQUENCIES.items() for letter in letters}
_STRANGE = -4.0  # for a character that is none of these
_CAPITAL_WITHIN = -5.0  # after a small letter
_RARE_CODE_PAGE = -8.0  # so a word or two in doubt stay windows-1251


def decode_text(content: bytes) -> str:
    """The text of a saved file, with plain line ends. What is not Unicode is in a code page."""
    text = content.decode(encoding_of(content), errors="replace")
    return composed(text.replace("\r\n", "\n").replace("\r", "\n"))


def is_text(content: bytes, decoded: str) -> bool:
    """False for a picture, an archive, or a file of Word or Excel."""
    return not content.startswith(_NOT_TEXT) and "\0" not in decoded[:1000]


def composed(text: str) -> str:
    """macOS and PDF readers may give «й» as «и» and a separate mark."""
    if not _ACCENT.search(text):
        return text
    return _ACCENTED.sub(lambda letter: unicodedata.normalize("NFC", letter[0]), text)


def encoding_of(content: bytes) -> str:
    for mark, name in _MARKS:
        if content.startswith(mark):
            return name
    if b"\0" in content:
        # UTF-16 with no mark: the high bytes of Latin and Cyrillic letters are 0 and 4.
        even, odd = (half.count(0) + half.count(4) for half in (content[::2], content[1::2]))
        if max(even, odd) > len(content) / 4:
            return "utf-16-be" if even > odd else "utf-16-le"
    lenient = content.decode("utf-8", errors="replace")
    broken = lenient.count("\ufffd")
    # A few damaged bytes do not make a UTF-8 file windows-1251.
    beyond_ascii = len(lenient) - len(lenient.encode("ascii", errors="ignore"))
    return _code_page(content[:_SAMPLE]) if broken * 2 > beyond_ascii else "utf-8"


def _code_page(content: bytes) -> str:
    """Russian letters make words of their own, while the é of "José" stands among Latin ones."""
    if len(_WESTERN.findall(content)) > len(_RUSSIAN.findall(content)):
        return "cp1252"
    # A run of one or two bytes repeated is a rule or padding, which looks like letters in another code page.
    words = [word[:40] for word in _WORD.findall(content)[:_WORDS_WEIGHED] if len(set(word)) > 2]
    sample = b" ".join(words)
    priors = {"cp1251": 0.0, "koi8-r": _RARE_CODE_PAGE, "cp866": _RARE_CODE_PAGE}
    return max(priors, key=lambda name: priors[name] + _russianness(sample.decode(name, errors="replace")))


def _russianness(text: str) -> float:
    odds = sum(_ODDS.get(letter, _STRANGE) for letter in text.lower())
    return odds + _CAPITAL_WITHIN * len(re.findall("[а-я][А-Я]", text))
