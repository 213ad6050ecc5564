"""Shows a client on a pygame surface, plays its sound and gives it input."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

from moonhost.view.view import View

__all__ = ["View"]
