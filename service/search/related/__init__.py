"""Words that are related to another: by spelling, sound, meaning or use."""
