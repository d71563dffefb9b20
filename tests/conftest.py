import os

import pytest
from hypothesis import HealthCheck, settings

from tests import data

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def public():
    """`public("gsm8k")` is that data set's folder; the test is skipped where it is absent."""

    def folder(name):
        try:
            return data.public(name)
        except FileNotFoundError as error:
            pytest.skip(str(error))

    return folder


@pytest.fixture(autouse=True)
def no_real_endpoint(monkeypatch):
    for name in list(os.environ):
        if name.startswith(("OPENAI_", "LASTLOOK_")):
            monkeypatch.delenv(name)
