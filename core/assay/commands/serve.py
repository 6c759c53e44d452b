"""`assay`: serve the dashboard."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from assay.errors import AssayError
from assay.ui.classroom import CLASSROOM


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="the port (default: the first free from 8501)")
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="the address to listen on; any but loopback needs a sign-in or --classroom",
    )
    parser.add_argument(
        "--public-host", metavar="NAME", help="the name under which a reverse proxy serves it"
    )
    uses = parser.add_mutually_exclusive_group()
    uses.add_argument("--data-dir", type=Path, help="a folder of tables to offer")
    uses.add_argument(
        "--classroom",
        action="store_true",
        help="the exploring and teaching pages only: no sign-in needed, and nothing stored",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def run(args: Namespace) -> None:
    from assay.ui.server import serve

    if args.port is not None and not 0 <= args.port <= 65535:
        raise AssayError(f"--port must be from 0 to 65535, not {args.port}.")
    if args.data_dir:
        if not args.data_dir.is_dir():
            raise AssayError(f"--data-dir must be a folder, and '{args.data_dir}' is not one.")
        os.environ["ASSAY_DATA_DIR"] = str(args.data_dir.resolve())
    if args.classroom:
        os.environ[CLASSROOM] = "1"
    if args.public_host:
        os.environ["ASSAY_PUBLIC_HOST"] = args.public_host
    serve(args.host, args.port, args.no_browser)
