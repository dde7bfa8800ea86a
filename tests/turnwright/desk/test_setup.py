"""From an empty folder to a game, and in a browser on to a published turn."""

import io
import logging
from urllib.parse import quote

import pytest

from resolver.system import system_names
from scraper import engines
from tests.turnwright.desk.visitor import Visitor
from tests.turnwright.tables import eventually
from turnwright.forms.entries import forms_of
from turnwright.play.polling import poll
from turnwright.service import Service
from turnwright.workspace import Workspace


@pytest.fixture
def empty(tmp_path):
    (tmp_path / "config.toml").write_text("format = 1\n")
    return Workspace(tmp_path / "config.toml")


@pytest.fixture
def unknown_forum(monkeypatch):
    """The practice forum's own profile is switched off."""
    signs = {name: own for name, own in engines._signs().items() if name != "machina"}
    monkeypatch.setattr(engines, "_signs", lambda: signs)
    monkeypatch.setattr("scraper.pages.page.engine_names", lambda: tuple(signs))


def files_of(workspace):
    return {path.name: path.read_bytes() for path in workspace.folder.rglob("*") if path.is_file()}


def test_a_game_by_hand(empty):
    desk = Visitor(empty, "ru").open("/setup")
    desk.send("by-hand", name="Пустошь / 2", rules="wasteland", gm="Мастер", players="Лис\r\n\r\nЁж ")
    game = empty.game()
    assert [actor.authors for actor in game.system.actors(game.state)] == [("Лис",), ("Ёж",)]
    assert (game.language, game.config.gm, game.config.hosts) == ("ru", ("Мастер",), set())
    assert "Первые шаги" in desk.text


@pytest.mark.parametrize("rules", system_names())
def test_each_systems_forms_open_and_change_nothing_when_sent_back_untouched(empty, rules):
    desk = Visitor(empty).open("/setup").send("by-hand", name="new", rules=rules, players="Ann\nBob")
    before = empty.game().state
    for page in ("sheets", "rules", "map", "settings/rooms", "settings/taking-over", "settings/deadlines"):
        desk.open(f"/games/new/{page}")
    for form in forms_of(before):
        address = f"/games/new/{form.page}/{form.key or 'game'}"
        if form.identity:
            desk.open(f"{address}/entry").open(address)
        for one in form.entries[:1]:
            if form.identity:
                desk.open(f"{address}/entry?name={quote(one[form.identity])}")
            else:
                desk.open(address)
            assert "Nothing was different" in desk.send(f"entry-{form.key}").text, form.key
    assert empty.game().state == before


def test_a_wrong_password_is_explained_and_neither_shown_nor_kept(empty, gm, new_thread, caplog):
    caplog.set_level(logging.DEBUG)
    desk = Visitor(empty).open("/setup")
    desk.send("look", url=new_thread(readers=[gm]), username=gm.name, password="wr0ng-horse")
    assert "did not let" in desk.problem
    assert desk.html.find(attrs={"name": "username"})["value"] == gm.name
    assert "wr0ng" not in desk.response.text + caplog.text
    assert not any(b"wr0ng" in content for content in files_of(empty).values())
    assert not empty.games


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ({"username": "Ann"}, "Give the password too"),
        ({"password": "x"}, "Give your name"),
        ({"zone": "Mars"}, "Time zone: “Mars”"),
        ({"username": "Ann", "cookies": "rubbish"}, "There are no cookies of 127.0.0.1"),
    ],
)
def test_half_a_login_is_refused_before_the_forum_is_asked(empty, thread, typed, problem):
    assert Visitor(empty).open("/setup").send("look", url=thread, **typed).problem.startswith(problem)


def test_a_russian_address_is_shown_in_letters(empty, new_thread):
    thread = new_thread("Пустошь")
    assert "%D0" in thread
    assert "/topic/пустошь-" in Visitor(empty).open("/setup").send("look", url=thread).text


def test_cookies_stand_in_for_a_password_and_only_the_forums_are_kept(empty, gm, new_thread):
    thread = new_thread(readers=[gm])
    gm.post(thread, "Welcome.")
    lines = [f"127.0.0.1\tFALSE\t/\tFALSE\t0\t{one.name}\t{one.value}" for one in gm._http.cookies]
    file = io.BytesIO("\n".join([*lines, "bank.example\tFALSE\t/\tFALSE\t0\tid\tm0ney"]).encode())
    desk = (
        Visitor(empty).open("/setup").send("look", url=thread, username=gm.name, cookie_file=(file, "c.txt"))
    )
    assert "Welcome." in desk.text
    desk.send("found", name="Dust", rules="wasteland")
    assert not poll(empty.game()).troubles
    assert not any(b"m0ney" in content for content in files_of(empty).values())
    assert "belongs to a game already" in desk.open("/setup").send("look", url=thread).problem


def test_a_known_forum_is_learned_on_request_with_a_hint(table):
    table.post(table.ann, "I march north at dawn.")
    table.all_in()
    table.draft()
    desk = Visitor(table.workspace).open("/games/test/settings/forum").send("look")
    assert "needs both" in desk.send("learn", words0="march north").problem
    assert "are not on the page" in desk.send("learn", words0="sail west", author0=table.ann.name).text
    desk.send("learn", words0="march north", author0=table.ann.name, markup="markdown", date_order="MDY")
    assert "--" not in desk.text
    desk.send("adopt")
    table.restart()
    assert table.game.config.profile == "127.0.0.1.profile.toml"
    assert engines.load_profile(table.game.profile).posts.date_order == "MDY"
    assert (len(table.orders()), table.draft().draft.findings) == (1, ())


def saved(member, thread):
    return io.BytesIO(member._http.get(thread).content), "thread.html"


