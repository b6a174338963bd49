"""Files, strings and lists of sentences, read into documents and corpora."""
