"""One HTML file that needs nothing else: no script, no font and no request."""

from base64 import b64encode
from html import escape
from typing import Any, Self

import altair as alt
import pandas as pd

from assay.charts.figure import Figure, Spec

HTML_TYPE = "text/html"
_WIDTH = 720
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #1c2128; background: #fff;
  max-width: 74rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word }
h2 { margin-top: 2rem; font-size: 1.2rem }
.note { color: #59616c; font-size: 13px }
.table, pre { overflow-x: auto }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums }
th, td { padding: .3rem .6rem; border-bottom: 1px solid #d8dce1; text-align: left }
td.short { white-space: nowrap }
pre { background: #f4f6f8; padding: .8rem; font-size: 13px }
img { max-width: 100%; height: auto }
"""


class Report:
    """Each method adds to the end and returns the report. All text is shown as it was given."""

    def __init__(self, title: str) -> None:
        self.title = title
        self._parts = [f"<h1>{escape(title)}</h1>"]

    def heading(self, text: str) -> Self:
        return self._add(f"<h2>{escape(text)}</h2>")

    def say(self, *sentences: str) -> Self:
        """One paragraph. Empty sentences are left out."""
        text = " ".join(filter(None, sentences))
        return self._add(f"<p>{escape(text)}</p>") if text else self

    def notes(self, *notes: str) -> Self:
        """Small print, a paragraph for each. Empty notes are left out."""
        return self._add(*(f'<p class="note">{escape(note)}</p>' for note in notes if note))

    def code(self, text: str) -> Self:
        return self._add(f"<pre>{escape(text)}</pre>")

    def table(self, frame: pd.DataFrame) -> Self:
        """The frame without its index. Format numbers first, or they get six digits."""
        head = "".join(f'<th scope="col">{escape(str(name))}</th>' for name in frame.columns)
        body = "\n".join(
            f"<tr>{''.join(map(_cell, row))}</tr>" for row in frame.itertuples(index=False)
        )
        return self._add(f'<div class="table"><table><tr>{head}</tr>\n{body}</table></div>')

    def chart(self, chart: Figure | alt.TopLevelMixin, description: str = "") -> Self:
        """A still picture of the chart. A Figure brings its own description."""
        from vl_convert import vegalite_to_svg  # Large, and wanted only here.

        if isinstance(chart, Figure):
            description = description or chart.description
        picture = vegalite_to_svg(_standalone(chart), allowed_base_urls=[])
        source = f"data:image/svg+xml;base64,{b64encode(picture.encode()).decode()}"
        return self._add(f'<p><img alt="{escape(description)}" src="{source}"></p>')

    def html(self) -> str:
        return "\n".join(
            [
                '<!doctype html>\n<html lang="en-GB">\n<head>\n<meta charset="utf-8">',
                f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
                '<meta name="viewport" content="width=device-width, initial-scale=1">',
                f"<title>{escape(self.title)}</title>\n<style>{_STYLE}</style>\n</head>\n<body>",
                *self._parts,
                "</body>\n</html>\n",
            ]
        )

    def _add(self, *parts: str) -> Self:
        self._parts += parts
        return self


def _cell(value: Any) -> str:
    """A short cell, such as a score with its interval, is never broken over two lines."""
    text = f"{value:g}" if isinstance(value, float) else str(value)
    text = "" if pd.isna(value) is True else text
    return f'<td class="{"short" if len(text) <= 20 else "long"}">{escape(text)}</td>'


def _standalone(chart: Figure | alt.TopLevelMixin) -> Spec:
    """Vega-Lite with its data inside, at a width that no page has to give it."""
    if isinstance(chart, Figure):
        tables = {name: alt.to_values(frame)["values"] for name, frame in chart.tables.items()}
        spec = chart.spec | {"datasets": chart.spec.get("datasets", {}) | tables}
    else:
        spec = chart.to_dict(validate=False)
    if ("mark" in spec or "layer" in spec) and spec.get("width", "container") == "container":
        spec["width"] = _WIDTH
    return spec
