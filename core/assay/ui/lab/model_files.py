"""What a saved model is, and taking it to or from another computer."""

from functools import partial

import streamlit as st

from assay.lab.model import SavedModel, moment
from assay.lab.model_file import ENDING, export_model, import_model
from assay.ui.lab import markup
from assay.ui.lab.printing import file_stem
from assay.ui.saving import choose
from assay.words import count


def model_files(model: SavedModel) -> bool:
    """Returns whether a model has just been imported."""
    dataset = model.dataset
    markup.show(
        markup.section(
            model.title,
            *map(markup.line, model.track.sentences),
            markup.small(
                f"{model.experiment.title}. Trained on {moment(model.saved_at)} from "
                f"{dataset.name}: {count(len(dataset), 'row')}, "
                f"{count(model.track.samples, 'separate sample')}, data digest {model.digest[:12]}."
            ),
        )
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button(
            "Export this model",
            partial(export_model, model),
            file_name=f"{file_stem(model.title)}.{ENDING}",
            icon=":material/download:",
            on_click="ignore",
        )
        st.markdown("The file contains the training rows. Share it as you would the data itself.")
    file = st.file_uploader("Import a model that was exported from Assay", key="model-file")
    if file is None or not st.button("Import and use it", type="primary"):
        return False
    with st.spinner("Fitting it from its recipe…"):
        choose(import_model(file.getvalue()))
    return True
