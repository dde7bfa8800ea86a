"""The game on the GM's desk."""
