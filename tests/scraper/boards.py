"""Stand-ins for the pages and forms of phpBB, MyBB, XenForo and Invision, after their known behaviour."""

import re
import time
from html import escape
from math import ceil

from tests.scraper.skins import SKINS
from tests.scraper.standin import Reply, redirect

NAME, PASSWORD = "Мастер", "пароль & more"


def form(action, fields, attributes=""):
    return f'<form method="post" action="{action}" {attributes}>{fields}</form>'


def hidden(**values):
    return "".join(f'<input type="hidden" name="{name}" value="{value}">' for name, value in values.items())


def submit(*names):
    return "".join(f'<input type="submit" name="{name}" value="{name.title()}">' for name in names)


def smiling(text, switched_off):
    return text if switched_off else text.replace(":D", "😀")


class Board:
    """A thread of three posts a page. Subclasses add the forms."""

    logout = '<a href="/logout">Log out</a>'

    def __init__(self, engine, count=4):
        self.skin = SKINS[engine]
        self.posts = [self.entry(100 + n, "Ann", f"order {n}") for n in range(count)]
        self.messages = []
        self.session = "first"
        self.token = "t0"
        self.flooded = self.moderated = self.captcha = self.pinned = False
        self.barred = ""  # what the forum says in place of the reply form
        self.other_view = False  # the member's own choice of how threads are shown

    @staticmethod
    def entry(post_id, author, text):
        return {"id": post_id, "author": author, "member": 5 if author == "Ann" else 2, "text": text}

    def __call__(self, request):
        self.member = f"session={self.session}" in request.headers.get("Cookie", "")
        return self.route(request, request.form())

    def route(self, request, fields):
        return self.thread(request)

    def thread(self, request, extra=""):
        last = ceil(len(self.posts) / 3)
        offset = re.search(r"(?:start=|topic=7\.)(\d+)", request.path)
        page = re.search(r"(?:page[-=/]?|&p=)(\d+)", request.path)
        number = int(offset[1]) // 3 + 1 if offset else int(page[1]) if page else 1
        number = number if number <= last else last if offset else 1
        posts = self.posts[number * 3 - 3 : number * 3]
        top = self.posts[:1] if self.pinned and number > 1 else []
        return self.skin.page(top + posts, number, last, self.menu() + extra)

    def menu(self):
        return self.logout if self.member else ""

    def page(self, body, status=200):
        return Reply(self.skin.frame(self.menu() + body), status)

    def enter(self, name, password, again):
        if (name, password) != (NAME, PASSWORD):
            return again
        return redirect(self.skin.path, **{"Set-Cookie": f"session={self.session}; Path=/"})

    def store(self, text):
        if not self.moderated:
            self.posts.append(self.entry(self.posts[-1]["id"] + 1, NAME, escape(text)))

    def puzzle(self):
        return '<div class="g-recaptcha"></div>' if self.captcha else ""


class PhpBB(Board):
    def __init__(self):
        super().__init__("phpbb")

    def tokens(self):
        return hidden(creation_time=int(time.time()), form_token=self.token)

    def thread(self, request, extra=""):
        if not self.other_view or "sd=a" in request.path:
            return (
                super().thread(request, extra).replace("t=7&amp;", "t=7&amp;" + "sd=a&amp;" * self.other_view)
            )
        order = '<select name="sd"><option value="a"></option><option value="d" selected></option></select>'
        return self.skin.page(self.posts[::-1][:3], 1, ceil(len(self.posts) / 3), self.menu() + order)

    def stale(self, fields):
        return fields["form_token"] != self.token or int(fields["creation_time"]) == int(time.time())

    def route(self, request, fields):
        if "mode=login" in request.path:
            boxes = '<input name="username"><input type="password" name="password">'
            login = form(
                "./ucp.php?mode=login", boxes + self.puzzle() + self.tokens() + submit("login"), 'id="login"'
            )
            if "login" not in fields or self.stale(fields):
                return self.page(login)
            wrong = self.page(f'<div class="error">You have specified an incorrect password.</div>{login}')
            return self.enter(fields["username"], fields["password"], wrong)
        if self.member and "folder=" in request.path:
            unread = self.messages if "outbox" in request.path else []
            return self.page("".join(f'<a class="topictitle">{message[1]}</a>' for message in unread))
        if self.member and re.search("mode=(reply|compose)", request.path):
            return self.editor(request, fields)
        return self.thread(request)

    def editor(self, request, fields):
        if self.barred:
            return self.page(f'<div id="message"><h2>Information</h2><p>{self.barred}</p></div>')
        boxes = '<textarea name="username_list"></textarea><input name="subject" value="Re: Game">'
        boxes += f'<textarea name="message">{fields.get("message", "")}</textarea>{self.tokens()}'
        boxes += hidden(topic_cur_post_id=self.posts[-1]["id"]) + submit("save", "preview", "post")
        editor = form(escape(request.path), boxes, 'id="postform"')
        if "post" not in fields or int(fields.get("topic_cur_post_id") or 0) not in (0, self.posts[-1]["id"]):
            return self.page(editor)
        if self.stale(fields):
            return self.page(f'<p class="error">The submitted form was invalid.</p>{editor}')
        if self.flooded:
            return self.page(
                f'<p class="error">You cannot make another post so soon after your last.</p>{editor}'
            )
        if len(escape(fields["message"])) > 60_000:
            return self.page(f'<p class="error">Your message has too many characters.</p>{editor}')
        fields["message"] = smiling(fields["message"], "disable_smilies" in fields)
        if "compose" in request.path:
            self.messages.append((fields["address_list[u][5]"] == "to", fields["subject"], fields["message"]))
            return self.page('<div id="message"><p>This message has been sent successfully.</p></div>')
        self.store(fields["message"])
        if self.moderated:
            return self.page(
                '<div id="message"><p>It must be approved by a moderator before it shows.</p></div>'
            )
        return redirect(self.skin.path)


