import pytest
from paraphrase_corpora import STORIES, market_reports

import paralign


@pytest.fixture(scope="session")
def lectures():
    """A model of one pair of sentence templates."""
    return paralign.learn(*STORIES["lectures"][:2])


@pytest.fixture(scope="session")
def market():
    """A model with rules for phrases."""
    return paralign.learn(*market_reports())
