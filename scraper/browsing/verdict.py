"""What a forum's answer says of a post: taken, plainly refused, or unknown.

A wrong "refused" makes a double post, so whatever is not plain is `MaybeSent`.
"""

import re

from scraper.addresses import public
from scraper.browsing.visitor import Visit
from scraper.errors import MaybeSent, NotSent, ScraperError
from scraper.forum import Receipt
from scraper.pages.notices import asks_for_password, boxes, obstacle, quoted, says, sentences
from scraper.profile import Profile
from scraper.web.client import RETRY_LATER, not_sent
from scraper.web.courtesy import retry_after
from scraper.web.wire import Answer

# With these a server says that it did not act. A 5xx, 408 or 409 may come after the post was stored.
REFUSALS = frozenset((400, 401, 403, 404, 405, 410, 413, 415, 419, 422, 423, 429))
_LONGEST_NOTICE = 600
_LOGIN_ADDRESS = re.compile(r"log_?[io]n|sign[-_]?in|/auth", re.I)
_WAIT = re.compile(r"(\d{1,5}) (?:more )?(sec|сек|min|мин|hour|час)", re.I)
_SECONDS = {"sec": 1, "сек": 1, "min": 60, "мин": 60, "hour": 3600, "час": 3600}


def refusal(notice: str, answer: Answer, profile: Profile) -> ScraperError:
    """The error for a forum's plain "no", in whatever words."""
    notices, url = profile.notices, public(answer.url)
    notice = quoted([notice]) or f"HTTP {answer.status}"
    if says(notices.duplicate, notice):
        return MaybeSent("duplicate", url=url, notice=notice)
    if answer.status == 429 or says(notices.flood, notice):
        wait = retry_after(answer.headers.get("Retry-After"))
        if wait is None:
            named = [int(count) * _SECONDS[unit.lower()] for count, unit in _WAIT.findall(notice)]
            wait = named[-1] if named else profile.posting.flood_seconds
        return NotSent("flood", retry_after=wait, url=url, notice=notice)
    if answer.status == 419 or says(notices.expired, notice):
        return NotSent("form_expired", retry_after=RETRY_LATER, url=url, notice=notice)
    return NotSent("thread_locked" if says(notices.closed, notice) else "refused", url=url, notice=notice)


def judge_redirect(before: Visit, answer: Answer, after: Visit | None) -> Receipt:
    """`after` is the page that it leads to, where that could be read."""
    url = public(answer.url)
    to_login = _LOGIN_ADDRESS.search(answer.location) and not _LOGIN_ADDRESS.search(answer.url)
    if to_login and after and not after.page.posts and asks_for_password(after.document):
        raise NotSent("login_lost", retry_after=RETRY_LATER, url=url)
    if after and says(before.profile.notices.queued, " ".join(_new_notices(before, after))):
        return Receipt(queued=True)
    # Any other redirect may only say that the form has moved.
    acted = answer.status in (302, 303) or says(before.profile.notices.accepted_at, answer.location)
    if to_login or not acted or (after and obstacle(after.page)):
        raise MaybeSent("unclear_answer", url=url, status=answer.status)
    return Receipt()


def judge_page(before: Visit, answer: Answer, after: Visit | None, body: str) -> Receipt:
    """`before` is the page that held the form, and `after` the answer, where it could be read."""
    profile, url = before.profile, public(answer.url)
    unclear = MaybeSent("unclear_answer", url=url, status=answer.status)
    if answer.status in REFUSALS:
        raise _refused_by_status(before, answer, after)
    if after is None or answer.status != 200:
        raise unclear
    # A preview repeats the post, whose words are not the forum's.
    own = " ".join(body.split())
    said = " ".join(text for text in _new_notices(before, after) if text not in own)
    if says(profile.notices.queued, said):
        return Receipt(queued=True)
    if says(profile.notices.accepted, said):
        return Receipt()
    old = boxes(before.document, profile.notices.error)
    errors = " ".join(text for text in boxes(after.document, profile.notices.error) if text not in old)
    grew = {post.id for post in after.page.posts} - {post.id for post in before.page.posts}
    if grew and not errors:
        return Receipt()
    notices = profile.notices
    if not grew and (
        errors or says(notices.flood + notices.duplicate + notices.expired + notices.closed, said)
    ):
        raise refusal(errors or said, answer, profile)
    if not after.page.posts and asks_for_password(after.document) and not asks_for_password(before.document):
        raise NotSent("login_lost", retry_after=RETRY_LATER, url=url)
    raise unclear


def _refused_by_status(before: Visit, answer: Answer, after: Visit | None) -> ScraperError:
    if after is None:
        return refusal("", answer, before.profile)
    if error := obstacle(after.page):
        return not_sent(error)
    if answer.status in (401, 403) and asks_for_password(after.document) and not after.logged_in:
        return NotSent("login_lost", retry_after=RETRY_LATER, url=public(answer.url))
    return refusal(" ".join(_new_notices(before, after)), answer, before.profile)


def _new_notices(before: Visit, after: Visit) -> list[str]:
    """What the forum says now and did not say on the form's page."""
    selectors = before.profile.notices.error + before.profile.notices.notice
    old = {*boxes(before.document, selectors), *sentences(before.document)}
    if boxed := [text for text in boxes(after.document, selectors) if text not in old]:
        return boxed
    # With no box to go by, only a page that is nothing but a notice counts: a thread holds players' words.
    bare = not after.page.posts and after.document.root.find(".//textarea") is None
    said = [text for text in sentences(after.document) if text not in old] if bare else []
    return said if after.status != 200 or sum(map(len, said)) <= _LONGEST_NOTICE else []