class MyBB(Board):
    def __init__(self):
        super().__init__("mybb")

    def notice(self, words):
        cells = f'<tr><td>Board Message</td></tr><tr><td class="trow1">{words}</td></tr>'
        return self.page(f'<table class="tborder">{cells}</table>')

    def thread(self, request, extra=""):
        if "tid=7" not in request.path and "tid=" in request.path:
            return self.notice("There is no such thread.")
        if not self.other_view or "mode=linear" in request.path:
            view = "mode=linear&amp;" * self.other_view
            return super().thread(request, extra).replace("tid=7&amp;", f"tid=7&amp;{view}")
        toggle = '<a href="showthread.php?mode=linear&amp;tid=7">Linear Mode</a>'
        return self.skin.page(self.posts[:1], extra=self.menu() + toggle)

    def route(self, request, fields):
        key = hidden(my_post_key=self.token)
        if fields and fields["my_post_key"] != self.token:
            return self.page("<table><tr><td>Authorization code mismatch.</td></tr></table>")
        if "member.php" in request.path:
            boxes = '<input name="username"><input type="password" name="password">' + self.puzzle()
            login = form("member.php", boxes + key + hidden(action="do_login") + submit("submit"))
            wrong = self.page(f'<div class="error">Invalid username or password.</div>{login}')
            return self.enter(fields["username"], fields["password"], wrong) if fields else self.page(login)
        if self.member and "fid=2" in request.path:
            return self.page("".join(f'<a href="private.php?action=read">{m[1]}</a>' for m in self.messages))
        if not self.member or "showthread" in request.path:
            return self.thread(request)
        if self.barred:
            return self.notice(self.barred)
        if fields:
            return self.take(fields)
        private = "private" in request.path
        boxes = (
            '<textarea name="to"></textarea>' * private
            + '<input name="subject"><textarea name="message"></textarea>'
        )
        boxes += (
            key + hidden(action="do_send" if private else "do_newreply") + submit("submit", "previewpost")
        )
        return self.page(form("private.php" if private else "newreply.php?tid=7&amp;processed=1", boxes))

    def take(self, fields):
        assert "previewpost" not in fields
        private = fields["action"] == "do_send"
        option = "options[disablesmilies]" if private else "postoptions[disablesmilies]"
        fields["message"] = smiling(fields["message"], option in fields)
        # A reply that will be merged is not held to the flood limit.
        if self.flooded and (private or self.posts[-1]["author"] != NAME):
            return self.page(
                '<div class="error">Too quickly after another. Please wait 15 more seconds.</div>'
            )
        said = "Thank you, your reply has been posted."
        if private:
            self.messages.append((fields["to"] == "Ann", fields["subject"], fields["message"]))
        elif fields["message"] == self.posts[-1]["text"]:
            return self.page("<p>You have already posted this reply to the specified thread.</p>")
        elif self.posts[-1]["author"] == NAME:
            self.posts[-1]["text"] += f"<hr>{fields['message']}"
        else:
            self.store(fields["message"])
            said += " All new posts require moderation." * self.moderated
        return self.skin.frame(f"<table><tr><td><p>{said} Please wait 2 seconds.</p></td></tr></table>")


