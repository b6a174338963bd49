"""Groups of sentences in two texts that run in the same order, such as a book and its translation."""
