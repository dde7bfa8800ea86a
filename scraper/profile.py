"""What Turnwright knows of a forum engine, as data. `docs/profiles.md` explains each key."""

import re
from typing import Annotated, Literal

from cssselect import SelectorError
from lxml import etree
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from scraper.forum import Markup
from scraper.selectors import compiled


def _sound_selector(selector: str) -> str:
    try:
        if selector:
            compiled(selector)(etree.Element("html"))
    except (SelectorError, etree.XPathError) as error:
        raise ValueError(f"{selector}: {error}") from None
    return selector


def _sound_pattern(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(f"{pattern}: {error}") from None
    return pattern


def listed(value: object) -> list[object]:
    """One value may stand for a list of one, and "" for an empty list."""
    return list(value) if isinstance(value, list | tuple) else [value] if value else []


def _as_pick(value: object) -> object:
    return {"select": value} if isinstance(value, str) else value


Selector = Annotated[str, AfterValidator(_sound_selector)]
Pattern = Annotated[str, AfterValidator(_sound_pattern)]
Selectors = Annotated[tuple[Selector, ...], BeforeValidator(listed)]
Patterns = Annotated[tuple[Pattern, ...], BeforeValidator(listed)]
Words = Annotated[tuple[str, ...], BeforeValidator(listed)]
DateOrder = Literal["DMY", "MDY"]


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Pick(_Table):
    """One value of a post: an element's text or attribute, or a pattern's first group in it."""

    select: Selector = ""  # empty for the post's own element
    attribute: str = ""
    key: str = ""  # where the value is a JSON object
    pattern: Pattern = ""


Picks = Annotated[tuple[Annotated[Pick, BeforeValidator(_as_pick)], ...], BeforeValidator(listed)]


class Posts(_Table):
    """A list holds fallbacks, and the first that finds anything wins. `drop` uses them all."""

    post: Selectors = ()
    id: Picks = ()
    author: Picks = ()
    author_id: Picks = ()
    posted: Picks = ()
    edited: Picks = ()
    body: Selectors = ()
    drop: Selectors = ()  # quotes, signatures, edit notes
    hidden: Selectors = ()  # what marks a post as deleted or unapproved, where a page still shows it
    smileys: tuple[tuple[str, str], ...] = ()  # a picture's name, and what is typed to get it
    rolls: Selectors = ()  # the roller's block, or each of its lines
    link: str = ""  # a post's address, with {root}, {thread}, {page} and {id}
    date_order: DateOrder = "DMY"


class Paging(_Table):
    """Links may be addresses, ASP.NET postbacks or submit buttons."""

    next: Selectors = ()
    previous: Selectors = ()
    last: Selectors = ()
    pager: Selectors = ()  # the box of numbered links
    current: Selectors = ()  # inside the pager; by default its one number that is no link
    strip: Patterns = ()  # what to take out of any page's address to get the thread's
    other_view: Selectors = ()  # what shows that the page is not all posts, oldest first
    plain_view: str = ""  # the query that then asks for them so


class Form(_Table):
    """The form is sought on the thread's page, then behind `link`, then at `url`."""

    form: Selectors = ()
    link: Selectors = ()
    url: Words = ()  # relative to the thread's page, with {root} and {thread}
    # Names and values may hold {username}, {password}, {body}, {subject}, {recipient} and {recipient_id}.
    # The password, the user's name and the body find their own fields when none is named.
    fields: dict[str, str] = Field(default_factory=dict)
    omit: Patterns = ()  # names of fields not to send
    submit: Selectors = ()
    wait: float = Field(default=0, ge=0, le=60)  # seconds that the form must age before it is sent


class Login(Form):
    logged_in: Selectors = ()  # what only a member's page has


class Message(Form):
    sent_url: Words = ()  # the folders of sent messages
    sent_subjects: Selectors = ()


class Posting(_Table):
    markup: Markup = "bbcode"
    max_length: int = Field(default=30_000, gt=0)
    length_in_bytes: bool = False
    private_tag: str = ""
    flood_seconds: float = Field(default=30, ge=0)


class Notices(_Table):
    """Where the forum speaks for itself, and patterns for what it says."""

    error: Selectors = ()  # boxes that hold only refusals
    notice: Selectors = ()  # boxes that may hold good news too
    captcha: Selectors = ()
    accepted: Patterns = ()
    accepted_at: Patterns = ()  # addresses to which even a 301 means the same
    queued: Patterns = ()
    flood: Patterns = ()
    duplicate: Patterns = ()
    expired: Patterns = ()
    closed: Patterns = ()
    maintenance: Patterns = ()
    challenge: Patterns = ()


class Profile(_Table):
    name: str
    api: Literal["", "discourse", "xenforo", "invision", "mybbru"] = ""
    hosts: Words = ()  # sites known to run it, with their subdomains
    markers: Words = ()  # text that its pages hold
    address: Patterns = ()  # a thread's address, with the groups `root` and `thread`
    posts: Posts = Posts()
    paging: Paging = Paging()
    login: Login = Login()
    reply: Form = Form()
    message: Message = Message()
    posting: Posting = Posting()
    notices: Notices = Notices()

    @property
    def reads_pages(self) -> bool:
        """False for a partial profile, which `turnwright learn` completes."""
        return bool(self.posts.post and self.posts.id and self.posts.body)
