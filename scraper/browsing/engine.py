"""A forum that is read from its pages and written to through its own forms."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from scraper.addresses import public, same_site, without
from scraper.browsing.forms import find_form
from scraper.browsing.pager import Pager, likely_pagers, read_pager
from scraper.browsing.verdict import judge_page, judge_redirect
from scraper.browsing.visitor import Visit, Visitor, ways
from scraper.errors import MaybeSent, NotSent, ScraperError
from scraper.forum import Receipt
from scraper.pages.notices import boxes, quoted, says, sentences
from scraper.posts import Post
from scraper.profile import Form, Profile
from scraper.selectors import Element, first_matches
from scraper.walk import Leaf, Thread, Turn
from scraper.web.client import Client, Step, not_sent

_MENDED_BY_A_FRESH_FORM = ("form_expired", "login_lost")


@dataclass(frozen=True, slots=True)
class _Pages:
    visitor: Visitor
    address: str

    def start(self) -> Leaf:
        profile = self.visitor.profile
        return self._leaf(Step(without(self.address, profile.paging.strip) if profile else self.address))

    def at(self, address: str) -> Leaf:
        return self._leaf(Step(address)) if same_site(self.address, address) else self.start()

    def _leaf(self, step: Step) -> Leaf:
        visit = self.visitor.thread_page(step)
        paging = visit.profile.paging
        # A member's own settings may show the newest post first, the last few days, or one post of a tree.
        if first_matches(visit.document.root, paging.other_view):
            address = public(visit.document.url)
            step = Step(f"{address}{'&' if '?' in address else '?'}{paging.plain_view}")
            visit = self.visitor.thread_page(step)
        pager = _pager(visit)
        return Leaf(
            address=public(visit.document.url),
            posts=visit.page.posts,
            number=pager.number,
            next=self._turn(pager.next),
            previous=self._turn(pager.previous),
            first=self._turn(pager.first),
            last=self._turn(pager.last),
            again=self._turn(step),
        )

    def _turn(self, step: Step | None) -> Turn | None:
        return partial(self._leaf, step) if step else None


class HtmlEngine:
    def __init__(self, client: Client, profile: Profile | None) -> None:
        self.visitor = Visitor(client, profile)

    def profile(self, url: str) -> Profile:
        return self.visitor.profile or self.visitor.thread_page(Step(url)).profile

    def takes_messages(self, url: str) -> bool:
        spec = self.profile(url).message
        return bool(spec.fields and (spec.url or spec.link))

    def thread(self, url: str) -> Thread:
        return _Pages(self.visitor, public(url))

    def check_login(self, url: str) -> None:
        access = self.visitor.client.access
        if not (access.password or access.cookie_file):
            raise ScraperError("no_password", url=public(url))
        visit = self._member_page(url)
        if not access.password and visit.offers_login and not visit.logged_in:
            raise ScraperError("login_lost", url=public(url))

    def check_reply(self, url: str) -> None:
        self._prepare(url, lambda profile: profile.reply, {"body": ""})

    def reply(self, url: str, body: str) -> Receipt:
        return self._send(url, lambda profile: profile.reply, {"body": body})

    def send_message(self, url: str, recipient: Post, subject: str, body: str) -> Receipt:
        values = {"body": body, "subject": subject, "recipient": recipient.author}
        if recipient.author_id:
            values["recipient_id"] = recipient.author_id
        # Where names are typed into one field, a comma would send the secret to two other members.
        if "," in recipient.author and "{recipient}" in self.profile(url).message.fields.values():
            raise NotSent("no_recipient")
        return self._send(url, lambda profile: profile.message, values)

    def sent_messages(self, url: str) -> tuple[str, ...] | None:
        if not (spec := self.profile(url).message).sent_url:
            return None
        subjects = []
        for step in ways(self._member_page(url), (), spec.sent_url):
            folder = self.visitor.visit(step)
            if folder.status != 200:
                return None
            subjects += boxes(folder.document, spec.sent_subjects)
        return tuple(subjects)

    def _member_page(self, url: str) -> Visit:
        return self.visitor.thread_page(Step(public(url)), crawl=False)

    def _send(self, url: str, spec_of: Callable[[Profile], Form], values: dict[str, str]) -> Receipt:
        try:
            return self._send_once(url, spec_of, values)
        except NotSent as error:
            if error.code not in _MENDED_BY_A_FRESH_FORM:
                raise
        return self._send_once(url, spec_of, values)

    def _send_once(self, url: str, spec_of: Callable[[Profile], Form], values: dict[str, str]) -> Receipt:
        try:
            before, step = self._prepare(url, spec_of, values)
        except ScraperError as error:
            raise not_sent(error) from None
        answer = self.visitor.client.submit(step)
        after = None
        with suppress(ScraperError):
            after = (
                self.visitor.visit(Step(answer.location)) if answer.location else self.visitor.read(answer)
            )
        if not answer.location:
            return judge_page(before, answer, after, values["body"])
        if not same_site(answer.url, answer.location):
            raise MaybeSent("unclear_answer", url=public(answer.url), status=answer.status)
        return judge_redirect(before, answer, after)

    def _prepare(
        self, url: str, spec_of: Callable[[Profile], Form], values: dict[str, str]
    ) -> tuple[Visit, Step]:
        start = self._member_page(url)
        spec = spec_of(start.profile)
        visit, form = self._find_form(start, spec, url)
        return visit, self.visitor.fill(visit, form, spec, values)

    def _form_on_last_page(self, start: Visit, spec: Form) -> tuple[Visit, Element] | None:
        pager = _pager(start)
        if (step := pager.last or pager.next) is None:
            return None
        last = self.visitor.thread_page(step, crawl=False)
        form = find_form(last.document, spec, "body")
        return None if form is None else (last, form)

    def _find_form(self, start: Visit, spec: Form, url: str) -> tuple[Visit, Element]:
        access = self.visitor.client.access
        replying = spec is start.profile.reply
        search = self.visitor.find_form(start, spec, "body")
        if found := search.found or (self._form_on_last_page(start, spec) if replying else None):
            return found
        if access.password and not start.logged_in:
            self.visitor.log_in(start)
            start = self._member_page(url)
            search = self.visitor.find_form(start, spec, "body")
        if search.found:
            return search.found
        if not (access.password or access.cookie_file):
            raise ScraperError("no_password" if access.api_key else "no_login", url=public(url))
        raise _why_no_form(start, search.opened, public(url), replying=replying)


def _why_no_form(start: Visit, opened: Sequence[Visit], url: str, *, replying: bool) -> ScraperError:
    """phpBB and MyBB say why only on the page where the form should be, and XenForo on the thread's."""
    notices = start.profile.notices
    answers = [visit for visit in opened if visit.status in (200, 403) and not visit.page.posts]
    for visit in (*answers, start) if replying else ():
        if closed := [text for text in sentences(visit.document) if says(notices.closed, text)]:
            return ScraperError("thread_locked", url=url, notice=quoted(closed[-1:]))
    selectors = notices.error + notices.notice
    usual = boxes(start.document, selectors)
    for visit in answers:
        if said := [text for text in boxes(visit.document, selectors) if text not in usual]:
            return ScraperError("refused", url=url, notice=quoted(said))
    return ScraperError("no_reply_form" if replying else "no_message_form", url=url)


def _pager(visit: Visit) -> Pager:
    return read_pager(visit.document, visit.profile.paging, likely_pagers(visit.document, visit.profile))
