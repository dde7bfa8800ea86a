"""The log file: small, rotating, and only Turnwright's own lines."""

import logging
import re
from logging.handlers import RotatingFileHandler
from pathlib import Path
from urllib.parse import quote, quote_plus

_FILE = "turnwright.log"
_BYTES_A_FILE = 1_000_000
_OLD_FILES = 3
_KEY_IN_ADDRESS = re.compile(r"\b(\w*(?:sid|sessid|key|token|password)=)[^&;\s'\"]+", re.IGNORECASE)

_secrets: set[str] = set()


def keep_out_of_log(*secrets: str) -> None:
    """An unforeseen error may quote one, as it is or as an address or a program spells it."""
    for secret in filter(None, secrets):
        _secrets.update((secret, quote(secret), quote_plus(secret), repr(secret)[1:-1]))


class _LogFile(RotatingFileHandler):
    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for secret in sorted(_secrets, key=len, reverse=True):
            line = line.replace(secret, "***")
        return _KEY_IN_ADDRESS.sub(r"\1***", line)

    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk is reported in plain words elsewhere, and not as a traceback for every line."""


def log_to(folder: Path) -> None:
    """The HTTP libraries are left out, because their lines can hold keys and session ids."""
    handler = _LogFile(
        folder / _FILE,
        maxBytes=_BYTES_A_FILE,
        backupCount=_OLD_FILES,
        encoding="utf-8",
        delay=True,
    )
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    for name, level in (
        ("turnwright", logging.INFO),
        ("grammar", logging.ERROR),
        ("apscheduler", logging.ERROR),
    ):
        logger = logging.getLogger(name)
        for old in logger.handlers:
            old.close()
        logger.handlers = [handler]
        logger.setLevel(level)
        logger.propagate = False


def log_path() -> str:
    """In full, for a GM who has never seen the data folder."""
    handlers = logging.getLogger("turnwright").handlers
    return next((handler.baseFilename for handler in handlers if isinstance(handler, _LogFile)), _FILE)
