"""What comes back: the model, and its words, formats and transcript."""
