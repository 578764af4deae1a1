"""The only writer. Files go through `readers` and `entries`, and `database` publishes them."""
