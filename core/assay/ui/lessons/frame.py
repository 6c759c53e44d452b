"""What stands around every lesson: the choice of lesson, presenting, and the link."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path

import streamlit as st

from assay.ui.lessons.components import mount
from assay.ui.lessons.controls import Controls
from assay.ui.state import current_dataset, current_sample

LESSONS = {
    "k": ("Choosing k", "choosing_k:show"),
    "folds": ("Folds", "validation:folds"),
    "leaks": ("Leaks", "validation:leaks"),
    "rare": ("Rare classes", "weak_spots:rare_class"),
    "noise": ("Noise", "weak_spots:noise_features"),
    "svm": ("SVM", "svm:kernels"),
    "sequential": ("SVM steps", "svm:sequential"),
    "trees": ("Trees", "models:trees"),
    "bayes": ("Bayes", "models:bayes"),
    "logistic": ("Logistic", "models:logistic"),
}
"""Each lesson's title, and the module and function that show it. Only that one is imported."""


def lesson_page() -> None:
    current_dataset()
    session, link = st.session_state, st.query_params
    first_visit = "lessons" not in session
    if first_visit:
        session["lesson"] = link["lesson"] if link.get("lesson") in LESSONS else "k"
        session["presenting"] = link.get("present") == "yes"
    with st.container(horizontal=True, vertical_alignment="center", key="lesson-bar"):
        name = st.segmented_control(
            "Lesson",
            list(LESSONS),
            format_func=lambda name: LESSONS[name][0],
            required=True,
            label_visibility="collapsed",
            key="lesson",
            persist_state="session",
        )
        st.space("stretch")
        presenting = st.toggle("Present", key="presenting", persist_state="session")
        mount("copy_link", data={"private": current_sample() is None}, width="content")
        if presenting:
            st.html(Path(__file__).with_name("browser") / "presenting.css")
    controls = Controls(name or "k", presenting, first_visit)
    module, function = LESSONS[controls.lesson][1].split(":")
    show: Callable[[Controls], None] = getattr(import_module(f"{__package__}.{module}"), function)
    show(controls)
    controls.write_link()
