"""What is known apart from the database: word counts, sounds, embeddings, the language model."""
