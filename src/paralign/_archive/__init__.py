"""Many texts in one SQLite file: keeping them, searching them, citing them and publishing them."""
