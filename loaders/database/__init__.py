"""The last stage: lock, migrate, write a version beside the live one, and switch to it."""
