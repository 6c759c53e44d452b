"""The models. Each module of `specs` declares one as `SPEC`; `estimators` holds Assay's own."""

from importlib import import_module
from pkgutil import iter_modules

from assay.errors import unknown
from assay.models import specs
from assay.models.spec import ModelSpec

MODEL_NAMES = tuple(module.name.replace("_", "-") for module in iter_modules(specs.__path__))


def model_spec(name: str) -> ModelSpec:
    if name not in MODEL_NAMES:
        raise unknown("model", name, MODEL_NAMES)
    spec: ModelSpec = import_module(f"{specs.__name__}.{name.replace('-', '_')}").SPEC
    return spec


def model_specs() -> list[ModelSpec]:
    """Every model, quickest first."""
    return sorted(map(model_spec, MODEL_NAMES), key=lambda spec: spec.cost)
