"""A passage of one or more clauses becomes declarations."""
