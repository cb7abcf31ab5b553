"""Requests, results, documents and answers, as plain values and rules. No I/O."""
