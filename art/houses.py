"""Three houses. Each stands on five by three cells, with its door in the middle of the front row."""

import numpy as np

from art.picture import Mask, Picture, grid, inked
from art.resources import Resources

WIDTH, HEIGHT = 96, 92
LEFT, RIGHT, FLOOR = 10, 86, 84
WINDOW = """
    .aaaaaaaaa.  aOOooaOoona  aOoooaoonna  aooonaonnna  aaaaaaaaaaa
    aooonaonnna  aonnnannnma  annnmannmma  aaaaaaaaaaa
"""
FLOWER_BOX = ".F3.w.3F.3w.. 3FF343FF43F3. 2332323323232 ddddddddddddc .cbbbbbbbbbb."
BANNER = """
    abbbbbbbba  .qqqqqqqq.  .rrrrrrrq.  .rryyyYrq.  .rryyyYrq.  .rryyYYrq.
    .rrryYrrq.  .rrrrrrrq.  .rrrrrrrq.  .rrr..rrq.  .rr....rq.
"""
SHUTTER = "LLL LDL LLL LDL LLL LDL LLL DDD"


def shingles(picture: Picture, roof: Mask, ramp: str) -> None:
    dark, shade, base, light = list(ramp)
    row, down = np.divmod(picture.y, 5)
    column, across = np.divmod(picture.x + row * 3, 6)
    picture.fill(roof, base).tint(roof & ((column * 7 + row * row * 3) % 8 == 0), light, 0.5)
    scallops = (down == 4) & (across != 0) | (down == 3) & (across < 2) | (down == 2) & (across == 0)
    picture.fill(roof & scallops, shade)
    picture.fill(roof & ~np.roll(roof, (2, 1), (0, 1)), light)
    picture.fill(roof & ~np.roll(roof, -2, 1), shade).fill(roof & ~np.roll(roof, -1, 0), dark)


def stonework(picture: Picture, wall: Mask) -> None:
    row, down = np.divmod(picture.y, 4)
    column, across = np.divmod(picture.x + row * 4, 7)
    picture.fill(wall, "h").tint(wall & ((column * 3 + row * row) % 4 < 2), "i", 0.7)
    picture.tint(wall & ((down == 3) | (across == 0)), "g", 0.7)


def eaves(picture: Picture, roof: Mask) -> None:
    picture.tint(np.roll(roof, 3, 0) & ~roof, "k", 0.3)


def door(picture: Picture, light: str, dark: str) -> None:
    frame = picture.box(40, 68, 16, 16) | picture.oval(48, 68, 8, 6)
    leaf = picture.box(42, 68, 12, 15) | picture.oval(48, 68, 6, 4.4)
    picture.fill(frame, "a").fill(leaf, light).fill(leaf & (picture.x % 3 == 2), dark)
    picture.tint(leaf & ~np.roll(leaf, 2, 0), "k", 0.35).put("y Y", 51, 74)
    picture.rect(39, 83, 18, 2, "i").rect(39, 85, 18, 1, "g")


def windows(picture: Picture, shutters: str, flower: str) -> None:
    for x in (20, 65):
        shutter = grid(SHUTTER, L=shutters[0], D=shutters[1])
        picture.put(WINDOW, x, 65).put(shutter, x - 3, 66).put(shutter, x + 11, 66)
        picture.put(grid(FLOWER_BOX, F=flower), x - 1, 73)


def chimney(picture: Picture, x: int, y: int) -> None:
    stack = Picture(WIDTH, HEIGHT)
    stonework(stack, stack.box(x, y, 8, 15))
    stack.tint(stack.x > x + 5, "f", 0.4).rect(x - 1, y, 10, 4, "i").rect(x + 1, y + 1, 6, 2, "k")
    picture.tint(picture.box(x + 2, y + 4, 10, 14), "k", 0.2).inlay(stack)


def plaster(picture: Picture, wall: Mask, beams: tuple[int, ...]) -> None:
    picture.fill(wall, "w").tint(wall, "W", 0.45)
    for x in beams:
        picture.fill(wall & picture.box(x, 0, 2, HEIGHT), "b")
    stonework(picture, wall & (picture.y >= FLOOR - 4))