class XenForo(Board):
    def __init__(self):
        super().__init__("xenforo2")
        self.inbox = "conversations"

    def page(self, body, status=200):
        html = f'<html data-logged-in="{str(self.member).lower()}">'
        return Reply(super().page(body).body.replace("<html>", html), status)

    def route(self, request, fields):
        token = hidden(_xfToken=self.token) + '<button type="submit">Go</button>'
        editor = '<textarea name="message_html"></textarea>'
        editor += '<noscript><textarea name="message"></textarea></noscript>'
        if fields and fields["_xfToken"] != self.token:
            return self.page('<div class="blockMessage--error">Security error occurred.</div>', 400)
        if "login" in request.path:
            boxes = '<input name="login"><input type="password" name="password">' + self.puzzle()
            login = form("/login/login", boxes + token)
            wrong = self.page(f'<div class="blockMessage--error">Incorrect password.</div>{login}')
            return self.enter(fields["login"], fields["password"], wrong) if fields else self.page(login)
        if fields:
            return self.take(request, fields)
        if f"{self.inbox}/add" in request.path:
            return self.page(
                form(f"/{self.inbox}/add", f'<input name="recipients"><input name="title">{editor}{token}')
            )
        if "conversations" in request.path:
            return self.page("".join(f'<a class="structItem-title">{m[1]}</a>' for m in self.messages))
        queue = '<div class="alert">Your content is awaiting moderation.</div>' * ("pending" in request.path)
        quick = form("/threads/game.7/add-reply", editor + token) * self.member
        return self.page(re.search("<body>(.*)</body>", self.thread(request, quick + queue))[1])

    def take(self, request, fields):
        assert self.member and "message_html" not in fields
        if self.flooded:
            return self.page('<div class="blockMessage--error">You must wait at least 15 seconds.</div>', 400)
        if self.inbox in request.path:
            self.messages.append((fields["recipients"] == "Ann", fields["title"], fields["message"]))
            return redirect("/conversations/1/", 303)
        self.store(fields["message"])
        return redirect(self.skin.path + "?pending_approval=1" * self.moderated, 303)


class Invision(Board):
    def __init__(self):
        super().__init__("invision")

    def editor(self, name):
        boxes = f'<noscript><textarea name="{name}_noscript"></textarea></noscript>'
        boxes += f'<textarea name="{name}"></textarea>'
        return boxes + hidden(csrfKey=self.token) + '<button type="submit">Submit Reply</button>'

    def route(self, request, fields):
        if fields and fields["csrfKey"] != self.token:
            return self.page('<p id="elErrorMessage">The CSRF protection key did not match.</p>', 403)
        if "login" in request.path:
            boxes = '<input name="auth"><input type="password" name="password">' + self.puzzle()
            buttons = "".join(
                f'<button name="_processLogin" value="{way}"></button>' for way in ("7", "usernamepassword")
            )
            login = form("/login/", boxes + hidden(csrfKey=self.token) + buttons)
            if fields.get("_processLogin") != "usernamepassword":
                return self.page(login)
            wrong = self.page(f'<div class="ipsMessage_error">That password is incorrect.</div>{login}')
            return self.enter(fields["auth"], fields["password"], wrong)
        reply = form("/topic/7-game/", self.editor("topic_comment_7")) * self.member
        if fields and self.flooded:
            return self.thread(request, '<p class="ipsType_warning">You must wait 15 seconds.</p>' + reply)
        if "messenger_to" in fields:
            to, title, body = (fields[f"messenger_{part}"] for part in ("to", "title", "content"))
            self.messages.append((to == "Ann", title, body))
            return redirect("/messenger/1/", 301)
        if fields:
            self.store(fields["topic_comment_7"])
        elif "do=compose" in request.path:
            boxes = '<textarea name="messenger_to"></textarea><input name="messenger_title">'
            boxes += self.editor("messenger_content")
            return self.page(form("/messenger/compose/", boxes))
        elif "messenger" in request.path:
            return self.page("".join(f'<a class="cMessageTitle">{m[1]}</a>' for m in self.messages))
        if fields:
            return redirect(f"{self.skin.path}?do=findComment&comment=1{'&held' * self.moderated}", 301)
        queue = '<div class="ipsMessage">Your post needs approval.</div>' * ("held" in request.path)
        return self.thread(request, reply + queue)
