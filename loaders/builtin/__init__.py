"""The built-in English dictionary."""
