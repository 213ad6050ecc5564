"""The two sides of a running game, each with its own sandbox."""
