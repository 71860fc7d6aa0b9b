"""A port of Tycho."""
