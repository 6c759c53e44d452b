"""Who made each sample's data, and knowing a bundled table under any name."""

from codecs import BOM_UTF8
from typing import NamedTuple

from assay.bundle import ROOT
from assay.data.dataset import Origin

FOLDER = ROOT / "sample_data"

SALT = "PT Garam Sumenep's records, as studied by Rochman et al. 2024, doi 10.18280/mmep.110417"
BEANS = "Dry Bean, Koklu and Ozkan 2020, doi 10.24432/C50S4B, CC BY 4.0"
WINE = (
    "Wine Quality, Cortez, Cerdeira, Almeida, Matos and Reis 2009, doi 10.24432/C56S3T, CC BY 4.0"
)
STUDENTS = "Suherman, Kurnaedi, Lusa and Darmawan 2020, bit-Tech 2(3)"


class Provenance(NamedTuple):
    origin: Origin
    credit: str


BUNDLED = {
    "salt-simulated.csv": Provenance("simulated", f"Made from summary figures of {SALT}."),
    "beans-simulated.csv": Provenance("simulated", f"Made from summary figures of {BEANS}."),
    "wine-simulated.csv": Provenance("simulated", f"Made from summary figures of {WINE}."),
    "students-reconstructed.csv": Provenance(
        "reconstructed", f"Made to meet the counts in {STUDENTS}."
    ),
}


def provenance(content: bytes) -> Provenance | None:
    """The origin and credit of a file's bytes, if they are those of a bundled table.

    Saving it again may change its line ends or add a byte-order mark, but hardly its size. So
    sizes are compared first, and most other files cost four `stat` calls and no reading.
    """
    for file, known in BUNDLED.items():
        path = FOLDER / file
        near = 0.9 < len(content) / path.stat().st_size < 1.1
        if near and _lines(path.read_bytes()) == _lines(content):
            return known
    return None


def _lines(content: bytes) -> list[bytes]:
    return content.removeprefix(BOM_UTF8).rstrip().splitlines()
