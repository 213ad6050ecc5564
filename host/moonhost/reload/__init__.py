"""Noticing edits, and working out what they make stale."""
