"""Looking after the desk: retraining a model, and backups."""

from datetime import date

import streamlit as st

from assay.lab import shelf
from assay.lab.backup import backup, restore
from assay.lab.database import database_path
from assay.lab.retraining import Retraining, retrain
from assay.ui.lab import markup
from assay.ui.lab.choosing import chosen_desk
from assay.ui.saving import choose
from assay.ui.text import plain
from assay.words import count

_TRIAL, _SWITCHED = "retraining", "retrained"


def retraining() -> None:
    state = st.session_state
    st.markdown(
        "Teach a model the grades that people have assigned. Suggestions that nobody confirmed, "
        "and void records, are never used. Nothing changes until you switch."
    )
    with st.container(horizontal=True):
        model = chosen_desk().model
        pressed = st.button("Retrain and compare", type="primary")
    if model.caveat:
        markup.show(
            markup.notice(f"{model.caveat} Its new versions keep those rows and this mark.")
        )
    if pressed:
        state.pop(_TRIAL, None)
        with st.spinner("Training and testing a new version…", show_time=True):
            state[_TRIAL] = retrain(model)
    trial: Retraining | None = state.get(_TRIAL)
    if trial and trial.old.title == model.title:
        _comparison(trial)
        if st.button("Switch to the new version"):
            state[_SWITCHED] = choose(shelf.save(state.pop(_TRIAL).new)).title
            st.rerun()
    if switched := state.pop(_SWITCHED, None):
        st.success(plain(f"The Grade page now opens with {switched}. Earlier versions are kept."))


def _comparison(trial: Retraining) -> None:
    versions = {
        f"Present: version {trial.old.version}": (trial.old, trial.old_right),
        "New": (trial.new, trial.new_right),
    }
    rows = [
        [
            name,
            f"{len(model.dataset):,}",
            f"{right:,} of {trial.held_out:,} ({right / trial.held_out:.0%})"
            if trial.held_out
            else "",
        ]
        for name, (model, right) in versions.items()
    ]
    with st.container(width=720):
        markup.show(
            markup.section(
                trial.verdict,
                markup.table(
                    ["Version", "Training rows", "Right on the same unseen samples"], rows
                ),
                markup.small(
                    f"The new version uses {count(trial.confirmed, 'confirmed record')}. Both are "
                    "tested on those that the present version has not learned from, the new one "
                    "by holding each out in turn with its fold."
                ),
            )
        )


def backup_and_restore() -> None:
    st.markdown("One file holds every record, model and set of limits. Keep a copy elsewhere.")
    st.download_button(
        "Download a backup",
        backup,
        file_name=f"assay-backup-{date.today()}.sqlite",
        icon=":material/download:",
        type="primary",
        on_click="ignore",
    )
    st.caption(plain(f"The data is kept in {database_path()}."))
    file = st.file_uploader("Restore a backup", key="backup-file")
    if file is None:
        return
    st.warning(
        "Restoring takes the records, models and limits back to how they were in this backup, for "
        "everyone. The present data is first set aside as a backup of its own."
    )
    if st.button("Restore this backup"):
        aside = restore(file.getvalue())
        st.success(plain("Restored." + (f" The earlier data is in {aside}." if aside else "")))
