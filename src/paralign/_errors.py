"""The one error that bad input raises."""


class ParalignError(ValueError):
    """Bad input or options. The message names the place, the cause and the way out."""
