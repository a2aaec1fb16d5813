"""Models as bytes, without pickle."""

import sys
import zipfile
from typing import Any

# On import, skops walks through all of scikit-learn, whose adapter for torch would load 150 MB that scoring
# never uses. The walk passes over a package that cannot be imported.
_TORCH_ADAPTER = "sklearn.externals.array_api_compat.torch"
sys.modules.setdefault(_TORCH_ADAPTER, None)  # type: ignore[arg-type]
import skops.io  # noqa: E402

if sys.modules[_TORCH_ADAPTER] is None:
    del sys.modules[_TORCH_ADAPTER]

# Beyond what skops trusts by itself.
_TRUSTED = [
    "numpy.dtype",
    "sklearn.ensemble._hist_gradient_boosting.predictor.TreePredictor",
    "sklearn.neural_network._stochastic_optimizers.AdamOptimizer",
    "sklearn.tree._tree.Tree",
    "sklearn.utils._bunch.Bunch",
]


def to_bytes(model: dict[str, Any]) -> bytes:
    return bytes(skops.io.dumps(model, compression=zipfile.ZIP_DEFLATED, compresslevel=1))


def from_bytes(data: bytes) -> dict[str, Any]:
    return dict(skops.io.loads(data, trusted=_TRUSTED))
