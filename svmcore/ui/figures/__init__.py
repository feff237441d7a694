"""Plotly figures. Each builder takes results and returns a figure."""
