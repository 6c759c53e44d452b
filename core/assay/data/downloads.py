"""The real salt, beans and wine: fetched on request, checked, and kept under `home()`."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import numpy as np
import pandas as pd

from assay.data.reading import read_table
from assay.errors import AssayError
from assay.home import home

Progress = Callable[[int, int], None]
"""Told the bytes received and the bytes expected, which is 0 if the server does not say."""


@dataclass(frozen=True)
class Download:
    file: str
    """The name that the table is kept under."""
    url: str
    sha256: str
    unpack: Callable[[bytes], bytes]
    """From what the address serves to one CSV file."""
    header: str
    signature: float
    """What `signature` gives for the real rows."""

    @property
    def path(self) -> Path:
        return home() / "downloads" / self.file


def _beans_csv(archive: bytes) -> bytes:
    workbook = ZipFile(BytesIO(archive)).read("DryBeanDataset/Dry_Bean_Dataset.xlsx")
    return read_table(workbook).frame.to_csv(index=False).encode()


def _wine_csv(archive: bytes) -> bytes:
    members = ZipFile(BytesIO(archive))
    wines = [
        pd.read_csv(members.open(f"winequality-{colour}.csv"), sep=";").assign(colour=colour)
        for colour in ("red", "white")
    ]
    return pd.concat(wines).to_csv(index=False).encode()


SALT = Download(
    "salt.csv",
    "https://raw.githubusercontent.com/Feb11F/dataset/"
    "fcb423d31b3695b777f77ebd47f700f68ded8218/data%20garam%20(1).csv",
    "8ae6f11b7ea64a30dbf6d2d02fa3f0d2a27979ab4730d552fe1ff54e8ad36f74",
    bytes,
    "Data,Kadar Air,Tak Larut,Kalsium,Magnesium,Sulfat,NaCl (wb),NaCl (db),Grade",
    894.64561,
)
BEANS = Download(
    "beans.csv",
    "https://archive.ics.uci.edu/static/public/602/dry+bean+dataset.zip",
    "0a64eff5be87f48c3dbbfc0a12a56c5d5b5167ef8e61cd45d69b3e7c7130c06f",
    _beans_csv,
    "Area,Perimeter,MajorAxisLength,MinorAxisLength,AspectRation,Eccentricity,ConvexArea,"
    "EquivDiameter,Extent,Solidity,roundness,Compactness,ShapeFactor1,ShapeFactor2,ShapeFactor3,"
    "ShapeFactor4,Class",
    7232.55076,
)
WINE = Download(
    "wine.csv",
    "https://archive.ics.uci.edu/static/public/186/wine+quality.zip",
    "3ed56667f4b828242bd732d7d1dd7f2861e54432239d7fa63877014cbb0304d4",
    _wine_csv,
    "fixed acidity,volatile acidity,citric acid,residual sugar,chlorides,free sulfur dioxide,"
    "total sulfur dioxide,density,pH,sulphates,alcohol,quality,colour",
    1417.63182,
)


def fetch(download: Download, progress: Progress = lambda received, expected: None) -> Path:
    """The table's path, after downloading it if it is not yet on this computer."""
    if download.path.exists():
        return download.path
    import pooch

    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(progressbar=_Bar(progress), chunk_size=2**16, timeout=15)
    by_hand = f"Fetch {download.url} on any computer, and give Assay that file instead."
    with TemporaryDirectory() as folder:
        try:
            saved = pooch.retrieve(
                download.url, download.sha256, "download", folder, downloader=downloader
            )
        except OSError as error:
            raise AssayError(
                f"The download failed: this computer may be offline, or the site down. {by_hand}"
            ) from error
        except ValueError as error:
            raise AssayError(
                f"What arrived does not have the expected checksum, so it was not kept. {by_hand}"
            ) from error
        return _keep(download, download.unpack(Path(saved).read_bytes()))


def supply(content: bytes, *wanted: Download) -> Path:
    """Keep a file fetched by hand: one of these downloads, or its rows in any readable form."""
    checksum = hashlib.sha256(content).hexdigest()
    for download in wanted:
        if checksum == download.sha256:
            return _keep(download, download.unpack(content))
    frame = read_table(content).frame
    for download in wanted:
        header = download.header.split(",")
        if frame.shape[1] == len(header) and abs(signature(frame) - download.signature) < 1e-4:
            return _keep(download, frame.to_csv(index=False, header=header).encode())
    addresses = " or ".join(download.url for download in wanted)
    raise AssayError(f"These are not the rows of the published table. Fetch {addresses}")


def signature(frame: pd.DataFrame) -> float:
    """One number that moves with any class's total in any column, and with the columns' order."""
    totals = frame.groupby(frame.columns[-1], observed=True).sum(numeric_only=True)
    return float(np.log1p(totals.abs()).sum() @ np.arange(1, totals.shape[1] + 1))


def _keep(download: Download, csv: bytes) -> Path:
    """Store the table whole or not at all."""
    path = download.path
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, path.name)
            draft.write_bytes(csv)
            return draft.replace(path)
    except OSError as error:
        raise AssayError(
            f"The table could not be saved in {path.parent}: {error.strerror}. "
            "Set ASSAY_HOME to a folder that you may write to."
        ) from error


@dataclass
class _Bar:
    """The part of a tqdm bar that pooch drives."""

    report: Progress
    total: int = 0
    received: int = 0

    def update(self, size: int) -> None:
        self.received += size
        self.report(min(self.received, self.total or self.received), self.total)

    def reset(self) -> None:
        self.received = 0

    def close(self) -> None:
        pass
