"""The game file, and the characters, weapons and scene that it holds."""
