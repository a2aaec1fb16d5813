"""The methods' names, for pages and commands that must not load the methods themselves."""

from enum import StrEnum

STATISTICAL = ("ets", "arima", "stl", "grey", "x11", "x13", "seats")
HYBRIDS = tuple(f"{name}_ann" for name in STATISTICAL)
NETWORKS = ("dnn", "lstm", "bilstm", "gru", "cnn_lstm", "attention_cnn", "stacked_autoencoder")
DEEP = (*NETWORKS, "sarima_lstm", "sarima_cnn_lstm", "grey_lstm")
PROPHET = ("sarimax", "prophet", "prophet_bgp_fnn")
FAMILIES = {
    "Combination and baselines": ("auto", "seasonal_naive", "theta"),
    "Statistical": STATISTICAL,
    "Statistical, corrected by a network": HYBRIDS,
    "Adjusted ARIMA and earlier years": ("arima_adjusted", "mlp", "svr"),
    "Regression and Prophet": PROPHET,
    "Deep networks": DEEP,
}
NAMES = tuple(name for names in FAMILIES.values() for name in names)
# The networks' answer to a change can have the wrong sign where history is short.
FOR_SCENARIOS = ("sarimax", "prophet")


class ChangeKind(StrEnum):
    """What a scenario can say of a variable."""

    HAPPENS = "happens"
    ENDS = "ends"
    MOVES = "moves"
    BECOMES = "becomes"
    STATED = "stated"
