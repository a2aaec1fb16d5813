"""A one-layer tanh network trained by Levenberg-Marquardt, with or without Bayesian regularisation."""

import numpy as np

from forecasting.methods.booking_history import Floats

_STEPS = 50
_MOST_DAMPING = 1e8


class Network:
    """Inputs and target should be of about unit size."""

    def __init__(self, inputs: Floats, target: Floats, *, units: int, is_bayesian: bool, seed: int) -> None:
        self._units = units
        self._weights = np.random.default_rng(seed).normal(0, 0.3, (inputs.shape[1] + 2) * units + 1)
        self._train(inputs, target, 0.1 if is_bayesian else 0.0)

    def predict(self, inputs: Floats) -> Floats:
        return self._forward(self._weights, inputs)[0]

    def _forward(self, weights: Floats, inputs: Floats) -> tuple[Floats, Floats, Floats]:
        first = weights[: -self._units - 1].reshape(-1, self._units)
        second = weights[-self._units - 1 : -1]
        hidden = np.tanh(inputs @ first[1:] + first[0])
        return hidden @ second + weights[-1], hidden, (1 - hidden**2) * second

    def _train(self, inputs: Floats, target: Floats, decay: float) -> None:
        def cost(weights: Floats) -> float:
            errors = target - self._forward(weights, inputs)[0]
            return float(errors @ errors + decay * weights @ weights)

        damping = 1.0
        ones = np.ones((len(inputs), 1))
        for _ in range(_STEPS):
            output, hidden, slopes = self._forward(self._weights, inputs)
            by_first = np.hstack([ones, inputs])[:, :, None] * slopes[:, None, :]
            jacobian = np.hstack([by_first.reshape(len(inputs), -1), hidden, ones])
            errors = target - output
            curvatures, axes = np.linalg.eigh(jacobian.T @ jacobian)
            curvatures = curvatures.clip(0)
            downhill = axes.T @ (jacobian.T @ errors - decay * self._weights)
            before = cost(self._weights)
            # More damping makes the step shorter, until it lowers the cost.
            while True:
                moved = self._weights + axes @ (downhill / (curvatures + decay + damping))
                if not cost(moved) >= before:
                    break
                damping *= 10
                if damping > _MOST_DAMPING:
                    return
            self._weights = moved
            damping = max(damping / 10, 1e-8)
            if decay:
                # MacKay's evidence rule, from the number of weights that the data determine.
                determined = float(np.sum(curvatures / (curvatures + decay)))
                noise = errors @ errors / max(len(inputs) - determined, 1)
                decay = float(np.clip(noise * determined / (moved @ moved + 1e-12), 1e-4, 1e4))
