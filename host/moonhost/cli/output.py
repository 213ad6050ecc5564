"""Sends scripts' `print` to standard output, and their errors to standard error."""

import logging
import sys
import textwrap

from moonhost.errors import ScriptError


class _ErrorFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        error: ScriptError | None = getattr(record, "script_error", None)
        if error is None:
            return super().format(record)
        lines = [f"{error} [{error.pack}]" if error.pack else str(error)]
        if error.source_line:
            lines.append(f"  | {error.source_line.strip()}")
        if "\n" in error.traceback:
            lines.append(textwrap.indent(error.traceback, "  at "))
        return "\n".join(lines)


def show_logs() -> None:
    errors = logging.StreamHandler(sys.stderr)
    errors.setFormatter(_ErrorFormatter())
    for name, handler in (("moonhost", errors), ("moonhost.script", logging.StreamHandler(sys.stdout))):
        logger = logging.getLogger(name)
        logger.handlers, logger.propagate = [handler], False
        logger.setLevel(logging.INFO)
