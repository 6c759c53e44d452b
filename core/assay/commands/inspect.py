"""`assay inspect`: how a file is read, and what is wrong with its data."""

import shlex
from argparse import ArgumentParser, Namespace
from typing import Any

from assay.commands.file_options import add_file_options, roles_from, table_from
from assay.commands.output import Output, table
from assay.data.checks import check
from assay.data.choices import Roles
from assay.data.copies import number_copies
from assay.data.dataset import Dataset
from assay.data.findings import Finding
from assay.data.labels import ContinuousTarget, Unscorable, as_labels
from assay.data.loading import NoFeature, build_dataset, chosen_target
from assay.data.summary import columns_without_roles, contents, describe_columns, how_it_was_read
from assay.data.table import Table
from assay.words import count, listing

_MOST_LINES = 100


def add_arguments(parser: ArgumentParser) -> None:
    add_file_options(parser)


def run(args: Namespace) -> Output:
    """A table that cannot be scored is still described: that is when a user most needs it."""
    read, roles, problem = table_from(args), roles_from(args), None
    try:
        dataset = build_dataset(read, roles)
        data, findings = _of_dataset(dataset), check(dataset)
    except NoFeature as error:
        data, findings, problem = _of_dataset(error.dataset), list(read.findings), str(error)
    except Unscorable as error:
        data, findings, problem = _of_table(read, roles, error), list(read.findings), str(error)
    data |= {
        "problem": problem,
        "reading": {"format": read.format, **read.detected.to_dict()},
        "findings": [_entry(finding) for finding in findings],
        "notes": [*([problem] if problem else []), *map(_note, findings)],
    }
    return Output(data, _text(read, data))


def _of_dataset(dataset: Dataset) -> dict[str, Any]:
    return {
        "rows": len(dataset),
        "distinct_rows": dataset.distinct_rows,
        "target": dataset.target,
        "group": dataset.group,
        "classes": dataset.frame[dataset.target].value_counts(sort=False).to_dict(),
        "columns": describe_columns(dataset.frame, dataset.columns),
    }


def _of_table(read: Table, roles: Roles, error: Unscorable) -> dict[str, Any]:
    target = None if isinstance(error, ContinuousTarget) else chosen_target(read, roles)
    columns = columns_without_roles(read, target)
    features = [column.name for column in columns if column.role == "feature"]
    sizes = dict(as_labels(read, target).value_counts().head(_MOST_LINES)) if target else {}
    return {
        "rows": len(read),
        "distinct_rows": int(number_copies(read.frame[features]).max()) + 1,
        "target": target,
        "group": None,
        "classes": {label: int(size) for label, size in sizes.items()},
        "columns": describe_columns(read.frame, columns),
    }


def _entry(finding: Finding) -> dict[str, Any]:
    return {
        "topic": finding.topic,
        "level": finding.level,
        "text": finding.text,
        "rows": len(finding.lines),
        "lines": finding.lines[:_MOST_LINES],
        "columns": finding.columns,
        "fix": finding.fix.options if finding.fix else (),
    }


def _note(finding: Finding) -> str:
    if finding.fix and 0 < len(finding.fix.options) <= 6:
        return f"{finding.text} {finding.fix.label}: {shlex.join(finding.fix.options)}"
    return finding.text


def _text(read: Table, data: dict[str, Any]) -> str:
    size = f"{count(data['rows'], 'row')} ({data['distinct_rows']:,} distinct)"
    lines = [f"{read.name}: {size}", f"Read as {how_it_was_read(read)}"]
    if data["classes"]:
        classes = (f"{label} ({rows:,})" for label, rows in data["classes"].items())
        lines.append(f"Target {data['target']}: {listing(classes, 20)}")
    rows = [
        [
            column["name"],
            column["kind"],
            column["role"] + (f" ({column['reason']})" if "reason" in column else ""),
            f"{column['missing']:,}",
            contents(column),
        ]
        for column in data["columns"]
    ]
    return "\n".join([*lines, "", table(["Column", "Kind", "Role", "Missing", "Contents"], rows)])
