"""The answers so far, and the rows that change them. Every frontend shares these rules."""
