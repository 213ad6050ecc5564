"""Saved games: the file, the way to and from the kernel, and autosaves."""
