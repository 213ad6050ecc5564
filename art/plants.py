"""Trees, bushes and crops."""

import math
from random import Random

import numpy as np

from art.picture import Picture, inked
from art.resources import Resources

FOOT = (10, 13)
TRUNK = "..abbbaa.. ..abbaaa.. ..bcbbba.. ..ccbbba.. ..cbbaba.. ..ccbaba.. .bcbbbba.. bcbabbbbaa b..abb..aa"
WHEAT = """
    .....y......  .y..yey...y.  yey.yYy..yey  yYy.YyY..yYy  YyY.yYy..YyY  yYy..Y...yYy
    .Y.y.d..y.Y.  .dyeyd.yeyd.  .dyYyd.yYyd.  ..dYdd..Ydd.  ..cdc...dc..  ..ccc...cc..
"""
CABBAGE = "...5665... .35666653. 3456656543 3445555443 2344554432 .22333322."
PUMPKIN = "....23.44. ..YY2YR.3. .YyYRYYRR. YyYRYYRYRR YYYRYYRYRR RYYRYYRRRr .RRrRRrrr."
CARROTS = """
    ..6......6..  6.5.5..6.5.5  54543..54543  .343....343.  .zYR....zYR.  zYYRR..zYYRR  .YRr....YRr.
"""
LILY = "....x.... ...xwx... .44XxX4.. 4554444.. 44443.... .3333333."
REEDS = """
    .....cb.....  .....cb.....  .....ba..cb.  .cb..ba..cb.  .cb..2...ba.  .ba..2...2..  ..2..2.6.2..
    ..2.62.5.2.6  6.2.52.522.5  5.2.5225.253  .5225232323.  .3232232232.  ..21221221..
"""


def foliage(picture: Picture, x: float, y: float, rx: float, ry: float, ramp: str, seed: int) -> Picture:
    """Heaps round tufts into a crown, from the shaded underside up to the lit top."""
    random = Random(seed)
    picture.fill(picture.oval(x, y, rx, ry), ramp[0])
    tufts = []
    count = int(rx * ry / 5)
    for index in range(count):
        reach, angle = math.sqrt((index + 0.5) / count), index * 2.4 + seed
        dx, dy = reach * math.cos(angle), reach * math.sin(angle)
        tufts.append((1.1 - math.hypot(dx + 0.3, dy + 0.55) * 0.72 + random.uniform(-0.07, 0.07), dx, dy))
    for light, dx, dy in sorted(tufts):
        tone = min(max(int(light * (len(ramp) - 1) + 0.75), 1), len(ramp) - 1)
        cx, cy = round(x + dx * (rx - 1)), round(y + dy * (ry - 1))
        picture.fill(picture.oval(cx, cy + 1, 3.7, 3.2), ramp[tone - 1])
        picture.fill(picture.oval(cx, cy - 0.5, 3.3, 2.6), ramp[tone])
    return picture


def broadleaf(ramp: str, seed: int, fruit: str = "") -> Picture:
    tree = foliage(Picture(44, 52).put(TRUNK, 17, 37), 22, 20, 16, 15, ramp, seed)
    if fruit:
        for x, y in ((11, 17), (21, 11), (30, 18), (18, 24), (28, 28)):
            tree.put(fruit, x, y)
    return tree.outline().shadow(23, 45, 16, 5.5)


def cherry() -> Picture:
    tree = foliage(Picture(44, 52).put(TRUNK, 17, 37), 22, 21, 17, 14, "qXXxx", 3)
    tree.tint(tree.oval(17, 13, 11, 7), "w", 0.15)
    for x, y in ((10, 15), (16, 9), (23, 13), (17, 19), (29, 11), (31, 20), (9, 23), (23, 25)):
        tree.put(".x. xwx .X.", x, y)
    return tree.outline().shadow(23, 45, 16, 5.5).put("xx", 9, 46).put("x", 33, 43).put("xw", 29, 48)


def pine(tiers: int) -> Picture:
    tree = Picture(36, 54).put(TRUNK, 13, 39)
    across = tree.x - 17.5
    for tier in range(tiers):
        hem, half = 42 - 8 * tier, 3 * (tiers - tier) + 2.5
        fringe = hem - np.abs(across) ** 2 / 55 - np.abs(tree.x % 5 - 2) * 0.9
        cone = np.abs(across) <= (tree.y - hem + 15) / 12 * half
        bough = cone & (np.abs(across) <= half) & (tree.y <= fringe)
        tree.fill(np.roll(bough, 2, 0) & tree.solid, "1").fill(bough, "2")
        tree.fill(bough & (across < half * 0.2 - tree.x % 3) & (tree.y < fringe - 1), "3")
        tree.fill(bough & (across < -half * 0.3) & (tree.x % 5 == 2) & (tree.y > fringe - 4), "4")
        tree.tint(bough & (across > half * 0.55), "1", 0.6)
    return tree.outline().shadow(19, 47, 13, 4.5)


def bush(seed: int, berry: str = "") -> Picture:
    picture = foliage(Picture(24, 22), 12, 10, 7, 4.5, "12345", seed)
    if berry:
        picture.put(berry, 6, 9).put(berry, 12, 6).put(berry, 14, 11)
    return picture.outline().shadow(12.5, 17, 10, 3.5)


def standing(text: str) -> Picture:
    """A small thing at the foot of a 20 by 22 frame, whose origin is `FOOT`."""
    part = inked(text)
    picture = Picture(20, 22).put(part, 10 - part.width // 2, 19 - part.height)
    return picture.shadow(10.5, 18, part.width / 2 + 1, 2.8)


def build(out: Resources) -> None:
    oaks = broadleaf("123456", 1), broadleaf("12345", 2), broadleaf("12345", 6, ".zR. zRRr RRrq .rq.")
    out.block("oak", (22, 41), *oaks)
    out.block("cherry", (22, 41), cherry())
    out.block("pine", (18, 43), pine(4), pine(3))
    out.block("bush", (12, 12), bush(1), bush(2, "xw Xx"), bush(5, "R"))
    for name, text in {"wheat": WHEAT, "cabbage": CABBAGE, "pumpkin": PUMPKIN, "carrots": CARROTS}.items():
        out.block(name, FOOT, standing(text))
    out.block("reeds", FOOT, Picture(20, 22).put(REEDS, 4, 5).shadow(10, 18, 7, 2.5))
    out.block("lily", (8, 8), Picture(16, 16).put(LILY, 3, 5).shadow(8, 10, 6, 2.5))
