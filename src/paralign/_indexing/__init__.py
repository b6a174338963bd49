"""Filling an archive: finding the texts, and segmenting or aligning those that it lacks."""
