"""Packs on disk: finding them, reading them, ordering them, and the names that they use."""
