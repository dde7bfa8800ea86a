from scraper.posts import Post


def test_each_version_is_kept_and_a_post_keeps_its_turn(posts):
    for turn, post in enumerate([Post("1", text="a"), Post("1", text="b"), Post("1", deleted=True)], 1):
        posts.take("main", [post], {}, turn)
    history = [(version.turn, version.post.text, version.post.deleted) for version in posts.versions_of("1")]
    assert history == [(1, "a", False), (2, "b", False), (3, "", True)]
    assert posts.place("1").turn == 1


def test_a_post_let_in_late_takes_its_place_in_the_room(posts):
    posts.take("main", [Post("1"), Post("4")], {}, 1)
    posts.take("main", [Post(number) for number in "12345"], {}, 1)
    assert [place.id for place in posts.of_turn("main", 1)] == list("12345")


def test_a_post_that_is_read_together_with_a_deletion_goes_last(posts):
    posts.take("main", [Post("1"), Post("2"), Post("3")], {}, 1)
    posts.take("main", [Post("1"), Post("3"), Post("4"), Post("2", deleted=True)], {}, 1)
    assert [place.id for place in posts.of_turn("main", 1)] == list("1234")


def test_two_rooms_may_use_the_same_id(posts):
    posts.take("north", [Post("1", text="a")], {}, 1)
    posts.take("south", [Post("1", text="b")], {}, 1)
    assert [(v.post.id, v.post.text) for v in posts.versions_in(1)] == [("1", "a"), ("south/1", "b")]
