"""Reading and writing the files that a GM edits."""

import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from resolver.text import Catalogue, Text
from scraper.decoding import decode_text, is_text
from scraper.limits import DATA_NESTING
from scraper.typed_toml import TooDeep, TooLarge, parse_toml, strict_toml
from turnwright.errors import TurnwrightError

say = Catalogue(__file__)

MAX_FILE_BYTES = 5_000_000

_ODD_SPACE = re.compile("[\u00a0\u2007\u2009\u202f]")

Parsed = TypeVar("Parsed")


def read_text(path: Path) -> str:
    try:
        with _on_disk(path).open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        raise TurnwrightError(say("file_missing", path=path)) from None
    except OSError as error:
        raise TurnwrightError(say("file_unreadable", path=path, cause=error.strerror)) from None
    except ValueError:  # a name that this system cannot spell
        raise TurnwrightError(say("file_missing", path=path)) from None
    if len(content) > MAX_FILE_BYTES:
        raise TurnwrightError(say("file_too_large", path=path, limit=MAX_FILE_BYTES // 1_000_000))
    if not is_text(content, text := decode_text(content)):
        raise TurnwrightError(say("file_not_text", path=path))
    return text


def _on_disk(path: Path) -> Path:
    """A bare locale has no Russian letters, but the file that a game file names has them in UTF-8."""
    bare = sys.getfilesystemencoding() == "ascii"
    return Path(os.fsdecode(str(path).encode(errors="surrogateescape"))) if bare else path


def read_toml(path: Path, *, secret: bool = False) -> dict[str, Any]:
    """A TOML file's tables. The line at fault is quoted, unless it may hold a password."""
    return _read_with(parse_toml, path, secret)


def read_toml_text(path: Path, *, secret: bool = False) -> str:
    """A sound TOML file's text, with its comments, for changing it."""
    return _read_with(strict_toml, path, secret)


def _read_with(parse: Callable[[str], Parsed], path: Path, secret: bool) -> Parsed:
    text = with_plain_spaces(read_text(path), secret=secret)
    try:
        return parse(text)
    except TooDeep:
        raise TurnwrightError(say("toml_too_deep", path=path, limit=DATA_NESTING)) from None
    except TooLarge:
        raise TurnwrightError(say("toml_number_too_large", path=path)) from None
    except ValueError as error:
        raise TurnwrightError(_toml_mistake(path, text, error, secret)) from None


def with_plain_spaces(text: str, *, secret: bool = False) -> str:
    """A name copied from a page may hold a no-break space, and would match nobody. A password is exact."""
    lines = text.split("\n")
    return "\n".join(line if secret and "=" in line else _ODD_SPACE.sub(" ", line) for line in lines)


def _toml_mistake(path: Path, text: str, error: ValueError, secret: bool) -> Text:
    lines = text.rstrip("\n").split("\n")
    located = re.search(r"at line (\d+)", str(error))
    number = min(int(located[1]), len(lines)) if located else len(lines)
    line = lines[number - 1].strip()
    if re.search("=\\s*[\\[{]?\\s*[«“„‘]", line):
        advice = say("toml_curly_quotes")
    elif "\\" in line:
        advice = say("toml_backslash")
    elif re.search("overwrite|twice|Duplicate", str(error)):
        advice = say("toml_repeated")
    else:
        advice = say("toml_shape")
    shown = "…" if secret or re.search("password|key", line, re.IGNORECASE) else line[:120]
    return say("toml_mistake", path=path, number=number, line=shown, advice=advice)


def write_text(path: Path, text: str, *, private: bool = False) -> None:
    """Replace a file whole, so that a crash never leaves half of it."""
    unfinished = path.parent / f"{path.name}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished.touch(mode=0o600 if private else 0o666)
        with unfinished.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    except OSError as error:
        raise TurnwrightError(say("file_unwritable", path=path, cause=error.strerror)) from None


def in_file(path: Path, problem: Text) -> TurnwrightError:
    return TurnwrightError(say("in_file", path=path, problem=problem))
