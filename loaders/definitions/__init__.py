"""Versions that are definitions: WordNet, and the stored form of any senses."""
