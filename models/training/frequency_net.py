"""The frequency-aware dual-stream net: a Bi-LSTM and three spectral bands, joined by attention."""

import math

import torch
from examples import ROLE, STATIC
from layers import Attention, head
from msgspec import Struct
from torch import Tensor, nn

from pitchload_engine.risk.features.windows import CHANNELS, SESSIONS

_PADDED = 32
# Band -> its bins of the 32-point transform. Periods of 5 to 8, 11 to 16, and 32 sessions.
BANDS = {"short": (4, 5, 6), "medium": (2, 3), "long": (1,)}


class Size(Struct, frozen=True):
    width: int = 32
    hidden: int = 16
    layers: int = 1
    dropout: float = 0.2
    has_history: bool = True
    has_temporal: bool = True
    bands: tuple[str, ...] = tuple(BANDS)


SIZES = {
    "tiny": Size(16, 8),
    "compact": Size(),
    "medium": Size(64, 48, 2),
    "paper": Size(128, 128, 3, 0.3),
}


class FrequencyNet(nn.Module):
    outputs = ("logit", "embedding", "attention", "bands")
    positions: Tensor
    transform: Tensor
    kept: Tensor

    def __init__(self, size: Size) -> None:
        super().__init__()
        self.size, width, steps = size, size.width, torch.arange(SESSIONS)[:, None]
        angles = steps / 10_000 ** (torch.arange(0, width, 2) / width)
        self.register_buffer("positions", torch.stack([angles.sin(), angles.cos()], -1).flatten(1))
        # A constant matrix: torch's own FFT and atan2 do not export faithfully.
        turns = 2 * math.pi * steps * torch.arange(1, 7) / _PADDED
        self.register_buffer(
            "transform", torch.cat([turns.cos(), -turns.sin()], 1) / math.sqrt(SESSIONS)
        )
        self.register_buffer(
            "kept", torch.tensor([float(size.has_history or name in ROLE) for name in STATIC])
        )
        self.embed = nn.Linear(len(CHANNELS), width)
        self.lstm = nn.LSTM(
            width,
            size.hidden,
            size.layers,
            batch_first=True,
            bidirectional=True,
            dropout=size.dropout * (size.layers > 1),
        )
        self.pool = nn.Sequential(nn.Linear(2 * size.hidden, width), nn.Tanh(), nn.Linear(width, 1))
        self.project = nn.Sequential(
            nn.Linear(2 * size.hidden, width), nn.ReLU(), nn.Dropout(size.dropout)
        )
        # A token for each band: attention over a single vector would do nothing.
        self.band_in = nn.ModuleList(
            nn.Linear(3 * len(CHANNELS) * len(bins), width) for bins in BANDS.values()
        )
        self.band_mlp = nn.Sequential(
            nn.GELU(),
            nn.Linear(width, width),
            nn.GELU(),
            nn.Linear(width, width),
            nn.LayerNorm(width),
        )
        self.cross, self.gate, self.norm = (
            Attention(width),
            nn.Linear(2 * width, width),
            nn.LayerNorm(width),
        )
        self.head, self.out = head(width + len(STATIC), width, size.dropout)

    def _spectrum(self, window: Tensor) -> tuple[list[Tensor], Tensor]:
        """A token for each band in use, and every band's power."""
        real, imaginary = (
            (window - window.mean(1, keepdim=True)).transpose(1, 2) @ self.transform
        ).chunk(2, dim=2)
        amplitude = (real**2 + imaginary**2 + 1e-3).sqrt()
        spectrum = torch.cat([amplitude, real / amplitude, imaginary / amplitude], 1)
        parts = {name: slice(bins[0] - 1, bins[-1]) for name, bins in BANDS.items()}
        tokens = [
            layer(spectrum[:, :, part].flatten(1))
            for layer, (name, part) in zip(self.band_in, parts.items(), strict=True)
            if name in self.size.bands
        ]
        return tokens, torch.stack(
            [(amplitude[:, :, part] ** 2).mean((1, 2)) for part in parts.values()], 1
        )

    def forward(self, window: Tensor, static: Tensor) -> tuple[Tensor, ...]:
        steps = self.lstm(self.embed(window * float(self.size.has_temporal)) + self.positions)[0]
        attention = self.pool(steps).softmax(1)
        fused = temporal = self.project((attention * steps).sum(1))
        tokens, power = self._spectrum(window)
        if tokens:
            spectral = self.cross(temporal[:, None], self.band_mlp(torch.stack(tokens, 1)))[:, 0]
            gate = self.gate(torch.cat([temporal, spectral], 1)).sigmoid()
            fused = gate * spectral + (1 - gate) * temporal
        embedding = self.head(torch.cat([self.norm(fused), static * self.kept], 1))
        return (
            self.out(torch.cat([embedding, static * self.kept], 1))[:, 0],
            embedding,
            attention[:, :, 0],
            power,
        )

    def unfreezing_order(self) -> list[list[nn.Module]]:
        """From the sport's own layers down to the most general."""
        return [[self.head, self.out], [self.cross, self.gate, self.norm, self.project], [self]]
