"""Term weights, embeddings and neighbours, shared by the algorithms."""
