"""Text copied from a page becomes posts, and is tied to the posts already known."""
