"""Draw the deck: `make deck`.

Ranks are pen strokes rather than a font's glyphs, so the pictures are the same on any machine.
Each card has one rank and one suit mark, as large as they can be, to read at 22 pixels.
"""

from math import cos, radians, sin

from PIL import Image, ImageDraw

from bot.engine.cards import Card, Rank, Suit
from bot.screens.pictures import BACK, EMOJI_NAMES, TROPHY, WILD_EIGHTS
from bot.transport.emoji import FOLDER

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, width, height

SIZE = 128  # Discord's size for an emoji
SCALE = 6  # drawn large and shrunk, for smooth edges
PAPER, EDGE, GOLD = "#ffffff", "#5d6470", "#ffd75e"
NAVY, SKY = "#2743a6", "#8fb0ff"
CREAM, BELL, CUP = "#fff1bd", "#d99100", "#ffc629"
# Hearts and diamonds are red, as they are in text. The shapes carry the suit without colour.
INK = {
    Suit.SPADES: "#15171c",
    Suit.HEARTS: "#d81e2c",
    Suit.DIAMONDS: "#d81e2c",
    Suit.CLUBS: "#00814f",
}


def arc(x: float, y: float, rx: float, ry: float, start: float, end: float) -> list[Point]:
    """Degrees run clockwise from three o'clock."""
    angles = (radians(start + (end - start) * step / 48) for step in range(49))
    return [(x + rx * cos(angle), y + ry * sin(angle)) for angle in angles]


def turned(shape: list[Point]) -> list[Point]:
    return [(1 - x, 1 - y) for x, y in shape]


def ring(x: float, y: float, rx: float, ry: float) -> list[Point]:
    return arc(x, y, rx, ry, 0, 360)


SIX = [ring(0.5, 0.68, 0.46, 0.32), [*arc(0.75, 0.62, 0.71, 0.62, -85, -185)]]
STROKES: dict[str, list[list[Point]]] = {
    "A": [[(-0.05, 1), (0.5, 0), (1.05, 1)], [(0.15, 0.72), (0.85, 0.72)]],
    "2": [[*arc(0.5, 0.27, 0.43, 0.27, 190, 395), (0.05, 1), (0.97, 1)]],
    "3": [arc(0.48, 0.235, 0.41, 0.235, 205, 450), arc(0.48, 0.735, 0.47, 0.265, -90, 158)],
    "4": [[(0.76, 1), (0.76, 0), (-0.04, 0.72), (1.04, 0.72)]],
    "5": [[(0.88, 0), (0.16, 0), *arc(0.46, 0.68, 0.49, 0.32, -135, 148)]],
    "6": SIX,
    "7": [[(0.03, 0), (0.97, 0), (0.36, 1)]],
    "8": [ring(0.5, 0.225, 0.39, 0.225), ring(0.5, 0.725, 0.48, 0.275)],
    "9": [turned(stroke) for stroke in SIX],
    "10": [[(-0.42, 0.18), (-0.12, 0), (-0.12, 1)], ring(0.88, 0.5, 0.44, 0.5)],
    "J": [[(0.4, 0), (0.85, 0), *arc(0.45, 0.7, 0.4, 0.3, 0, 170)]],
    "Q": [ring(0.5, 0.48, 0.58, 0.48), [(0.58, 0.66), (1.15, 1.03)]],
    "K": [[(0.05, 0), (0.05, 1)], [(0.93, 0), (0.05, 0.62)], [(0.38, 0.42), (1, 1)]],
}

HEART = [(0.5, 1.0), *arc(0.26, 0.29, 0.26, 0.27, 140, 340), *arc(0.74, 0.29, 0.26, 0.27, 200, 400)]
STEM = [(0.46, 0.55), (0.54, 0.55), (0.56, 0.82), (0.7, 1.0), (0.3, 1.0), (0.44, 0.82)]
SHAPES: dict[Suit, list[list[Point]]] = {
    Suit.SPADES: [[(x, y * 0.84 - 0.02) for x, y in turned(HEART)], STEM],
    Suit.HEARTS: [HEART],
    Suit.DIAMONDS: [[(0.5, -0.03), (0.94, 0.5), (0.5, 1.03), (0.06, 0.5)]],
    Suit.CLUBS: [
        *(ring(x, y, 0.225, 0.225) for x, y in ((0.5, 0.21), (0.19, 0.61), (0.81, 0.61))),
        [(0.5, 0.3), (0.75, 0.62), (0.25, 0.62)],
        STEM,
    ],
}

HORN = [*arc(0.2, 0.62, 0.34, 0.38, -120, 45), (0.2, 0.9), *arc(0.04, 0.72, 0.2, 0.3, 30, -90)]
CAP = [
    ([(0.5, 0.0), (0.72, 0.5), (0.66, 0.9), (0.34, 0.9), (0.28, 0.5)], "#6b2fb3"),
    (HORN, INK[Suit.HEARTS]),
    ([(1 - x, y) for x, y in HORN], INK[Suit.CLUBS]),
]

LOZENGE = [(0.5, 0.0), (1.0, 0.5), (0.5, 1.0), (0.0, 0.5)]
# Each piece's position, angle and colour.
CONFETTI = [
    (10, 14, 40, "#ff5a6a"),
    (34, 7, 110, "#2fc58a"),
    (62, 8, 20, SKY),
    (90, 8, 140, "#ff5a6a"),
    (117, 17, 70, "#2fc58a"),
    (7, 52, 100, SKY),
    (121, 54, 30, "#b57cff"),
    (22, 84, 150, "#2fc58a"),
    (104, 86, 60, "#ff5a6a"),
    (11, 111, 50, "#b57cff"),
    (116, 112, 130, SKY),
]


