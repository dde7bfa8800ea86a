"""A second, independent reading by networks, held against that of the rules."""
