import pytest

from srl_neural.malayalam import load_model


@pytest.fixture(scope="session")
def model():
    return load_model()
