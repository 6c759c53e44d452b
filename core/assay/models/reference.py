"""The parameter tables of docs/models.md. `python -m assay.models.reference FILE` renews them."""

import re
import sys
from pathlib import Path

from assay.models import model_spec
from assay.models.parameters import Parameter

TABLE = re.compile(r"(<!-- parameters of (\S+) -->\n)(?:\|.*\n)*")


def with_current_tables(page: str) -> str:
    """The page, with the table under each marker written afresh from that model's spec."""
    return TABLE.sub(lambda found: found[1] + parameter_table(found[2]), page)


def parameter_table(model: str) -> str:
    rows = map(_row, model_spec(model).parameters)
    return "\n".join(
        ["| Parameter | Default | Allowed | Meaning |", "|---|---|---|---|", *rows, ""]
    )


def _row(parameter: Parameter) -> str:
    meaning = f"{parameter.label}. {parameter.help}"
    if parameter.only_when:
        other, values = parameter.only_when
        meaning += f" Only when `{other}` is {' or '.join(values)}."
    default = (
        f"{parameter.default:g}" if isinstance(parameter.default, float) else parameter.default
    )
    return f"| `{parameter.name}` | {default} | {parameter.allowed} | {meaning} |"


if __name__ == "__main__":
    path = Path(sys.argv[1])
    path.write_text(with_current_tables(path.read_text("utf-8")), "utf-8")
