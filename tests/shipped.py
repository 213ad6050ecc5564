"""Mods and zips for tests."""

import io
import warnings
import zipfile

from PIL import Image

ROLL = "local names = {} events.emit('roll', names) return names"


def announce(word):
    return f"events.on('roll', function(names) names[#names + 1] = '{word}' end)\n"


def roll(game):
    """What the loaded mods announce, in load order."""
    return list(game.eval(ROLL))


def mod(name, version="1", more="", manifest="", inside=""):
    """A mod that announces its name and version."""
    return {
        f"{inside}pack.toml": f'name = "{name}"\nversion = "{version}"\n{manifest}',
        f"{inside}scripts/mod.main.lua": announce(f"{name} {version}") + more,
    }


def zipped(entries, method=zipfile.ZIP_DEFLATED, edit=lambda info: None):
    """`entries` is a dict or a list of pairs. `edit` may falsify each entry in the zip's listing."""
    buffer = io.BytesIO()
    with warnings.catch_warnings(action="ignore"), zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in entries.items() if isinstance(entries, dict) else entries:
            archive.writestr(name, data)
        for info in archive.infolist():
            edit(info)
    return buffer.getvalue()


def png(color):
    buffer = io.BytesIO()
    Image.new("RGBA", (16, 16), color).save(buffer, "png")
    return buffer.getvalue()
