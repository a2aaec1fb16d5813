"""How requests come in: by mail and by AlpineBits."""
