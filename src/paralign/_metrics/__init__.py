"""Agreement with gold: counts for each document first, so that resampling documents is cheap."""