def test_a_saved_page_teaches_how_the_live_thread_is_read(table, new_thread):
    other = new_thread()
    table.post(table.ann, "Only in the saved page.", thread=other)
    table.post(table.bob, "So is this.", thread=other)
    table.post(table.ann, "I march north at dawn.")
    desk = Visitor(table.workspace).open("/games/test/settings/forum").send("look")
    assert "not a saved web page" in desk.send("learn", page=(io.BytesIO(b"Hello"), "a.txt")).problem
    desk.send("learn", page=saved(table.ann, other), words0="Only in the saved", author0=table.ann.name)
    assert "march north" in desk.text and desk.form("adopt")


@pytest.mark.usefixtures("unknown_forum")
def test_a_game_by_hand_learns_its_forum_from_a_saved_page(desk, by_hand, players, thread):
    for player in players:
        player.post(thread, f"{player.name} marches north.")
    desk.open("/games/test/settings/forum").send("study", page=saved(players[0], thread))
    assert "3 posts were read" in desk.text
    desk.send("learn", markup="markdown").send("adopt")
    desk.open("/games/test/").send("paste-main", file=saved(players[0], thread))
    game = by_hand.workspace.game()
    assert game.config.profile and {player.name for player in players} < set(game.posts.members())


class Gm:
    """What the GM does in the browser, by what is written on the screen."""

    def __init__(self, page, member):
        self.page, self.member = page, member

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def go(self, name):
        self.page.get_by_role("link", name=name, exact=True).first.click()

    def sees(self, words):
        self.page.get_by_text(words).first.wait_for()

    def read_thread(self, thread):
        self.go("New game")
        self.page.get_by_label("The thread's address").fill(thread)
        self.page.get_by_label("Your name on the forum").first.fill(self.member.name)
        self.page.get_by_label("Password", exact=True).fill(self.member.password)
        self.press("Read the thread")

    def create(self):
        self.page.get_by_label("The game's name").fill("Dust")
        self.page.get_by_label("Wasteland").check()
        self.press("Create the game")

    def check(self):
        self.go("First steps")
        self.press("Check")
        self.sees("Everything works.")

    def approve(self):
        self.go("Approval")
        self.page.locator("form[action$='/approval'] button.primary").click()


def results(forum, thread, gm):
    return [post.text for post in forum.posts(thread) if post.author == gm.name and "tw-" in post.text]


def test_from_an_empty_folder_to_a_published_turn(empty, page, serve, forum, gm, players, thread):
    ann, bob = players
    forum.queue_faces(2, 5, 4)
    ann.post(thread, "/roll 1D6 Scout explores A1")
    ann.post(thread, "A new turn.\n/roll 1D6 Dealer makes a deal, need ammo")
    bob.post(thread, "/roll 1D6 Scout explores K3")
    me = Gm(page, gm)
    with Service(empty):
        page.goto(serve(empty).login_link)
        me.read_thread(thread)
        me.sees("4 posts were read")
        me.create()
        me.go("Rooms")
        page.get_by_label("In the game").first.fill("Lighthouse")
        page.get_by_label("In the game").first.press("Enter")
        me.sees("Saved.")
        me.press("Read now")
        me.go("A game under way")
        page.get_by_label("This turn").fill("8")
        me.press("Save")
        me.sees("Saved.")
        page.get_by_role("listitem").filter(has_text="A new turn.").get_by_role("button").click()
        me.sees("The turn begins here")
        me.press("Run the trial")
        me.sees("Only a trial")
        assert not results(forum, thread, gm)
        me.check()
        me.approve()
        eventually(lambda: empty.game().turns.standing().turn == 9)
    [result] = results(forum, thread, gm)
    assert ("turn 8" in result.lower(), "Lighthouse" in result, "K3" in result, "A1" in result) == (
        True,
        True,
        True,
        False,
    )


@pytest.mark.usefixtures("unknown_forum")
def test_an_unknown_forum_with_a_private_room_for_each_faction(
    empty, page, serve, forum, gm, players, thread, new_thread
):
    rooms = {player: new_thread(f"Room of {player.name}", readers=[gm, player]) for player in players}
    forum.queue_faces(3, 3, 5, 4)
    for player in players:
        player.post(thread, f"{player.name} is in.\n/roll 1D6 for luck")
    gm.post(thread, "Write your orders in your rooms.")
    for player, target in zip(players, ("E3", "K3"), strict=True):
        player.post(rooms[player], f"/roll 1D6 Scout explores {target}")
    me = Gm(page, gm)
    with Service(empty):
        page.goto(serve(empty).login_link)
        me.read_thread(thread)
        me.sees("has just worked out")
        page.get_by_text("The posts look wrong").click()
        page.get_by_label("Markup of posts").select_option("markdown")
        me.press("Study the page")
        me.create()
        me.go("Rooms")
        for player, room in rooms.items():
            adding = page.locator("[data-form=add-room]")
            adding.get_by_label("The thread's address").fill(room)
            adding.get_by_label("What it is for").select_option(label=f"Private: {player.name}")
            me.press("Add the room")
            me.sees(f"The room “{player.name}” is added.")
        page.get_by_label("Each player sees only their own").check()
        page.locator("[data-form=results]").get_by_role("button").click()
        me.sees("Saved.")
        me.press("Read now")
        me.go("A game under way")
        page.get_by_role("listitem").filter(has_text="Write your orders").get_by_role("button").click()
        me.sees("The turn begins here")
        me.check()
        me.approve()
        eventually(lambda: empty.game().turns.standing().turn == 2)
    assert "extends" not in (empty.folder / empty.game().config.profile).read_text(encoding="utf-8")
    told = [" ".join(results(forum, room, gm)) for room in (*rooms.values(), thread)]
    assert [("E3" in text, "K3" in text) for text in told] == [(True, False), (False, True), (False, False)]
