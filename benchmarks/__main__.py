"""Time Assay beside its peers, check that the answers agree, and print the ratios."""

import sys
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path

from assay.words import duration
from benchmarks.timing import DATA

GROUPS = sorted(path.stem.removeprefix("jobs_") for path in Path(__file__).parent.glob("jobs_*.py"))


def main() -> int:
    parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(GROUPS)} (default: all)")
    groups = parser.parse_args().groups or GROUPS
    if strange := set(groups) - set(GROUPS):
        parser.error(f"there is no group called {strange.pop()}")
    if not DATA.is_dir():
        parser.error(f"the real tables are needed in {DATA}")
    print(
        "| Job | Against | Assay | Peer | Ratio | Target | Answers |\n|---|---|--:|--:|--:|---|---|"
    )
    agreed = True
    for group in groups:
        for result in import_module(f"benchmarks.jobs_{group}").run():
            agreed &= result.agree
            cells = (
                result.job,
                result.peer,
                duration(result.assay_seconds),
                duration(result.peer_seconds),
                f"{result.ratio:.3g}",
                f"{result.target:.2g}" * bool(result.target)
                + ", **missed**" * (result.ratio < result.target),
                ("" if result.agree else "**differ**: ") + result.detail,
            )
            print(f"| {' | '.join(cells)} |", flush=True)
    return 0 if agreed else 1


if __name__ == "__main__":
    sys.exit(main())
