"""What one request reads: the live versions, as layers, and the packs cached from them."""