class Sheet:
    def __init__(self) -> None:
        self._image = Image.new("RGBA", (SIZE * SCALE, SIZE * SCALE))
        self._pen = ImageDraw.Draw(self._image)

    def card(self, box: Box, fill: str, edge: str = EDGE, radius: float = 13) -> None:
        corners = self._place([(0, 0), (1, 1)], box)
        self._pen.rounded_rectangle(corners, radius * SCALE, fill, edge, 2 * SCALE)

    def rank(self, rank: str, box: Box, ink: str, weight: float) -> None:
        for stroke in STROKES[rank]:
            self.line(stroke, box, ink, weight)

    def line(self, stroke: list[Point], box: Box, ink: str, weight: float) -> None:
        nib = weight * SCALE / 2
        points = self._place(stroke, box)
        self._pen.line(points, ink, round(2 * nib))
        for point in points:
            self._pen.circle(point, nib, ink)

    def suit(self, suit: Suit, box: Box) -> None:
        for shape in SHAPES[suit]:
            self.shape(shape, box, INK[suit])

    def shape(self, points: list[Point], box: Box, ink: str) -> None:
        self._pen.polygon(self._place(points, box), ink)

    def save(self, name: str) -> None:
        small = self._image.resize((SIZE, SIZE), Image.Resampling.LANCZOS)
        small.quantize(64).save(FOLDER / f"{name}.png", optimize=True)

    @staticmethod
    def _place(shape: list[Point], box: Box) -> list[Point]:
        left, top, width, height = box
        return [((left + x * width) * SCALE, (top + y * height) * SCALE) for x, y in shape]


def face(rank: Rank, suit: Suit, paper: str = PAPER) -> Sheet:
    sheet = Sheet()
    sheet.card((12, 0, 104, 128), paper)
    sheet.rank(rank, (45, 14, 38, 45), INK[suit], weight=11.5)
    sheet.suit(suit, (38, 70, 52, 51))
    return sheet


def joker() -> Sheet:
    """A jester's cap, with a bell on each point."""
    sheet, box = Sheet(), (22, 22, 84, 82)
    sheet.card((12, 0, 104, 128), CREAM)
    for points, ink in CAP:
        sheet.shape(points, box, ink)
    for x, y in ((0.04, 0.42), (0.5, 0.0), (0.96, 0.42)):
        sheet.shape(ring(x, y, 0.105, 0.105), box, BELL)
    sheet.card((34, 92, 60, 15), BELL, edge=BELL, radius=6)
    return sheet


def mark(suit: Suit) -> Sheet:
    """On paper, so that a spade shows on the dark theme."""
    sheet = Sheet()
    sheet.card((1, 1, 126, 126), PAPER, radius=30)
    sheet.suit(suit, (18, 17, 92, 92))
    return sheet


def back() -> Sheet:
    """A blue lattice. No suit is blue, so it cannot be taken for the face of a card."""
    sheet = Sheet()
    sheet.card((12, 0, 104, 128), PAPER)
    sheet.card((20, 8, 88, 112), NAVY, edge=NAVY, radius=7)
    for column in range(3):
        for line in range(3):
            sheet.shape(LOZENGE, (28 + 24 * column, 16 + 32 * line, 24, 32), SKY)
    return sheet


def trophy() -> Sheet:
    """A gold cup with an eight on it, among confetti."""
    sheet, whole = Sheet(), (0, 0, 1, 1)
    for x, y, angle, ink in CONFETTI:
        corners = [radians(angle + turn) for turn in (-28, 28, 152, 208)]
        sheet.shape([(x + 6 * cos(a), y + 6 * sin(a)) for a in corners], whole, ink)
    sheet.line(arc(37, 49, 16, 16, 80, 280), whole, BELL, weight=6)
    sheet.line(arc(91, 49, 16, 16, -100, 100), whole, BELL, weight=6)
    sheet.shape([(59, 84), (69, 84), (71, 104), (80, 111), (48, 111), (57, 104)], whole, BELL)
    sheet.shape([(34, 26), (94, 26), *arc(64, 46, 30, 44, 0, 180)], whole, CUP)
    sheet.shape(
        [(39, 26), (45, 26), *arc(64, 46, 19, 40, 180, 115), *arc(64, 46, 25, 39, 115, 180)],
        whole,
        CREAM,
    )
    sheet.card((30, 20, 68, 9), GOLD, edge=BELL, radius=4)
    sheet.card((39, 110, 50, 15), NAVY, edge=SKY, radius=4)
    sheet.rank("8", (55, 40, 20, 32), "#7a4a00", weight=6)
    return sheet


def main() -> None:
    joker().save(EMOJI_NAMES[Card.JOKER])
    for suit in Suit:
        for rank in Rank:
            face(rank, suit).save(EMOJI_NAMES[rank + suit])
        mark(suit).save(EMOJI_NAMES[suit])
        # Wild eights are cream, to be found at a glance.
        face(Rank.EIGHT, suit, CREAM).save(EMOJI_NAMES[WILD_EIGHTS[Card(Rank.EIGHT + suit)]])
    back().save(EMOJI_NAMES[BACK])
    trophy().save(EMOJI_NAMES[TROPHY])


if __name__ == "__main__":
    main()
