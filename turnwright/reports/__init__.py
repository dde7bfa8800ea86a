"""A game laid out for the GM to read. The desk, the command line and the notifications show these."""
