"""Starting Streamlit."""

from streamlit.web.cli import main as streamlit

from assay.bundle import ROOT


def serve(host: str, port: int | None, headless: bool) -> None:
    options = [f"--server.address={host}"]
    if port is not None:
        options.append(f"--server.port={port}")
    if headless:
        options.append("--server.headless=true")
    streamlit(["run", str(ROOT / "app.py"), *options], standalone_mode=False)
