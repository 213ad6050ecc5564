"""The sample mod's lamp post and firefly."""

from art.picture import Picture, grid
from art.resources import Resources

# The glass is O at its rim and I at its heart.
LAMP = """
    ....g....  ...gff...  .ggfffff.  gffffffff  .fOOOOOf.  .fOOIOOf.  .fOIIIOf.
    .fOIIIOf.  ..fOIOf..  ..fffff..  ...gff...
"""
POLE = ".cb. " * 6 + "gfff " + ".cb. " * 7 + "hhgg hggf"


def lamp(rim: str, heart: str) -> Picture:
    picture = Picture(20, 36).put(POLE, 8, 15).rect(9, 13, 2, 2, "b")
    return picture.put(grid(LAMP, O=rim, I=heart), 5, 3).outline().shadow(10.5, 31, 6, 2.6)


def firefly(brightness: float, wings: str) -> Picture:
    picture = Picture(10, 10)
    for radius, alpha in ((4.6, 35), (3.2, 80), (2, 170)):
        picture.fill(picture.oval(5, 5, radius, radius), "y", alpha)
    return picture.fade(brightness).put("ww w6" if brightness > 0.5 else "66 65", 4, 4).put(wings, 3, 2)


def build(out: Resources) -> None:
    unlit, bright = [lamp("h", "i")], lamp("y", "w")
    lit = [bright, bright, lamp("Y", "w"), bright, lamp("Y", "y")]
    out.sprite("lamp_post", (10, 28), {"idle": (unlit, 1), "unlit": (unlit, 1), "lit": (lit, 5)}, "none")
    out.sprite("lamp_post_lit", (10, 28), {"idle": (lit, 5)}, "none")  # a block plays only idle
    pulse = (1, 1, 0.8, 0.6, 0.3, 0.3, 0.6, 0.8)
    frames = [firefly(level, ("O..O", ". O..O")[index % 2]) for index, level in enumerate(pulse)]
    out.sprite("firefly", (5, 14), {"idle": (frames, 8)}, "none")
