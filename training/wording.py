"""Logistic regression from common wording to the starts of topics, for talk and for writing."""

import numpy as np
import torch
from scipy.sparse import csr_array
from scipy.special import expit

from training.optimise import minimise, squares, with_gradient

OTHERS = 12  # The sentences drawn for each start, to stand for those that start nothing.
_STEPS = 25


def fit_wording(
    table: csr_array,
    truth: np.ndarray,
    sources: np.ndarray,
    shares: np.ndarray,
    scales: np.ndarray | float,
    penalty: float,
) -> np.ndarray:
    """A weight for each column. Each source has a bias of its own, which is not kept.

    A row counts by its share. ``scales`` make the loss about as steep in each bias as in a weight.
    """

    def loss(model: tuple[torch.Tensor, torch.Tensor]) -> torch.Tensor:
        weights, biases = (each.detach().numpy() for each in model)
        odds = table @ weights + (biases * scales)[sources] - np.log(OTHERS)
        errors = np.float32(shares * (expit(odds) - truth))
        gradients = errors @ table, np.bincount(sources, errors) * scales
        value = shares @ (np.logaddexp(0, odds) - truth * odds)
        return with_gradient(value, model, gradients) + penalty * squares(model[0])

    return minimise((np.zeros(table.shape[1]), np.zeros(sources.max() + 1)), loss, _STEPS)[0]
