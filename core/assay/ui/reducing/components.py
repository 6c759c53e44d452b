"""Principal components: what they hold, and how many a model needs."""

import numpy as np
import streamlit as st

from assay.charts.components import loadings_chart, plane_chart, variance_chart
from assay.data.dataset import Dataset
from assay.evaluation.reducing.choices import candidates
from assay.evaluation.reducing.feature_views import components
from assay.ui.reducing.answer import curve_view
from assay.ui.reducing.controls import Request
from assay.words import count


def components_view(dataset: Dataset, request: Request) -> None:
    found = components(dataset, candidates(dataset, request.experiment))
    totals = found.shares.cumsum()
    enough = min(int(np.searchsorted(totals, 0.95)), len(totals) - 1)
    st.markdown(
        f"**{count(enough + 1, 'component')}: {totals[enough]:.1%} of the variance.** Each is a "
        "blend of all the features, so PCA makes a model smaller but saves no measuring."
    )
    row = st.container(horizontal=True)
    with row.container(width=540):
        st.altair_chart(variance_chart(found, 380), alt="Each component's share of the variance")
    with row.container(width=540):
        alt = f"The rows on the first two components, coloured by {dataset.target}"
        st.altair_chart(plane_chart(found, dataset.classes), alt=alt)
        if len(found.points) < len(dataset):
            st.caption(f"The points are a sample: {len(found.points):,} of {len(dataset):,} rows.")
    st.subheader("Accuracy against the number of components", anchor=False)
    curve = st.container()
    st.subheader("Loadings: each feature's weight in each component", anchor=False)
    st.altair_chart(loadings_chart(found), width=720, alt="The loadings of the first components")
    with curve:
        curve_view(dataset, request, ["pca"], "components")
