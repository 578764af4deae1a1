"""The questions of the Datamuse API, so that its clients can move by changing their base URL."""
