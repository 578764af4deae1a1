"""Builds the pronunciations that ship with the service."""
