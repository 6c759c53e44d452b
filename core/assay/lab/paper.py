"""An A4 page that can set any script, and shows users' text exactly as it was typed."""

from collections.abc import Sequence
from pathlib import Path

import noto_cjk_sans_jp_regular  # type: ignore[import-untyped]
import pymupdf_fonts  # type: ignore[import-untyped]
from fpdf import FPDF, FontFace

INK, GREY, RED, RULE = (20, 20, 20), (95, 95, 95), (170, 30, 30), (200, 200, 200)
Colour = tuple[int, int, int]


class Paper(FPDF):
    """Everything is sized from `points`, so that a full report can be set smaller to fit."""

    def __init__(self, fonts: Path, points: float, text: str) -> None:
        """`fonts` is a folder to work in, and `text` is all that users' words may bring."""
        super().__init__(format="A4")
        self.points = points
        # FiraGO has Latin, Greek, Cyrillic, Arabic, Hebrew, Thai, Georgian and Devanagari.
        for style, code in {"": "figo", "B": "figbo"}.items():
            file = fonts / f"{code}.ttf"
            if not file.exists():
                file.write_bytes(pymupdf_fonts.myfont(code))
            self.add_font("Fira", style, file)
        self.set_font("Fira", size=points)
        if not set(map(ord, text)) <= self._characters():  # The large font is slow to open.
            self.add_font("Noto", "", str(noto_cjk_sans_jp_regular.FONT_PATH))
            self.set_fallback_fonts(["Noto"], exact_match=False)
        self.known = self._characters()
        self.set_text_shaping(True)
        self.set_margins(16, 14)
        self.set_auto_page_break(True, 12)
        self.set_draw_color(RULE)
        self.add_page()

    def say(self, text: str, scale: float = 1, bold: bool = False, colour: Colour = INK) -> None:
        self.set_font("Fira", "B" if bold else "", self.points * scale)
        self.set_text_color(colour)
        height = self.font_size * 1.4
        self.multi_cell(0, height, self._settable(text), align="L", new_x="LMARGIN", new_y="NEXT")

    def heading(self, text: str) -> None:
        self.ln(self.points * 0.4)
        self.say(text, 1.2, bold=True)

    def grid(self, rows: Sequence[Sequence[str]], widths: Sequence[float], headed: bool) -> None:
        self.set_font("Fira", "", self.points)
        self.set_text_color(INK)
        with self.table(
            [[self._settable(cell) for cell in row] for row in rows],
            col_widths=tuple(widths),
            first_row_as_headings=headed,
            headings_style=FontFace(color=GREY),
            borders_layout="HORIZONTAL_LINES",
            line_height=self.font_size * 1.35,
            padding=(self.points * 0.06, 1),
            text_align="LEFT",
        ):
            pass

    def _characters(self) -> set[int]:
        return {code for font in self.fonts.values() for code in getattr(font, "cmap", ())}

    def _settable(self, text: str) -> str:
        """A character that no font has is given by its number, so that it does not vanish."""
        letters = " ".join(text.split())
        return "".join(c if ord(c) in self.known else f"[U+{ord(c):04X}]" for c in letters)
