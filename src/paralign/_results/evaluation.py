"""How well results agree with gold."""

import msgspec

from paralign._results.base import Result


class Comparison(msgspec.Struct, frozen=True):
    """A second result's ``value``, and a paired test of the first result's lead over it.

    ``interval`` is the 95% interval of ``difference``. It is None for one document, as are ``t`` and the
    two-sided ``p_value``. ``t`` is also None if every document differs by the same amount.
    """

    value: float
    difference: float
    interval: tuple[float, float] | None
    t: float | None
    p_value: float | None


class Metric(msgspec.Struct, frozen=True, omit_defaults=True):
    """A value with its 95% bootstrap interval over documents, which is None for one document."""

    value: float
    interval: tuple[float, float] | None
    against: Comparison | None = None


class Evaluation(Result, kw_only=True, tag="paralign.evaluation"):
    """The metrics that apply, by name; ``evaluation["pk"]`` is short for ``evaluation.metrics["pk"].value``.

    ``failed`` of the ``documents`` had an error in place of a result, and count as having found nothing.
    """

    documents: int
    failed: int
    metrics: dict[str, Metric]

    def __getitem__(self, name: str) -> float:
        return self.metrics[name].value

    def __repr__(self) -> str:
        values = ", ".join(f"{name} {metric.value:.3f}" for name, metric in self.metrics.items())
        return f"<Evaluation of {self.documents} document{'s' * (self.documents != 1)}: {values}>"
