"""The host's share of the world."""
