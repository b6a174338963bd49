"""Results as JSON, tables, chapters and terminal text."""
