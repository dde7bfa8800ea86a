"""The service's own errors, and the one way to word any of ours."""

from resolver.errors import ResolverError
from resolver.text import Text
from scraper.errors import Remark, ScraperError


class TurnwrightError(Exception):
    """`text` names the cause and the way out."""

    def __init__(self, text: Text) -> None:
        super().__init__(text.en)
        self.text = text

    def say(self, language: str) -> str:
        return self.text.say(language)


# What a GM can mend. Anything else is a fault of Turnwright's.
EXPECTED = (TurnwrightError, ResolverError, ScraperError)


def wording(error: TurnwrightError | ResolverError | Remark) -> Text:
    return Text(error.say("en"), error.say("ru"))
