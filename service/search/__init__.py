"""Pure algorithms over words held in memory."""
