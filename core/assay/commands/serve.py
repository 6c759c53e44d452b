"""`assay`: serve the dashboard."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from assay.errors import AssayError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="the port (default: the first free from 8501)")
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
    parser.add_argument("--data-dir", type=Path, help="a folder of tables to offer")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def run(args: Namespace) -> None:
    from assay.ui.server import serve

    if args.data_dir:
        if not args.data_dir.is_dir():
            raise AssayError(f"--data-dir must be a folder, and '{args.data_dir}' is not one.")
        os.environ["ASSAY_DATA_DIR"] = str(args.data_dir.resolve())
    serve(args.host, args.port, args.no_browser)
