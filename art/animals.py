"""The wolf and the dog, on sheets, and the chicken, as one GIF for each animation."""

from collections.abc import Callable

from art.palette import rgba
from art.people import FLOOR, HEIGHT, MIDDLE, WIDTH, collapse, flinch, grounded
from art.picture import Picture, grid
from art.resources import Animations, Resources

WOLF_BODY = """
    ........ffff...  ..fffffffgggg..  .fggggggggghhi.  fgggggggggghiii
    ggghggggggghiii  ggghhgggghhiii.  .ggghhhhhggii..
"""
WOLF_BROW = ".f..f..... .fx.fg.... .ggggg.... fgggggg... ggggykhh.. "
WOLF_HEADS = {
    "calm": WOLF_BROW + "gghhhhhhhk ghiiiiiii. .hiiihh...",
    "bite": WOLF_BROW + "gghhhhhhhk ghiiqwqw.. .hiiqr.... ..iiiwiw..",
    "howl": "......hk. .....hhi. ....hhiq. ff.gkhiqi .fggghiii ffgghiii. .gghiii.. .ghiii...",
    "shut": WOLF_BROW.replace("yk", "ff") + "gghhhhhhhk ghiiiiiii. .hiiihh...",
}
TAILS = ("....ff ..ffgg .fggg. hggg.. ihg... i.....", "ih.... hhgfff .ggggg ..ggg.")
DOG_COAT = {"f": "b", "g": "Y", "h": "y", "i": "w"}
HEN = "w....... ww...www wwwwwwww wwWwwwww WwwWWWww .WwwwwwW ..WWWWW."
HEN_HEAD = ".rr.. wwww. wwkwY wwwr."


def wolf(head: str = "calm", stride: int = 0, bob: int = 0, tail: int = 0, lunge: int = 0) -> Picture:
    picture = Picture(WIDTH, HEIGHT)
    x, y = MIDDLE - 9 + lunge, FLOOR - 11 + bob
    for hip, swing, fur, paw in ((4, 1, "f", "g"), (12, -1, "f", "g"), (1, -1, "g", "h"), (9, 1, "g", "i")):
        foot = x + hip + swing * stride
        picture.fill(
            picture.polygon((x + hip, y + 5), (x + hip + 1, y + 5), (foot + 1, FLOOR - 1), (foot, FLOOR - 1)),
            fur,
        )
        picture.put(paw * 2, foot, FLOOR - 1)
    picture.put(TAILS[tail], x - 5, y + 1 - tail).put(WOLF_BODY, x, y)
    return picture.put(WOLF_HEADS[head], x + 10, y - 4 - (head == "howl"))


def as_dog(picture: Picture) -> Picture:
    """The wolf in a golden coat."""
    for grey, gold in DOG_COAT.items():
        picture.fill((picture.pixels == rgba(grey)).all(axis=2), gold)
    return picture


def chicken(
    legs: str = ".Y.Y .Y.Y", head: tuple[int, int] = (0, 0), hop: int = 0, flush: float = 0
) -> Picture:
    picture = Picture(20, 20).put(legs, 7, 15 - hop).put(HEN, 5, 8 - hop)
    picture.put(HEN_HEAD, 10 + head[0], 6 + head[1] - hop)
    picture.tint(picture.solid, "r", flush).outline()
    # A GIF has no partial opacity, so the shadow is a solid colour that suits both grass and dirt.
    shade = picture.oval(9.5, 17.5, 5.5, 1.6) & ~picture.solid
    return picture.fill(shade, "3").tint(shade, "c", 0.55)


def feathers(spread: int) -> Picture:
    picture = Picture(20, 20)
    for dx, dy in ((-1, -1), (1, -0.8), (-0.9, 0.4), (1, 0.5), (0.1, -1.3)):
        picture.put(grid(".w wW" if spread < 7 else "W"), round(9 + dx * spread), round(11 + dy * spread))
    return picture


def canine(coat: Callable[[Picture], Picture]) -> Animations:
    def standing(*poses: Picture) -> list[Picture]:
        return [grounded(coat(pose), 12) for pose in poses]

    lying = Picture(WIDTH, HEIGHT).put(TAILS[0], MIDDLE - 14, FLOOR - 6).put(WOLF_BODY, MIDDLE - 9, FLOOR - 7)
    lying.put(WOLF_HEADS["shut"], MIDDLE + 2, FLOOR - 8)
    calm, wag, howl = standing(wolf(), wolf(tail=1), wolf("howl"))
    trot = [wolf(stride=stride, bob=abs(stride) // 2, tail=1) for stride in (2, 1, -1, -2, -1, 1)]
    bite = wolf(bob=2, lunge=-2), wolf("bite", 3, -1, 1, 3), wolf("bite", 2, 0, 1, 5), wolf(lunge=3, bob=1)
    return {
        "idle": ([calm, calm, wag, calm, wag, calm], 4),
        "walk": (standing(*trot), 12),
        "attack": (standing(*bite), 12),
        "howl": ([howl], 1),
        "hurt": (flinch(coat(wolf("shut")), 12), 12),
        "death": (collapse(coat(wolf("shut", 2, 2)), coat(lying), 12), 7),
    }


def build(out: Resources) -> None:
    out.sprite("wolf", (MIDDLE, FLOOR - 4), canine(Picture.copy))
    out.sprite("dog", (MIDDLE, FLOOR - 4), canine(as_dog))

    stand, peck, startled = chicken(), chicken(head=(2, 5)), chicken("Y..Y", hop=3)
    gifs = {
        "idle": ([*[stand] * 6, chicken(head=(1, 2)), peck, chicken(head=(1, 3)), peck], 5),
        "walk": ([chicken(".Y.Y Y...Y", (1, 0)), chicken("..Y ..Y", hop=1), chicken(".Y.Y ...Y"), stand], 10),
        "hurt": ([chicken("Y..Y", hop=3, flush=0.5), startled, chicken(hop=1)], 10),
        "death": ([startled, feathers(3), feathers(5), feathers(7)], 10),
    }
    for name, (frames, fps) in gifs.items():
        out.gif(f"chicken_{name}", frames, fps)
    tables = {name: {"texture": f"chicken_{name}"} for name in gifs}
    out.model("chicken", tables, texture="chicken_idle", origin=(10, 14), faces="right")
