from turnwright.play.polling import poll


def targets(table):
    draft = table.draft().draft
    assert not draft.findings
    return [order.reading["target"] for order in draft.actors["North"].orders]


def explore(table, cell, thread=None):
    return table.post(table.ann, f"/roll 1D6 Scout explores {cell}", 4, thread=thread)


def test_a_room_goes_on_in_a_new_thread(table, new_thread):
    table.all_in()
    table.publish()
    explore(table, "E2")
    assert targets(table) == ["E2"]
    sequel = new_thread()
    explore(table, "E3", sequel)
    table.configure(room=[{"name": "main", "url": sequel}])
    assert targets(table) == targets(table) == ["E2", "E3"]


def test_a_renamed_room_keeps_its_posts(table):
    table.all_in()
    table.publish()
    explore(table, "E2")
    table.draft()
    table.configure(room=[{"name": "orders", "url": table.thread}])
    assert targets(table) == ["E2"]
    assert {version.post.room for version in table.game.posts.versions_in(2)} == {"orders"}


def test_a_room_added_to_a_game_under_way_starts_at_its_first_post(table, new_thread):
    table.all_in()
    table.publish()
    other = new_thread()
    explore(table, "E2", other)
    first = explore(table, "E3", other)
    table.configure(room=[*table.settings["room"], {"name": "other", "url": other, "first_post": first}])
    assert targets(table) == ["E3"]


def test_a_pasted_room_that_gets_an_address_counts_nothing_twice(table):
    room = {"name": "main", "url": table.thread}
    table.configure(room=[{"name": "main"}])
    explore(table, "E2")
    table.paste(table.ann.name, "", ("1D6", 4, "Scout explores E2"), post_id="p1")
    table.publish()
    first = explore(table, "E3")
    table.paste(table.ann.name, "", ("1D6", 4, "Scout explores E3"), post_id="p2")
    table.configure(room=[room])
    assert "first_post" in poll(table.game).troubles[0].text.en
    table.configure(room=[room | {"first_post": first}])
    assert targets(table) == ["E3"]


def test_a_room_that_was_pasted_for_a_while_counts_nothing_twice_when_it_is_read_again(table):
    old, _ = table.all_in()
    room = {"name": "main", "url": table.thread, "first_post": old}
    table.configure(room=[room])
    table.publish()
    table.configure(room=[{"name": "main"}])
    first = explore(table, "E3")
    table.paste(table.ann.name, "", ("1D6", 4, "Scout explores E3"), post_id="p1")
    table.configure(room=[room])
    assert "first_post" in poll(table.game).troubles[0].text.en
    table.configure(room=[room | {"first_post": first}])
    assert targets(table) == ["E3"]
