"""One SQLite file. Evidence is only ever added to it."""

LARGEST_ID = 2**63 - 1  # SQLite refuses even to look for a larger number
