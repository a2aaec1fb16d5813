"""The deep architectures. Each turns windows of (batch, periods, variables) into `WIDTH` numbers."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

WIDTH = 32


class Recurrent(nn.Module):
    def __init__(self, cell: Callable[..., nn.Module], channels: int, *, both_ways: bool = False) -> None:
        super().__init__()
        self.cell = cell(channels, WIDTH // (1 + both_ways), batch_first=True, bidirectional=both_ways)

    def forward(self, windows: Tensor) -> Tensor:
        _, state = self.cell(windows)
        return torch.cat(list(state[0] if isinstance(state, tuple) else state), dim=1)


class ConvolutionalLstm(nn.Module):
    def __init__(self, periods: int, channels: int) -> None:
        super().__init__()
        self.filters = nn.Sequential(nn.Conv1d(channels, 16, 3, padding=1), nn.ReLU(), nn.MaxPool1d(2))
        self.memory = Recurrent(nn.LSTM, 16)

    def forward(self, windows: Tensor) -> Tensor:
        code: Tensor = self.memory(self.filters(windows.mT).mT)
        return code


class AttentionCnn(nn.Module):
    """One CNN for each variable. The series' own attends to them all."""

    def __init__(self, periods: int, channels: int) -> None:
        super().__init__()
        self.each = nn.ModuleList(
            nn.Sequential(
                nn.Conv1d(1, 4, 3, padding=1), nn.ReLU(), nn.Flatten(), nn.Linear(4 * periods, WIDTH)
            )
            for _ in range(channels)
        )
        self.attention = nn.MultiheadAttention(WIDTH, num_heads=4, batch_first=True)

    def forward(self, windows: Tensor) -> Tensor:
        codes = torch.stack([cnn(windows[:, None, :, n]) for n, cnn in enumerate(self.each)], dim=1)
        joined: Tensor = self.attention(codes[:, :1], codes, codes, need_weights=False)[0]
        return joined[:, 0] + codes[:, 0]


class StackedAutoencoder(nn.Module):
    def __init__(self, periods: int, channels: int) -> None:
        super().__init__()
        self.sizes = [(periods * channels, 2 * WIDTH), (2 * WIDTH, WIDTH)]
        self.layers = nn.Sequential(*(nn.Sequential(nn.Linear(*size), nn.Tanh()) for size in self.sizes))

    def pretrain(self, windows: Tensor) -> None:
        """Layer by layer, each to reconstruct its own input."""
        inputs = windows.flatten(1)
        for layer, (wide, narrow) in zip(self.layers, self.sizes, strict=True):
            pair = nn.Sequential(layer, nn.Linear(narrow, wide))
            optimiser = torch.optim.Adam(pair.parameters(), lr=0.01)
            for _ in range(60):
                optimiser.zero_grad()
                torch.autograd.backward(nn.functional.mse_loss(pair(inputs), inputs))
                optimiser.step()
            inputs = layer(inputs).detach()

    def forward(self, windows: Tensor) -> Tensor:
        code: Tensor = self.layers(windows.flatten(1))
        return code


def _dense(periods: int, channels: int) -> nn.Module:
    layers = nn.Linear(periods * channels, 2 * WIDTH), nn.ReLU(), nn.Linear(2 * WIDTH, WIDTH), nn.ReLU()
    return nn.Sequential(nn.Flatten(), *layers)


ENCODERS: dict[str, Callable[[int, int], nn.Module]] = {
    "dnn": _dense,
    "lstm": lambda periods, channels: Recurrent(nn.LSTM, channels),
    "bilstm": lambda periods, channels: Recurrent(nn.LSTM, channels, both_ways=True),
    "gru": lambda periods, channels: Recurrent(nn.GRU, channels),
    "cnn_lstm": ConvolutionalLstm,
    "attention_cnn": AttentionCnn,
    "stacked_autoencoder": StackedAutoencoder,
}
