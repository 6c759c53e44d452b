"""Results drawn as Altair or Plotly figures."""
