"""The first stage: files to bytes, bytes to text, and text to rows."""
