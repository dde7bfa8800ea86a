"""Polite HTTP with one forum: pauses, robots.txt, cookies and limits."""
