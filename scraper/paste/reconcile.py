"""A room pasted or saved again is tied to the posts already known, so that none is doubled.

Pasted text has no ids, so a post is known by its author, its words and its place among its neighbours.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from scraper.paste.likeness import Copy, Likeness, likeness, updated
from scraper.paste.reading import unused_id
from scraper.posts import Post

Pair = tuple[int, int]  # places in `known` and in `fresh`

_SKIPPED_KNOWN = 0.3  # a post was deleted
_SKIPPED_FRESH = 0.6  # a new post stands before old ones: a page had been left out
_SKIPPED_SURE = 10.0  # and that post is plainly a known one
_QUOTED_FROM = 50  # posts above a quote in which its source is sought
_CONVINCING_RUN = 3  # so many posts, or rolls, do not repeat by chance


def reconcile(known: Sequence[Post], fresh: Sequence[Post]) -> tuple[Post, ...]:
    """`fresh`, each with the id of the known post that it is, or else with an id that no known post has.

    A post that is only cut short or differently copied comes back with its known words.
    Nothing is ever taken for deleted, since a paste may be any part of the room.
    """
    old = [Copy.of(post) for post in known]
    new = [Copy.of(post, first=index == 0, last=index == len(fresh) - 1) for index, post in enumerate(fresh)]
    pairs = _Matching(old, new).pairs()
    taken = {post.id for post in known}
    posts = []
    for index, post in enumerate(fresh):
        if index in pairs:
            place = pairs[index]
            above = known[max(place - _QUOTED_FROM, 0) : place]
            earlier = "\n".join(" ".join(each.text.split()) for each in above)
            posts.append(updated(old[place], new[index], earlier))
        else:
            posts.append(replace(post, id=unused_id(post.id, taken)) if new[index].pasted else post)
        taken.add(posts[-1].id)
    return tuple(posts)


class _Matching:
    def __init__(self, old: Sequence[Copy], new: Sequence[Copy]) -> None:
        self.old, self.new = old, new
        self.found: dict[int, int] = {}  # by place in `new`, the place in `old`
        places = {each.post.id: place for place, each in enumerate(old) if not each.pasted}
        self.by_id = {index: places[each.post.id] for index, each in enumerate(new) if each.post.id in places}
        self.claimed = set(self.by_id.values())

    def like(self, place: int, index: int) -> Likeness:
        if index in self.by_id or place in self.claimed:
            return Likeness.SAME if self.by_id.get(index) == place else Likeness.OTHER
        return likeness(self.old[place], self.new[index])

    def pairs(self) -> dict[int, int]:
        table = [
            [self.like(place, index) for index in range(len(self.new))] for place in range(len(self.old))
        ]
        chain = _best_chain(table, self._skip_costs(table))
        if not any(table[place][index] >= Likeness.PART for place, index in chain):
            chain = self._without_context(table, chain)
        self.found = {index: place for place, index in chain} | self.by_id
        self._add_misplaced(table, chain)
        self._add_rewritten(table, chain)
        return self.found

    def _skip_costs(self, table: list[list[Likeness]]) -> list[float]:
        twins = Counter((each.author, each.whole) for each in self.new)
        return [
            _SKIPPED_SURE
            if twins[each.author, each.whole] == 1 and any(row[index] == Likeness.SAME for row in table)
            else _SKIPPED_FRESH
            for index, each in enumerate(self.new)
        ]

    def _without_context(self, table: list[list[Likeness]], chain: list[Pair]) -> list[Pair]:
        """With no sure neighbour, like words are an edit only at the room's end: orders repeat each turn."""
        last = max((place for place, each in enumerate(self.old) if not each.post.deleted), default=-1)
        at_end = bool(chain) and chain[-1][0] >= last
        return [pair for pair in chain if at_end and table[pair[0]][pair[1]] >= Likeness.CLOSE]

    def _add_misplaced(self, table: list[list[Likeness]], chain: list[Pair]) -> None:
        """Pages may have been pasted in any order, so `old` need not be in the room's."""
        if not chain:
            return
        for run in self._free_runs(table):
            place, index = run[0]
            cannot_be_new = index < chain[-1][1] or chain[0][0] < place < chain[-1][0]
            rolls = sum(len(self.new[each].post.rolls) for _, each in run)
            whole_paste = place == 0 or place - 1 in self.found.values()
            if cannot_be_new or (whole_paste and max(len(run), rolls) >= _CONVINCING_RUN):
                for pair in run:
                    self._add(*pair)

    def _free_runs(self, table: list[list[Likeness]]) -> Iterator[list[Pair]]:
        used = set(self.found.values())
        free = {
            (place, index)
            for place, row in enumerate(table)
            for index, like in enumerate(row)
            if like >= Likeness.PART and place not in used and index not in self.found
        }
        for place, index in sorted(free):
            if (place - 1, index - 1) not in free:
                run = [(place, index)]
                while (following := (place + len(run), index + len(run))) in free:
                    run.append(following)
                yield run

    def _add_rewritten(self, table: list[list[Likeness]], chain: list[Pair]) -> None:
        """No new post appears between two old ones: there, an author's post is the old one rewritten."""
        for (top, first), (bottom, last) in pairwise(chain):
            places = [place for place in range(top + 1, bottom) if not self.old[place].post.deleted]
            for index in range(first + 1, last):
                for place in places:
                    if table[place][index] > Likeness.OTHER:
                        self._add(place, index)

    def _add(self, place: int, index: int) -> None:
        if index not in self.found and place not in self.found.values():
            self.found[index] = place


_WORTH = {Likeness.SAME: 2.0, Likeness.PART: 1.8, Likeness.CLOSE: 0.9, Likeness.SIMILAR: 0.5}


def _best_chain(table: list[list[Likeness]], skips: list[float]) -> list[Pair]:
    """The best pairing that keeps both orders. A paste may start anywhere, and new posts follow the end."""
    if not table or not table[0]:
        return []
    width = len(table[0])
    scores = [[-cost for cost in accumulate(skips, initial=0.0)]]
    for row in table:
        above, line = scores[-1], [0.0]
        for index, like in enumerate(row):
            paired = above[index] + _WORTH[like] if like in _WORTH else float("-inf")
            line.append(max(paired, above[index + 1] - _SKIPPED_KNOWN, line[-1] - skips[index]))
        scores.append(line)

    def ending(pair: Pair) -> tuple[float, int]:
        place, index = pair
        known_left, fresh_left = len(table) - 1 - place, width - 1 - index
        loss = min(known_left * _SKIPPED_KNOWN, fresh_left * _SKIPPED_FRESH)
        return round(scores[place][index] + _WORTH[table[place][index]] - loss, 6), place

    ends = [
        (place, index) for place, row in enumerate(table) for index, like in enumerate(row) if like in _WORTH
    ]
    return _trace(table, scores, max(ends, key=ending)) if ends else []


def _trace(table: list[list[Likeness]], scores: list[list[float]], end: Pair) -> list[Pair]:
    chain = [end]
    place, index = end
    while place and index:
        like = table[place - 1][index - 1]
        if like in _WORTH and scores[place][index] == scores[place - 1][index - 1] + _WORTH[like]:
            place, index = place - 1, index - 1
            chain.append((place, index))
        elif scores[place][index] == scores[place - 1][index] - _SKIPPED_KNOWN:
            place -= 1
        else:
            index -= 1
    return chain[::-1]
