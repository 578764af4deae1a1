"""Jumbles: the scrambles, the final answer, and the pun that the caption sets up."""