def cottage() -> Picture:
    picture = Picture(WIDTH, HEIGHT)
    plaster(picture, picture.box(LEFT, 50, RIGHT - LEFT, FLOOR - 50), (LEFT, 36, 58, RIGHT - 2))
    door(picture, "c", "b")
    windows(picture, "32", "x")
    hem = 58 - 5 * np.exp(-(((picture.x - 47.5) / 10) ** 2))
    outline = picture.polygon((22, 20), (73, 20), (80, 25), (90, 54), (88, 60), (7, 60), (5, 54), (15, 25))
    roof = outline & (picture.y <= hem)
    eaves(picture, roof)
    for lift in (0, 9, 18, 27):  # courses of thatch, laid from the eaves up
        edge = hem * (1 - lift / 36) + 58 * lift / 36 - lift - (picture.x * 5 % 7 < 2)
        course = roof & (picture.y <= edge)
        picture.fill(np.roll(course, 1, 0) & roof, "c").fill(course, "e").tint(course, "Y", 0.35)
        straws = (picture.x + lift) * 3 % 11 < 3
        picture.fill(course & (picture.y > edge - 1.5 - 3 * straws), "d")
    picture.tint(roof & ~np.roll(outline, -7, 1), "b", 0.3).tint(roof & ~np.roll(outline, 5, 1), "w", 0.25)
    picture.fill(roof & (picture.y < 25), "d").fill(roof & (picture.y == 24 - abs(picture.x % 6 - 3)), "c")
    chimney(picture, 63, 14)
    return picture


def bakery() -> Picture:
    picture = Picture(WIDTH, HEIGHT)
    plaster(picture, picture.box(LEFT, 50, RIGHT - LEFT, FLOOR - 50), (LEFT, RIGHT - 2))
    windows(picture, "Rr", "y")
    roof = picture.polygon((12, 18), (83, 18), (90, 58), (5, 58))
    eaves(picture, roof)
    shingles(picture, roof, "qrRz")
    gable = picture.polygon((47, 30), (48, 30), (63, 48), (63, 83), (32, 83), (32, 48))
    picture.tint(np.roll(gable, 4, 1), "k", 0.2)
    slopes = picture.polygon((47, 21), (48, 21), (68, 39), (68, 50), (27, 50), (27, 39))
    picture.tint(np.roll(slopes, 3, 1), "q", 0.4).fill(slopes, "R").fill(slopes & (picture.x > 47), "r")
    picture.tint(slopes & (picture.x < 48), "z", 0.6).tint(
        slopes & (np.abs(picture.x - 47.5) % 4 < 1), "q", 0.3
    )
    plaster(picture, gable, (32, 62))
    picture.rect(32, 58, 32, 2, "b")
    peak = picture.y - 31 - np.abs(picture.x - 47.5)
    verge = (peak > -6) & (peak < 1) & (np.abs(picture.x - 47.5) < 21)
    eaves(picture, verge)
    picture.fill(verge, "c").fill(verge & (picture.x > 47), "b").fill(verge & (np.abs(peak + 2.5) > 1.5), "a")
    picture.put(inked("...eeeddd... .edwdedwddc. edwdddwddwdc dddddddddccc .cccccccbbb."), 41, 47)
    door(picture, "R", "r")
    chimney(picture, 19, 9)
    return picture


def guardhouse() -> Picture:
    picture = Picture(WIDTH, HEIGHT)
    stonework(picture, picture.box(LEFT, 50, RIGHT - LEFT, FLOOR - 50))
    windows(picture, "cb", "R")
    roof = picture.polygon((18, 26), (77, 26), (90, 58), (5, 58))
    eaves(picture, roof)
    shingles(picture, roof, "fmno")
    picture.tint(roof, "f", 0.3).tint(picture.box(40, 26, 26, 58), "k", 0.22)
    tower = Picture(WIDTH, HEIGHT)
    stonework(tower, tower.box(35, 28, 26, FLOOR - 28))
    tower.tint(tower.x > 57, "f", 0.3).put(".aa. akka akka akka iiii", 46, 37)
    tower.put(BANNER, 43, 46)
    spire = tower.polygon((47, 9), (48, 9), (64, 32), (31, 32))
    eaves(tower, spire)
    shingles(tower, spire, "fmno")
    tower.tint(spire, "f", 0.2).put("yRRR.. bRRRRR brrr.. b b b b", 47, 2)
    picture.inlay(tower)
    door(picture, "c", "b")
    return picture


def build(out: Resources) -> None:
    for draw in (cottage, bakery, guardhouse):
        house = Picture(WIDTH, HEIGHT)
        house.fill(house.box(LEFT, 52, 82, 36), "k", 34).fill(house.box(LEFT + 1, 52, 79, 35), "k", 62)
        out.block(draw.__name__, (48, 78), house.put(draw().outline()))
