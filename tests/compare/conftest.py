from tests.evaluation.conftest import blobs, mixed

__all__ = ["blobs", "mixed"]
