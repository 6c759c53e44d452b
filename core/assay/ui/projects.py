"""Saving the visitor's work as a file, and taking it up again."""

from functools import partial
from pathlib import PurePath

import streamlit as st

from assay.data.limits import MEGABYTE
from assay.project import ENDING, Project, open_project, save_project
from assay.ui.settings import last_experiment, pinned, use_experiment
from assay.ui.state import current_dataset, use_dataset
from assay.ui.text import explained, plain
from assay.words import count


def save_button() -> None:
    dataset = current_dataset()
    project = Project(dataset, last_experiment(dataset), tuple(pinned(dataset)))
    st.download_button(
        "Save project",
        partial(save_project, project),
        file_name=f"{PurePath(dataset.name).stem}.{ENDING}",
        mime="application/octet-stream",
        on_click="ignore",
        icon=":material/download:",
        help="One file with the table, its column roles, the Workbench settings and the pinned "
        "results. Upload it here to carry on where you left off.",
    )


def is_project(name: str) -> bool:
    # A browser may number a second download, or add an ending of its own.
    return f".{ENDING}" in name.lower()


def propose_project(content: bytes) -> None:
    """For callbacks, which cannot show a spinner: the next run does the work."""
    st.session_state["project-proposed"] = content


def open_proposed_project() -> None:
    """A file that cannot be opened leaves the present work as it is."""
    content = st.session_state.get("project-proposed")
    if content is None:
        return
    with explained():
        with st.spinner("Opening the project…"):
            project = open_project(content, st.get_option("server.maxUploadSize") * MEGABYTE)
        _take_up(project)
    del st.session_state["project-proposed"]


def _take_up(project: Project) -> None:
    use_dataset(project.dataset)
    use_experiment(project.dataset, project.experiment)
    pins = pinned(project.dataset)
    pins[:] = dict.fromkeys([*project.pinned, *pins])
    also = f", and {count(len(project.pinned), 'pinned result')}" if project.pinned else ""
    st.success(
        plain(f"Opened the project, with the settings for {project.experiment.title}{also}.")
    )
    for note in project.notes:
        st.warning(plain(note))
