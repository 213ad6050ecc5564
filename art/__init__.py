"""Draws the demo's pictures and plays its sounds into files. Run `python -m art` after a change."""
