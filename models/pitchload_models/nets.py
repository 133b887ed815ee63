"""The two neural nets, run from their ONNX files on the CPU."""

import hashlib
import json
import math
import os
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import Struct

import pitchload_resources
from pitchload_models import native
from pitchload_models.arrays import Floats
from pitchload_models.encodings import encode

SHIPPED_NETS = pitchload_resources.ROOT / "nets"
NETS = {"frequency": "The frequency net", "graph": "The graph net"}
EMBEDDING = 16
_BATCH = 512
_FIRST_STATIC = (
    "age", "usual_minutes", "return_3", "return_14", "return_60", "return_365", "days_lost",
    "frailty", "missed", "missed_by_a_regular", "layoff", "last_match",
)  # fmt: skip


class NetUnavailable(Exception):
    pass


def _onnxruntime() -> Any:
    # Its telemetry is on by default, and this must be set before it loads.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    onnxruntime = native.load("onnxruntime")
    onnxruntime.disable_telemetry_events()
    return onnxruntime


def feeds(name: str, window: Floats, static: Floats) -> dict[str, Any]:
    found = {"window": window, "static": static} | (
        {"images": encode(window)} if name == "graph" else {}
    )
    return {key: np.asarray(values, dtype=np.float32) for key, values in found.items()}


class Net(Struct, frozen=True, dict=True):
    name: str
    card: dict[str, Any]
    model: bytes
    seen_until: int
    """The last day, as an ordinal, that a club's own net learned from. 0 for a shipped net."""

    @classmethod
    def load(cls, name: str, folder: Path) -> "Net":
        try:
            card = json.loads((folder / f"{name}.json").read_text(encoding="utf-8"))
            model = (folder / f"{name}.onnx").read_bytes()
            if hashlib.sha256(model).hexdigest() == card["sha256"] and "head" in card:
                last = date.fromisoformat(card["split"]["validation"]["last_day"]).toordinal()
                return cls(name, card, model, 0 if folder.parent == SHIPPED_NETS else last)
            fault = "damaged"
        except FileNotFoundError:
            fault = "missing"
        except (OSError, ValueError, KeyError, TypeError):
            fault = "damaged"
        raise NetUnavailable(
            f"{NETS[name]} is switched off: its file in the folder '{folder.name}' is {fault}."
        )

    @property
    def static(self) -> tuple[str, ...]:
        """The hazard model's terms that it reads. A card that names none reads the first twelve."""
        return tuple(self.card.get("static", _FIRST_STATIC))

    @cached_property
    def _session(self) -> Any:
        onnxruntime = _onnxruntime()
        options = onnxruntime.SessionOptions()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_cpu_mem_arena = False
        return onnxruntime.InferenceSession(self.model, options, ["CPUExecutionProvider"])

    def run(self, window: Floats, static: Floats) -> dict[str, Floats]:
        """`logit` and `embedding`; from the frequency net also `attention` and `bands`."""
        names = [output.name for output in self._session.get_outputs()]
        parts = [
            self._session.run(
                names,
                feeds(self.name, window[start : start + _BATCH], static[start : start + _BATCH]),
            )
            for start in range(0, len(window), _BATCH)
        ]
        return {
            name: np.concatenate(values).astype(float)
            for name, values in zip(names, zip(*parts, strict=True), strict=True)
        }

    def head_terms(self, window: Floats, static: Floats) -> Floats:
        """The score and the embedding, each standardised as in training."""
        found, head = self.run(window, static), self.card["head"]
        return np.asarray(
            (np.column_stack([found["logit"], found["embedding"]]) - head["mean"])
            / head["deviation"]
        )

    def shapley(
        self, window: Floats, static: Floats, groups: list[tuple[list[int], list[int]]]
    ) -> Floats:
        """Players by groups: exact Shapley values of the calibrated log odds.

        A group is (channels of the window, static features); leaving one out sets it to 0,
        which is the player's own average or an ordinary history.
        """
        size = len(groups)
        present = (np.arange(2**size)[:, None] >> np.arange(size)) & 1
        in_window, in_static = (
            np.zeros((2**size, window.shape[2])),
            np.zeros((2**size, static.shape[1])),
        )
        for index, (channels, features) in enumerate(groups):
            in_window[:, channels], in_static[:, features] = (
                present[:, [index]],
                present[:, [index]],
            )
        windows = (window[:, None] * in_window[:, None]).reshape(-1, *window.shape[1:])
        worth = self.run(windows, (static[:, None] * in_static).reshape(-1, static.shape[1]))[
            "logit"
        ].reshape(len(window), -1)
        shares = np.array([1 / (size * math.comb(size - 1, k)) for k in range(size)] + [0])
        members = present.sum(axis=1, keepdims=True)
        return np.asarray(
            worth
            @ np.where(present, shares[members - 1], -shares[members])
            * self.card["odds_slope"]
        )


def shipped_nets(sport: str) -> Path:
    """The folder of the sport's own nets, or else of basketball's, which know no position."""
    return SHIPPED_NETS / (sport if (SHIPPED_NETS / sport).is_dir() else "basketball")


def load_nets(folder: Path, sport: str) -> tuple[dict[str, Net], dict[str, str]]:
    """From that folder, or else as shipped; and, for each that cannot be used, why."""
    nets, faults = {}, {}
    for name in NETS:
        try:
            _onnxruntime()
            is_own = any(folder.glob(f"{name}.*"))
            nets[name] = Net.load(name, folder if is_own else shipped_nets(sport))
        except NetUnavailable as fault:
            faults[name] = str(fault)
        except native.LibraryUnavailable as fault:
            faults[name] = f"{NETS[name]} is switched off: {fault}."
    return nets, faults


def probes(shape: tuple[int, ...], statics: int) -> tuple[Floats, Floats]:
    """Inputs for which a card records PyTorch's outputs: all zeros, a constant, and waves."""
    waves = np.sin(np.arange(4 * math.prod(shape)) * 0.7).reshape(4, *shape) * 2
    window = np.concatenate([np.zeros((1, *shape)), np.full((1, *shape), 1.5), waves])
    return window, np.cos(np.arange(6 * statics)).reshape(6, statics) * (np.arange(6) > 0)[:, None]
