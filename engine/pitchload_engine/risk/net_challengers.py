"""A neural net at one club: its frozen score and embedding under a head that the club fits."""

from functools import cached_property

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple

from pitchload_engine.domain.progress import Progress
from pitchload_engine.domain.traces import Floats
from pitchload_engine.risk.assessor import Assessor
from pitchload_engine.risk.features.windows import Windows
from pitchload_engine.store.files.fits import Fits
from pitchload_engine.workload.grid import Flags, Ints
from pitchload_models import hazard, survival
from pitchload_models.nets import EMBEDDING, Net

# How far a club's head may stray: for the score, usual minutes and each embedding value.
_DEVIATIONS = np.r_[0.15, 0.1, np.full(EMBEDDING, 0.03)]
_AT_ONCE = 1024
_BLOCK_DAYS = 16 * 7


class NetChallenger(Struct, dict=True):
    assessor: Assessor
    windows: Windows
    net: Net
    fits: Fits
    _latest: Floats | None = None
    """The last head, from which the search for the next begins."""

    @cached_property
    def _prior(self) -> hazard.Posterior:
        head, prior = self.net.card["head"], self.assessor.prior
        levels = np.log(list(prior.base_rates.values())) + head["offset"]
        covariance = np.diag(np.r_[0, 0, _DEVIATIONS**2])
        covariance[:2, :2] = prior.posterior.covariance[:2, :2]
        return hazard.Posterior(
            np.r_[levels, head["score"], head["usual_minutes"], np.zeros(EMBEDDING)], covariance
        )

    def _terms(self, rows: Ints, columns: Ints, is_match: Flags) -> Floats:
        terms = np.empty((len(rows), len(self._prior.mean)))
        for start in range(0, len(rows), _AT_ONCE):
            part = slice(start, start + _AT_ONCE)
            window, static = self.windows.inputs(
                self.net.name, self.net.static, rows[part], columns[part]
            )
            scores = self.net.head_terms(window, static)
            usual = static[:, self.net.static.index("usual_minutes")] * is_match[part]
            terms[part] = np.column_stack(
                [is_match[part], ~is_match[part], scores[:, 0], usual, scores[:, 1:]]
            )
        return terms

    @cached_property
    def training_sessions(self) -> Floats:
        """They are stored in blocks, so that a new week needs a run on the last block alone."""
        assessor, sessions = self.assessor, self.assessor.training_sessions
        starts = assessor.period_start(sessions.columns, _BLOCK_DAYS)
        blocks = [np.empty((0, len(self._prior.mean)))]
        for start in np.unique(starts).tolist():
            slot = f"{self.net.name} {assessor.grid.day(start)}"
            name = f"{self.net.card} {assessor.digests.of_challengers(start + _BLOCK_DAYS)}"
            if (terms := self.fits.array(slot, name)) is None:
                own = sessions.take(starts == start)
                terms = self._terms(own.rows, own.columns, own.is_match).astype(np.float32)
                self.fits.store_array(slot, name, terms)
            blocks.append(terms)
        return np.concatenate(blocks)

    def _is_unseen(self, columns: Ints) -> Flags:
        return columns + self.assessor.grid.first_day > self.net.seen_until

    def _head(self, chosen: Flags) -> Floats:
        sessions = self.assessor.training_sessions
        chosen = chosen & self._is_unseen(sessions.columns)
        self._latest = hazard.update(
            self._prior,
            self.training_sessions[chosen],
            sessions.minutes[chosen],
            sessions.injured[chosen],
            self._latest,
        ).mean
        return self._latest

    def _stored_head(self, column: int) -> Floats:
        assessor, net = self.assessor, self.net
        return np.array(
            self.fits.get(
                f"head {net.card} {net.seen_until} {assessor.digests.of_challengers(column)}",
                astuple(self._prior),
                lambda: self._head(assessor.training_sessions.columns < column).tolist(),
            )
        )

    def training_log_hazards(self, chosen: Flags) -> Floats:
        """Of every logged session, from a head that saw only some of them."""
        return self.training_sessions @ self._head(chosen)

    def _by_bin(self, log_hazard: Floats, columns: Ints) -> Floats:
        rates = np.where(self._is_unseen(columns), np.exp(log_hazard), np.nan)
        return np.repeat(rates[:, None], survival.BINS, axis=1)

    def training_rates(self, chosen: Ints, fitted_on: int) -> Floats:
        """As `rates`, for logged sessions, on which the net has run already."""
        columns, terms = self.assessor.training_sessions.columns, self.training_sessions[chosen]
        log_hazard = terms @ self._head(columns < fitted_on) if len(terms) else np.empty(0)
        return self._by_bin(log_hazard, columns[chosen])

    def rates(
        self, rows: Ints, columns: Ints, is_match: Flags, fitted_on: Ints, progress: Progress
    ) -> Floats:
        """Sessions by bins of minutes; NaN on days that a club's own net was trained on."""
        terms, log_hazard = self._terms(rows, columns, is_match), np.empty(len(rows))
        refits = np.unique(fitted_on).tolist()
        for done, column in enumerate(refits):
            progress(done, len(refits), "Adapting the nets to this club")
            head = self._stored_head(column)
            log_hazard[fitted_on == column] = terms[fitted_on == column] @ head
        return self._by_bin(log_hazard, columns)
