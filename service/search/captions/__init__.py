"""Ranks a Jumble's final answers by its caption, and finds the puns among them."""
