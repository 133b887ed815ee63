"""The graph transfer net: encoded windows through a GCN beside a TCN, with a domain critic."""

import torch
from examples import STATIC
from layers import Attention, head
from msgspec import Struct
from torch import Tensor, nn
from torch.nn import functional

from pitchload_engine.risk.features.windows import DAYS
from pitchload_models.encodings import NAMES

_EDGE_DROPOUT = 0.15
_DILATIONS = (1, 2, 4)


class Size(Struct, frozen=True):
    layers: tuple[int, int, int] = (16, 16, 16)
    dropout: float = 0.3
    encodings: tuple[str, ...] = NAMES
    has_gcn: bool = True
    has_tcn: bool = True


SIZES = {"compact": Size(), "paper": Size((128, 256, 512))}


class GraphNet(nn.Module):
    outputs = ("logit", "embedding")
    unused: Tensor

    def __init__(self, size: Size) -> None:
        super().__init__()
        self.size, width, narrow = size, size.layers[-1], size.layers[0]
        self.register_buffer(
            "unused", torch.tensor([0.0 if name in size.encodings else -1e4 for name in NAMES])
        )
        self.fusion, self.bandwidth = (
            nn.Parameter(torch.zeros(len(NAMES))),
            nn.Parameter(torch.zeros(1)),
        )
        self.gcn = nn.ModuleList(
            nn.Linear(a, b) for a, b in zip((DAYS + 1, *size.layers), size.layers, strict=False)
        )
        self.norms = nn.ModuleList(nn.BatchNorm1d(b) for b in size.layers)
        self.lift, self.widen = nn.Conv1d(1, narrow, 1), nn.Linear(narrow, width)
        self.tcn = nn.ModuleList(nn.Conv1d(narrow, narrow, 3, dilation=step) for step in _DILATIONS)
        self.attention, self.norm = Attention(width), nn.LayerNorm(width)
        self.head, self.out = head(width + len(STATIC), max(narrow, 32), size.dropout)
        self.critic = nn.Sequential(nn.Linear(width, 32), nn.ReLU(), nn.Linear(32, 1))

    def _spatial(self, window: Tensor, images: Tensor) -> Tensor:
        """Each day is a node, joined to the days that resemble it."""
        fused = (images * (self.fusion + self.unused).softmax(0)[:, None, None]).sum(1)
        nodes = torch.cat([fused, window[:, :, None]], 2)
        lengths = (nodes**2).sum(2, keepdim=True)
        distances = (lengths + lengths.transpose(1, 2) - 2 * nodes @ nodes.transpose(1, 2)).relu()
        edges = functional.dropout(
            (-distances / (4 * self.bandwidth.exp())).exp(), _EDGE_DROPOUT, self.training
        ) + torch.eye(DAYS)
        scale = edges.sum(2, keepdim=True).rsqrt()
        edges = scale * edges * scale.transpose(1, 2)
        for layer, norm in zip(self.gcn, self.norms, strict=True):
            nodes = (
                norm(layer(edges @ nodes).flatten(0, 1)).reshape(-1, DAYS, norm.num_features).relu()
            )
        return nodes.mean(1)

    def _temporal(self, window: Tensor) -> Tensor:
        steps = self.lift(window[:, None])
        for layer, step in zip(self.tcn, _DILATIONS, strict=True):
            steps = steps + layer(functional.pad(steps, (2 * step, 0))).relu()
        last: Tensor = self.widen(steps[:, :, -1])
        return last

    def encode(self, window: Tensor, images: Tensor) -> Tensor:
        """The part that sports share."""
        paths = [self._spatial(window, images)] if self.size.has_gcn else []
        tokens = torch.stack(paths + ([self._temporal(window)] if self.size.has_tcn else []), 1)
        shared: Tensor = self.norm((tokens + self.attention(tokens, tokens)).mean(1))
        return functional.dropout(shared, self.size.dropout, self.training)

    def predict(self, shared: Tensor, static: Tensor) -> tuple[Tensor, Tensor]:
        embedding = self.head(torch.cat([shared, static], 1))
        return self.out(torch.cat([embedding, static], 1))[:, 0], embedding

    def forward(self, window: Tensor, static: Tensor, images: Tensor) -> tuple[Tensor, Tensor]:
        return self.predict(self.encode(window, images), static)

    def domain_loss(self, source: Tensor, target: Tensor) -> Tensor:
        """The critic learns to tell the sports apart; the reversed gradient and MMD blur them."""
        both = torch.cat([source, target])
        reversed_gradient = 2 * both.detach() - both
        is_source = (torch.arange(len(both)) < len(source)).float()
        adversarial = functional.binary_cross_entropy_with_logits(
            self.critic(reversed_gradient)[:, 0], is_source
        )
        kernel = (-(torch.cdist(both, both) ** 2) / (2 * both.shape[1])).exp()
        sides = is_source / len(source) - (1 - is_source) / len(target)
        return adversarial + sides @ kernel @ sides

    def unfreezing_order(self) -> list[list[nn.Module]]:
        """From the sport's own layers down to the most general."""
        return [[self.head, self.out], [self.attention, self.norm, self.gcn[2], self.widen], [self]]
