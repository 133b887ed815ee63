import json

import numpy as np
import pytest
from msgspec.structs import replace

from pitchload_models import frailty
from pitchload_models.frailty import BASIS, FORMS
from references import mgcv_values


def test_without_time_scaling_it_agrees_with_mgcv():
    fit, recorded = (
        frailty.fit(mgcv_values.simulated(60_000), FORMS["FM"]),
        json.loads(mgcv_values.RECORDED.read_text()),
    )
    assert fit.weights[BASIS:] == pytest.approx(recorded["weights"], abs=1e-3)
    assert np.sqrt(np.diag(fit.covariance))[BASIS:] == pytest.approx(recorded["errors"], rel=0.01)
    assert (fit.freedom, fit.log_likelihood) == pytest.approx(
        (recorded["freedom"], recorded["log_likelihood"]), abs=0.1
    )


def test_planted_time_scaling_and_frailty_are_recovered():
    data = mgcv_values.simulated(120_000, scaling=(-0.6, 0.1))
    fits = {name: frailty.fit(data, FORMS[name]) for name in ("BAGM", "AGM", "FM", "TSFM")}
    full = fits["TSFM"]
    assert full.scaling == pytest.approx([-0.6, 0.1], rel=0.3)
    assert full.coefficients[0] == pytest.approx([0.7, 0.12], rel=0.2)
    assert full.frailties[0] == pytest.approx([-0.4, 0, 0.1, 0.3], abs=0.1)
    assert 0.15 < full.sigma < 0.5
    for measure in (
        lambda f: -f.aic,
        lambda f: -f.bic,
        lambda f: f.deviance_explained,
        lambda f: f.auc_over_time()[1],
    ):
        assert sorted(fits, key=lambda name, measure=measure: measure(fits[name])) == list(fits)


def test_there_are_eleven_forms():
    assert len(set(FORMS.values())) == 11


def test_a_covariate_that_never_varies_does_not_converge():
    data = mgcv_values.simulated(5000)
    with pytest.raises(frailty.DidNotConverge):
        frailty.fit(replace(data, covariates=data.covariates * [1, 0]), FORMS["TSFM"])
