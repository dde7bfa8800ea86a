"""A small game with loaded dice: a check's random modifier is 0 unless a test says otherwise."""

from dataclasses import replace
from unittest.mock import patch

from resolver.adjudicate import adjudicate
from resolver.draft import GM, PUBLIC
from resolver.turn import Room, Ruling, Turn
from resolver.wh40k.system import SYSTEM
from scraper.posts import Post

SCENE = {"light": "clear", "range": "medium", "turned": "face", "fight": True}
ROOMS = (Room("main"), Room("own", "private", "Кадм"))
WAIT = {"action": "wait"}


def figure(name, **more):
    """Every aspect is 3, so that it meets the base difficulty exactly."""
    return {
        "name": name,
        "race": "human",
        "attributes": {"physical": 3, "social": 3, "mental": 3},
        "weapons": ["Автомат", "Тесак"],
        **more,
        "skills": ["Автомат", "Клинковое длинное", *more.get("skills", ())],
    }


def hero(name="Кадм", **more):
    return figure(name, **{"player": name, "speed": 5, **more})


def foe(name="Ноб", **more):
    return figure(name, **{"speed": 1, "order": WAIT, **more})


class Game:
    def __init__(self, *figures, scene=(), secret=True, **more):
        figures = figures or (hero(), foe())
        self.state = SYSTEM.load(
            {
                "rules": "wh40k",
                "check_dice": "2d6-7",
                "scene": {key: value for key, value in (SCENE | dict(scene)).items() if value is not None},
                "character": [one for one in figures if "player" in one],
                "npc": [one for one in figures if "player" not in one],
                **more,
            }
        )
        self.secrets = {PUBLIC: "ab", GM: "cd"} if secret else {}
        self.posts, self.rulings, self.settled, self.faces = [], [], [], {}

    def post(self, author, text, *rolls, edits=None, private=False):
        key = edits or str(100 * self.state["turn"] + len(self.posts) + 1)
        self.posts.append(Post(key, author, text, rolls, room="own" if private else "main"))
        return key

    def rule(self, kind, subject, basis="", **values):
        self.rulings.append(Ruling(len(self.rulings) + 1, kind, subject, values, basis))
        return self

    def act(self, name="Кадм", action="shoot", **values):
        return self.rule("add", name, action=action, **values)

    def load_dice(self, **faces):
        """By the start of a die's purpose, with `_` for any sign: each value is that roll's faces."""
        self.faces |= faces
        return self

    def _face(self, secret, purpose, sides):
        flat = purpose.replace("/", "_").replace(".", "_")
        for start, faces in self.faces.items():
            if flat.startswith(start):
                last = purpose.rpartition("/")[2]
                return faces[2 if last.startswith("again") else int(last) - 1 if len(faces) > 1 else 0]
        return 1 if "tie" in purpose else 4 if purpose.endswith("/2") else 3

    @property
    def draft(self):
        turn = Turn(self.state, tuple(self.posts), tuple(self.rulings), ROOMS, secrets=self.secrets)
        with patch("resolver.dice.own.face_of", self._face):
            return adjudicate(replace(turn, settled=tuple(self.settled)))

    @property
    def asked(self):
        return [question.id.partition(":")[0] for question in self.draft.questions]

    def answer(self, topic, answer, **more):
        question = next(one for one in self.draft.questions if one.id.startswith(topic))
        key = "choice" if answer in [option.id for option in question.options] else "text"
        assert key == "choice" or question.free, question
        return self.rule("answer", question.id, question.fingerprint, **{key: answer}, **more)

    def orders(self, name="Кадм"):
        return self.draft.actors[name].orders

    def order(self, name="Кадм"):
        assert not self.draft.questions
        return self.orders(name)[-1]

    def after(self, name):
        state = self.draft.next_state
        return next(one for one in state.get("character", []) + state.get("npc", []) if one["name"] == name)

    def wounds(self, name="Ноб"):
        assert not self.draft.questions
        return self.after(name).get("wounds", 0)

    def text(self, audience=PUBLIC):
        return "\n".join(line.text.ru for line in self.draft.lines if line.audience == audience)

    @property
    def notes(self):
        return self.text(GM)

    def next_turn(self):
        draft = self.draft
        assert not draft.questions
        assert SYSTEM.load(draft.next_state) == draft.next_state
        self.state, self.posts, self.rulings, self.faces = draft.next_state, [], [], {}
        return self


def peace(*figures, **more):
    return Game(*figures, scene={"fight": False, **more.pop("scene", {})}, **more)
