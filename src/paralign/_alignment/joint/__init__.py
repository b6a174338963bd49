"""The default method: any number of parts, each aligned in turn with the topics of the others."""
