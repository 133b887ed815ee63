"""The parts that both nets share."""

import torch
from examples import STATIC
from torch import Tensor, nn
from torch.nn import functional

from pitchload_models.nets import EMBEDDING

_HEADS = 4
_FOCUS = 2


class Attention(nn.Module):
    """Multi-head attention, written out so that it exports for any batch size."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.each = width // _HEADS
        self.query, self.key, self.value, self.out = (nn.Linear(width, width) for _ in range(4))

    def forward(self, asking: Tensor, tokens: Tensor) -> Tensor:
        query, key, value = (
            layer(source).reshape(-1, int(source.shape[1]), _HEADS, self.each).transpose(1, 2)
            for layer, source in ((self.query, asking), (self.key, tokens), (self.value, tokens))
        )
        weights = (query @ key.transpose(2, 3) / self.each**0.5).softmax(-1)
        mixed: Tensor = self.out((weights @ value).transpose(1, 2).flatten(2))
        return mixed


def head(inputs: int, width: int, dropout: float) -> tuple[nn.Sequential, nn.Linear]:
    """Three blocks down to the embedding, and the output, which also sees the static features."""
    blocks = [
        layer
        for before, after in ((inputs, width), (width, width), (width, EMBEDDING))
        for layer in (
            nn.Linear(before, after),
            nn.BatchNorm1d(after),
            nn.ReLU(),
            nn.Dropout(dropout),
        )
    ]
    out = nn.Linear(EMBEDDING + len(STATIC), 1)
    nn.init.zeros_(out.weight)
    return nn.Sequential(*blocks), out


def focal_loss(logit: Tensor, label: Tensor, positive_weight: float) -> Tensor:
    error = functional.binary_cross_entropy_with_logits(logit, label, reduction="none")
    balance = torch.where(label > 0.5, positive_weight, 1 - positive_weight)
    return (balance * (1 - (-error).exp()) ** _FOCUS * error).mean()
