"""Requests from JSON, and results to JSON and words."""
