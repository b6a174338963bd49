"""Captions and transcripts: prose with its times and speakers."""
