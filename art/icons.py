"""Small pictures: the display's icons, emotes, things to pick up, and the glow of a light."""

import numpy as np

from art.palette import COLORS
from art.picture import Picture, inked
from art.resources import Resources

HEART = ".RR...Rr. RwzR.RRrr RzRRRRRrr RRRRRRrrq .RRRRrrq. ..RRrrq.. ...rrq... ....q...."
ICONS = {
    "ui/heart": HEART,
    "ui/coin": "..yyyy.. .ywwyyY. ywyYYyyY ywyYwyyY yyyYwyyY yyyYwyYY .yyyyYY. ..YYYY..",
    "ui/sun": """
        .....y.....  .y...Y...y.  ...yyyyy...  ..ywwyyyY..  ..ywyyyyY..  yYyyyyyyYYy
        ..yyyyyyY..  ..yyyyyYY..  ...YYYYY...  .y...Y...y.  .....y.....
    """,
    "ui/moon": """
        ...wwW.....  .wwwW......  .wwW....y..  wwwW...ywy.  wwwW....y..  wwwW.......
        wWwwW......  wwwwwW...W.  .wwWwwwwwW.  .WwwwwwWW..  ...WWWW....
    """,
    "ui/arrow": "...wy.... ...wyy... wwwwyyy.. yyyyyyyy. yyyyyyyyY YYYYyyyY. YYYYyYY.. ...YYY... ...YY....",
    "bread": "...eeeddd... .eewdeewddc. edwddewddwdc dddddddddccc cddddccccccb .bcccccbbbb.",
    "pelt": """
        ....hhh....  ih.hgggh.hi  hhhggfgghhh  .hggfffggh.  ..hgfffgh..  ..hggfggh..
        .hhggfgghh.  ihhhgggghhi  ih..hgh..hi  .....hi....
    """,
}
BUBBLE = ".wwwwwwwww. " + "wwwwwwwwwww " * 7 + "WwwwwwwwwwW .WWWwwwWWW. ....WwW.... .....W....."
EMOTES = {
    "alert": "..RRr.. ..RRr.. ..RRr.. ...r... ....... ...r... ...q...",
    "heart": ". .RR.RR. RxRRRRr RRRRRrr .RRRrr. ..Rrr.. ...r...",
    "sleep": "....nnn .....n. mmmmnnn ..m.... .m..... mmmm...",
    "fear": "...n... ...n... ..non.. .nOoon. .nOoon. .nooom. ..mmm..",
}


def glow() -> Picture:
    """Colour and opacity both fall to nothing, so adding it leaves no edge whether or not alpha is used."""
    picture = Picture(96, 96)
    strength = np.clip(1 - (np.hypot(picture.x - 47.5, picture.y - 47.5) / 47) ** 2, 0, 1)
    picture.pixels[..., :3] = np.multiply.outer(strength**2.5, np.add(COLORS["Y"], COLORS["R"]) / 2)
    picture.pixels[..., 3] = 255 * strength**0.5
    return picture


def build(out: Resources) -> None:
    for name, text in ICONS.items():
        out.texture(name, inked(text))
    out.texture("ui/heart_empty", inked(HEART, R="f", r="f", q="f", z="g", w="g"))
    for name, text in EMOTES.items():
        out.texture(f"emotes/{name}", inked(BUBBLE).put(text, 3, 2))
    out.texture("glow", glow())
