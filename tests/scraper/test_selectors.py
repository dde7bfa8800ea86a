import pytest
from hypothesis import given
from hypothesis import strategies as st

from scraper.pages.document import parse_document
from scraper.selectors import as_xpath, select

CLASSES = st.sampled_from(["", "a", "b", "a b", "\tb\na ", "ab", "a-b"])
MARKUP = st.recursive(
    st.just("x"),
    lambda inner: st.builds(
        '<{0} class="{1}">{2}</{0}>'.format,
        st.sampled_from(["div", "b"]),
        CLASSES,
        st.lists(inner).map("".join),
    ),
)


@pytest.mark.parametrize(
    "css",
    [".a", "div.a .b", ".a > .b, b.a-b", ".a + .b", ".a ~ .b", ".a.b", ".a:not(.b)", ".a:first-child b"],
)
@given(MARKUP)
def test_the_quick_test_for_a_class_finds_what_the_librarys_does(css, markup):
    root = parse_document(markup.encode()).root
    assert select(root, css) == root.xpath(as_xpath(css))
