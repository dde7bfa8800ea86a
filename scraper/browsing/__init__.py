"""A forum used as a member's browser uses it: through its pages, links and forms."""
