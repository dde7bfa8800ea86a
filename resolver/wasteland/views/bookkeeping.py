"""Changes that a form cannot tell: what the rules remember for themselves, and land by its cells."""

from collections.abc import Mapping, Sequence

from resolver.text import Catalogue, Text
from resolver.views import Values
from resolver.wasteland.land.cells import Land
from resolver.wasteland.press.article import Article
from resolver.wasteland.views.sheets import term

say = Catalogue(__file__)


def articles_changed(before: Sequence[Values], after: Sequence[Values]) -> Text:
    old, new = (_by_request(articles) for articles in (before, after))
    changes = []
    for request, article in (old | new).items():
        if old.get(request) != new.get(request):
            was, now = _standing(old.get(request)), _standing(new.get(request))
            names = {"press": article.press, "faction": article.faction, "post": article.post}
            changes.append(say("article_changed", was=was, now=now, **names))
    return Text.join(changes, "; ")


def _by_request(articles: Sequence[Values]) -> dict[tuple[str, str, str], Article]:
    return {(one.post, one.faction, one.text): one for one in map(Article.model_validate, articles)}


def _standing(article: Article | None) -> Text | str:
    if article is None:
        return "—"
    return say("article_published" if article.published else f"article_{article.status}")


def raises_changed(before: Mapping[str, int], after: Mapping[str, int]) -> Text:
    changes = (
        say("raised_at", attribute=term(name), was=before.get(name, "—"), now=after.get(name, "—"))
        for name in {**before, **after}
        if before.get(name) != after.get(name)
    )
    return Text.join(changes, "; ")


def land_changed(before: Land, after: Land) -> Text:
    moves = {"+": (after - before).areas(), "−": (before - after).areas()}
    parts = [f"{sign} {', '.join(areas)}" for sign, areas in moves.items() if areas]
    return Text.join([say("explored"), "; ".join(parts) or say("same_cells")], ": ")
