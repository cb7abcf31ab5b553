"""What is asked: the model, the table of its fields, and the one parser."""
