"""`club.medical`: injury cases and the audit."""

from dataclasses import dataclass
from datetime import date

from pitchload_engine.domain.audit import Audit
from pitchload_engine.medical import audits
from pitchload_engine.risk.facade import Risk


@dataclass(frozen=True)
class Medical:
    risk: Risk

    def audit(self, day: date | None = None) -> Audit:
        return audits.audit(self.risk.features(day))
