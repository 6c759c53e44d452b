"""Where the files outside the package lie: beside `core/` in a checkout, inside it in a wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
ROOT = _PACKAGE.parents[1] if _PACKAGE.parent.name == "core" else _PACKAGE / "bundled"
"""The folder that holds app.py, pages/, .streamlit/ and sample_data/."""
