"""The GM's changes of a game's state: sheets, rules and the map. Rulings on a turn are in `play`."""
