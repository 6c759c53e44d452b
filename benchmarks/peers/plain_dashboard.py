"""The Workbench's job, written the plain way. It shows the file that `TABLE` names."""

import os

import numpy as np
import pandas as pd
import plotly.express as px
import streamlit as st
from sklearn.metrics import accuracy_score, confusion_matrix, f1_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


@st.cache_data
def read(path: str) -> pd.DataFrame:
    return pd.read_csv(path, sep=None, engine="python").drop(columns="Data", errors="ignore")


st.set_page_config(layout="wide")
frame = read(os.environ["TABLE"])
names, labels = list(frame.columns[:-1]), frame.iloc[:, -1]
with st.sidebar:
    if st.selectbox("Model", ["Nearest neighbours", "Support vector machine"]).startswith("N"):
        estimator = KNeighborsClassifier(st.select_slider("Neighbours (k)", range(1, 51), 5))
    else:
        costs = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000]
        estimator = SVC(C=st.select_slider("Cost of a mistake (C)", costs, 1))
    features = st.pills("Features", names, default=names, selection_mode="multi", wrap=True)

model = make_pipeline(StandardScaler(), estimator)
X, y = frame[features].to_numpy(), pd.factorize(labels)[0]
predicted = cross_val_predict(model, X, y, cv=StratifiedKFold(10, shuffle=True, random_state=0))
left, right = st.columns(2)
left.metric("Accuracy", f"{accuracy_score(y, predicted):.1%}")
right.metric("F1", f"{f1_score(y, predicted, average='weighted'):.1%}")
left.plotly_chart(px.imshow(confusion_matrix(y, predicted), text_auto=True))

xs, ys = (np.linspace(column.min(), column.max(), 200) for column in X[:, :2].T)
grid = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
regions = model.fit(X[:, :2], y).predict(grid).reshape(200, 200)
figure = px.scatter(x=X[:, 0], y=X[:, 1], color=labels)
right.plotly_chart(figure.add_heatmap(x=xs, y=ys, z=regions, opacity=0.3, showscale=False))
