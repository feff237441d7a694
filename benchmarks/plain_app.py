"""The peer of `benchmarks.drag`: an SVM demo as Streamlit's defaults would have it."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.svm import SVC

X = np.random.default_rng(0).normal(size=(24, 2))
y = np.sign(X.sum(axis=1))
C = st.slider("C", 1, 200, 20)
axis = np.linspace(-3, 3, 100)
grid = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
values = SVC(kernel="linear", C=C / 20).fit(X, y).decision_function(grid).reshape(100, 100)
traces = [go.Contour(x=axis, y=axis, z=values), go.Scatter(x=X[:, 0], y=X[:, 1], mode="markers")]
st.plotly_chart(go.Figure(traces, {"title": f"C = {C}", "height": 500}), key="chart")
