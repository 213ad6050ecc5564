"""The one palette. A colour is one character, so a picture can be written as text."""

from PIL import ImageColor

# Each ramp runs from dark to light, and from cool to warm.
RAMPS = {
    "k": "38283a",  # ink
    "123456": "2c5449 3d7049 5a914d 76aa56 92bf60 bdd87a",  # leaves
    "abcde": "5c3a38 82523c a9744a cc9c62 e6c48a",  # wood
    "Pp": "c7a06e d9b781",  # dirt
    "fghi": "565169 817b8c a9a0a0 c9bfb0",  # stone
    "mnoO": "3b5f8f 4c8ab4 6aafca bfe6e2",  # water
    "qrRz": "7c3542 b04b44 d66e4e eb9768",  # red
    "Yy": "e59f3e f8d465",  # gold
    "Ww": "e5d0ae fdf3dc",  # cream
    "Ss": "dd9c7c f8cda4",  # skin
    "vXx": "8e68ab d4738c f3a5ad",  # blossom
}
COLORS = {
    key: ImageColor.getrgb(f"#{code}")[:3]
    for keys, codes in RAMPS.items()
    for key, code in zip(keys, codes.split(), strict=True)
}


def rgba(key: str, alpha: int = 255) -> tuple[int, ...]:
    return (*COLORS[key], alpha)
