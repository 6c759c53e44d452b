"""Sets of features from the source studies."""

BEAN_PAPER_EIGHT = (
    *("MajorAxisLength", "MinorAxisLength", "AspectRation", "Extent", "Solidity"),
    *("roundness", "ShapeFactor2", "ShapeFactor4"),
)
"""What Słowiński (2021) kept of the Dry Bean features, with no correlation beyond 0.9."""
