"""`assay studies`: published figures beside Assay's."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from textwrap import fill
from typing import Any

from assay.commands.output import Output, table
from assay.data.catalogue import SAMPLES, load_sample
from assay.data.downloads import BEANS, SALT, WINE, Download, fetch, supply
from assay.data.limits import check_bytes
from assay.errors import AssayError, unknown
from assay.studies.measuring import measure
from assay.studies.published import STUDIES, Study, as_printed


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "studies", nargs="*", metavar="STUDY", help=f"{', '.join(STUDIES)} (default: all)"
    )
    parser.add_argument("--download", action="store_true", help="fetch missing real tables")
    parser.add_argument(
        "--file",
        action="append",
        default=[],
        type=Path,
        help="your own copy of a real table, which is kept for next time (repeatable)",
    )
    parser.add_argument("--quick", action="store_true", help="leave out the slow bean rows")


def run(args: Namespace) -> Output:
    for name in args.studies:
        if name not in STUDIES:
            raise unknown("study", name, STUDIES)
    for path in args.file:
        supply(_content(path), SALT, BEANS, WINE)
    reports, notes = [], []
    for name in dict.fromkeys(args.studies or STUDIES):
        study = STUDIES[name]
        sample = SAMPLES[study.sample]
        if args.download and isinstance(sample.source, Download):
            fetch(sample.source)
        reports.append({"study": name, **_report(study, args.quick)})
        if not sample.ready:
            notes.append(
                f"The real {name} table is not on this computer, so only the published figures "
                "are shown. Add --download, or give your copy with --file."
            )
        elif caveat := load_sample(study.sample).caveat:
            notes.append(f"{study.title}: {caveat}")
        elif args.quick and any(claim.slow for claim in study.claims):
            notes.append(f"{study.title}: leave out --quick to compute the slow rows too.")
    return Output({"studies": reports, "notes": notes}, "\n\n".join(map(_text, reports)))


def _content(path: Path) -> bytes:
    try:
        check_bytes(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise AssayError(f"Cannot read '{path}': {error.strerror}.") from error


def _report(study: Study, quick: bool) -> dict[str, Any]:
    sample, rows = SAMPLES[study.sample], []
    for claim in study.claims:
        row: dict[str, Any] = {"model": claim.label, "published": claim.published}
        row |= {"published_protocol": None, "assay_rules": None, "difference": ""}
        if sample.ready and not (quick and claim.slow):
            if claim.slow and sys.stderr.isatty():
                print(f"Fitting a slow row (--quick leaves it out): {claim.label}", file=sys.stderr)
            row |= measure(load_sample(study.sample), claim).to_dict()
        rows.append(row)
    return {
        "title": study.title,
        "source": study.source,
        "origin": sample.origin,
        "credit": sample.credit,
        "protocol": study.protocol,
        "rules": study.rules,
        "rows": rows,
    }


def _text(report: dict[str, Any]) -> str:
    rows = report["rows"]
    figures = [
        (
            row["model"],
            as_printed(row["published"]),
            _score(row["published_protocol"]),
            _score(row["assay_rules"]),
        )
        for row in rows
    ]
    before = [
        f"{report['title']}: {report['source']}",
        f"Published protocol: {report['protocol']}",
        f"Assay's rules: {report['rules']}",
    ]
    after = [f"- {row['model']}: {row['difference']}" for row in rows if row["difference"]]
    if measured := next((row["assay_rules"] for row in rows if row["assay_rules"]), None):
        after.append(f"Always answering the commonest class: {measured['baseline_accuracy']:.1%}.")
    header = ["Accuracy (95% interval)", "Published", "Ours, same protocol", "Ours, Assay's rules"]
    parts = [_wrapped(before), table(header, figures), _wrapped(after)]
    return "\n\n".join(filter(None, parts))


def _score(result: dict[str, Any] | None) -> str:
    if result is None:
        return "-"
    low, high = result["interval"]
    return f"{result['accuracy']:.1%} ({low * 100:.1f}-{high * 100:.1f})"


def _wrapped(paragraphs: list[str]) -> str:
    return "\n".join(fill(text, 100, subsequent_indent="  ") for text in paragraphs)
