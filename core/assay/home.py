"""Where Assay keeps what it stores."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """The user's data folder, or `ASSAY_HOME`. It may not exist yet."""
    return Path(os.environ.get("ASSAY_HOME") or user_data_path("assay", appauthor=False))
