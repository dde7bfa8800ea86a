"""A whole post: which clauses belong together, and which of them are orders and not story."""
