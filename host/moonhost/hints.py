"""Guesses what a misspelt name was meant to be."""

import difflib
from collections.abc import Iterable


def hint(name: str, known: Iterable[str]) -> str:
    """Gives "; did you mean 'x'?" for the nearest known name, or nothing if none is near."""
    spellings = {candidate.lower(): candidate for candidate in sorted(known)}
    nearest = difflib.get_close_matches(name.lower(), spellings, n=1)
    return f"; did you mean '{spellings[nearest[0]]}'?" if nearest else ""
