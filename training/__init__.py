"""Trains the readers' networks. It is no part of the installed package."""
